import type { BrowserContext, Page } from '@playwright/test';
import type { Tab } from '../../model/run.js';
import { testInfo } from './state.cjs';

const USUAL = {
  ...{ width: undefined, timezoneId: undefined, geolocation: undefined, locale: 'en-US', colorScheme: 'light' },
  ...{ isMobile: false, hasTouch: false, offline: false, javaScriptEnabled: true },
};

const visitors = new WeakMap<object, BrowserContext[]>();

/** Where the check works with a page, a frame or a locator. */
export function tabOf(subject: object): Tab | undefined {
  const page = 'mainFrame' in subject ? (subject as Page) : (subject as { page?(): Page | null }).page?.();
  const test = testInfo();
  if (!page || !test) return undefined;
  const context = page.context();
  const known = visitors.get(test) ?? [];
  visitors.set(test, known);
  if (!known.includes(context)) known.push(context);
  const options = { ...Reflect.get(context, '_options'), width: page.viewportSize()?.width };
  const device = Object.entries(USUAL).flatMap(([name, usual]) =>
    (options[name] ?? usual) === usual ? [] : [[name, JSON.stringify(options[name])]],
  );
  return { visitor: known.indexOf(context), index: context.pages().indexOf(page), device: Object.fromEntries(device) };
}
