import type { Browser, BrowserContextOptions, BrowserType, LaunchOptions } from '@playwright/test';
import { keepOnline } from './online.cjs';
import { watchActivity } from './page-activity.cjs';
import { watchContext } from './pages.cjs';
import type { ToChild } from './protocol.cjs';
import { current, tell } from './state.cjs';

const waiting: ((answer: { endpoint?: string; error?: string }) => void)[] = [];

export function onBrowserMessage(message: ToChild): void {
  if (message.vf === 'browser') waiting.shift()?.(message);
}

/** Every way to start a browser leads to the host's warm Chromium, in which each run gets fresh contexts. */
export function shareBrowser(
  chromium: BrowserType & { _playwright?: { _defaultLaunchOptions?: LaunchOptions } },
): void {
  const prototype = Object.getPrototypeOf(chromium) as Record<string, unknown>;
  const connect = prototype.connect as (this: BrowserType, endpoint: string) => Promise<Browser>;

  async function launch(options?: LaunchOptions): Promise<Browser> {
    const args = options?.args ?? chromium._playwright?._defaultLaunchOptions?.args ?? [];
    const { endpoint, error } = await new Promise<{ endpoint?: string; error?: string }>((resolve) => {
      waiting.push(resolve);
      tell({ vf: 'browser', args });
    });
    if (!endpoint) throw new Error(error);
    current.ports.add(Number(new URL(endpoint).port));
    const browser = await connect.call(chromium, endpoint);
    // The browser shares our disk, so downloads and uploads work as they do with a local one.
    Object.assign(Reflect.get(browser, '_connection'), { _isRemote: false });
    const newContext = browser.newContext.bind(browser);
    browser.newContext = async (contextOptions) => {
      const context = await newContext(contextOptions);
      await Promise.all([keepOnline(context), watchContext(context)]);
      // This comes second, so that a timer which holds an element fault in place is not taken for the page's.
      await watchActivity(context);
      return context;
    };
    return browser;
  }

  prototype.launch = launch;
  prototype.connect = () => launch();
  prototype.connectOverCDP = () => launch();
  prototype.launchPersistentContext = async (_dir: string, options?: LaunchOptions & BrowserContextOptions) => {
    const context = await (await launch(options)).newContext(options);
    await context.newPage();
    return context;
  };
}
