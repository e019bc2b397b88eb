import Module, { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import { onBrowserMessage, shareBrowser } from './browser.cjs';
import { type Expect, watchExpect } from './expect.cjs';
import { watchNodeAssert } from './node-assert.cjs';
import { overlayWrites } from './overlay.cjs';
import { routeSockets } from './sockets.cjs';
import { current, folders } from './state.cjs';
import { watchWire } from './wire.cjs';

type Loader = { load(this: NodeJS.Module, file: string): void };

/** Replaces `expect` at its source, so that every import, `test.expect` and each extension of it is watched. */
function watchEveryExpect(): void {
  const source = path.join(folders.runner, 'lib/matchers/expect.js');
  const prototype = Module.prototype as unknown as Loader;
  const { load } = prototype;
  prototype.load = function (file) {
    load.call(this, file);
    if (file !== source) return;
    const real = this.exports as { expect: Expect; mergeExpects(...all: Expect[]): Expect };
    this.exports = Object.create(real, {
      expect: { value: watchExpect(real.expect), enumerable: true },
      mergeExpects: { value: (...all: Expect[]) => watchExpect(real.mergeExpects(...all)), enumerable: true },
    });
  };
}

/** A server that the check starts itself is its own affair, and what it answers cannot hide a fault of the target. */
function allowOwnServers(): void {
  const listen = net.Server.prototype.listen as (this: net.Server, ...args: unknown[]) => net.Server;
  net.Server.prototype.listen = function (this: net.Server, ...args: unknown[]) {
    this.prependOnceListener('listening', () => current.ports.add((this.address() as net.AddressInfo).port));
    return listen.apply(this, args);
  };
}

/** Prepares this process to run a check's code. It must come before Playwright's test runner is loaded. */
export function instrument(): void {
  overlayWrites();
  routeSockets(
    () => current.settings?.socket ?? path.join(__dirname, 'no-run'),
    (port) => port === current.settings?.port || current.ports.has(port),
  );
  allowOwnServers();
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
