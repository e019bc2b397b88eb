// A wait for an address or an event makes no call on Playwright's protocol, so it is noted on the action before it.
import type { BrowserContext, Page, Request, Response } from '@playwright/test';
import type { Wait } from '../../model/run.js';
import { current, steady, testTitle, unobserved } from './state.cjs';

const MOVES_ON = /\.(click|dblclick|tap|check|press|keyboardPress|selectOption|goto|reload|goBack|goForward)$/;

const addressOf = (method: string, asked: unknown) =>
  method === 'waitForURL' ? asked : method === 'waitForNavigation' && (asked as { url?: unknown })?.url;

/** A fault changes an address just after the app has set it, so a wait can have seen the right one go by. */
const isAtWrongAddress = (page: Page) =>
  unobserved(() => page.evaluate("window[Symbol.for('wrong address')] === location.href")).catch(() => false);

function waitOf(method: string, asked: unknown, result: unknown): Wait {
  const pattern = addressOf(method, asked);
  if (pattern) return { for: 'address', what: steady(String(pattern).replace(/^https?:\/\/[^/]+/, '')).slice(0, 200) };
  const event = method === 'waitForEvent' ? String(asked) : method.replace('waitFor', '').toLowerCase();
  if (!result || !/^(request|response)/.test(event)) return { for: 'event', what: event };
  const request = event === 'response' ? (result as Response).request() : (result as Request);
  return { for: 'request', what: `${request.method()} ${request.url().split('?')[0]}` };
}

function watch(owner: object, method: string): void {
  const real = Reflect.get(owner, method) as (...args: unknown[]) => Promise<unknown>;
  Reflect.set(owner, method, async (...args: unknown[]) => {
    const [{ steps }, test] = [current.seen, testTitle()];
    let result: unknown;
    try {
      result = await real.apply(owner, args);
      if (current.settings?.pageScript && addressOf(method, args[0]) && (await isAtWrongAddress(owner as Page)))
        await Object.getPrototypeOf(owner).waitForURL.call(owner, addressOf(method, args[0]), args[1] ?? {});
      return result;
    } finally {
      // The wait may have begun ahead of its action.
      const action = steps.findLast((step) => step.test === test && MOVES_ON.test(step.call));
      if (action) action.waits = [...(action.waits ?? []), waitOf(method, args[0], result)];
    }
  });
}

export function watchWaits(context: BrowserContext): void {
  watch(context, 'waitForEvent');
  context.on('page', (page) => {
    for (const what of ['URL', 'Navigation', 'Request', 'Response', 'Event']) watch(page, `waitFor${what}`);
  });
}
