import Module, { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { onBrowserMessage, shareBrowser } from './browser.cjs';
import { type Expect, watchExpect } from './expect.cjs';
import { watchNodeAssert } from './node-assert.cjs';
import { overlayWrites } from './overlay.cjs';
import { routePrograms } from './programs.cjs';
import { noteOwnServers, routeToProxy } from './sockets.cjs';
import { current, folders } from './state.cjs';
import { watchWire } from './wire.cjs';

type Loader = { load(this: NodeJS.Module, file: string): void };

/**
 * Replaces `expect` at its source, so that every import, `test.expect` and each extension of it is watched.
 * The source is the first of the runner's modules to export it, whatever that file is called.
 */
function watchEveryExpect(): void {
  const prototype = Module.prototype as unknown as Loader;
  const { load } = prototype;
  let found = false;
  prototype.load = function (file) {
    load.call(this, file);
    if (found || !file.startsWith(folders.runner + path.sep)) return;
    found = ['expect', 'mergeExpects'].every((name) => Object.hasOwn(this.exports ?? {}, name));
    if (!found) return;
    const real = this.exports as { expect: Expect; mergeExpects(...all: Expect[]): Expect };
    this.exports = Object.create(Object.prototype, {
      ...Object.getOwnPropertyDescriptors(real),
      expect: { value: watchExpect(real.expect), enumerable: true },
      mergeExpects: { value: (...all: Expect[]) => watchExpect(real.mergeExpects(...all)), enumerable: true },
    });
  };
}

/** Prepares this process to run a check's code. It must come before Playwright's test runner is loaded. */
export function instrument(): void {
  overlayWrites();
  routeToProxy(
    () => current.settings?.socket ?? path.join(__dirname, 'no-run'),
    (port) => port === current.settings?.port || current.ports.has(port),
  );
  noteOwnServers(current.ports);
  routePrograms();
  watchEveryExpect();
  const playwright = require(folders.core);
  watchWire(playwright._connection);
  shareBrowser(playwright.chromium);
  const register = playwright.selectors.register.bind(playwright.selectors);
  playwright.selectors.register = (...args: unknown[]) => {
    current.seen.tainted = true;
    return register(...args);
  };
  watchNodeAssert();
  syncBuiltinESMExports();
  process.on('message', onBrowserMessage);
}
