// With loopback alone, as under bubblewrap, Chromium tells pages that they are offline. Many then send no request.
import type { BrowserContext } from '@playwright/test';
import { unobserved } from './state.cjs';

/** Sent to the browser as source text. It does nothing where the browser has a network. */
function showNetwork(offline: boolean): void {
  type Getter = (() => boolean) & { real?: Getter };
  const now = Object.getOwnPropertyDescriptor(Navigator.prototype, 'onLine')?.get as Getter;
  const wanted = offline ? now.real : !navigator.onLine && Object.assign(() => true, { real: now });
  if (!wanted) return;
  Object.defineProperty(Navigator.prototype, 'onLine', { get: wanted });
  // To the browser nothing has changed, so it tells nobody.
  dispatchEvent(new Event(offline ? 'offline' : 'online'));
}

/** Keeps a context's pages online, but for the time that the check takes them offline. */
export function keepOnline(context: BrowserContext): Promise<unknown> {
  const show = (offline: boolean) =>
    unobserved(async () => {
      const script = `(${showNetwork})(${offline})`;
      const frames = context.pages().flatMap((page) => page.frames());
      await context.addInitScript(script);
      await Promise.allSettled(frames.map((frame) => frame.evaluate(script)));
    });
  const setOffline = context.setOffline.bind(context);
  context.setOffline = async (offline) => {
    await setOffline(offline);
    await show(offline);
  };
  return show(Reflect.get(context, '_options')?.offline === true);
}
