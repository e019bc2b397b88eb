import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { playwrightConfigIn } from '../../../project/playwright-config.js';
import { upFrom } from '../../../project/workspace/modules.js';
import { isWithin } from '../../../project/workspace/sandbox.js';
import { InputError, Unevaluable } from '../../../support/errors.js';
import type { Revision } from '../change.js';
import type { Checkout } from './checkout.js';
import { type Confinement, startConfined } from './confine.js';

const SERVE = fileURLToPath(new URL('./serve.cjs', import.meta.url));
/** For `--start`, which often builds first. A `webServer` has a limit of its own. */
const START_LIMIT_MS = 300_000;
const STOP_LIMIT_MS = 10_000;

export interface Addresses {
  servers: string[];
  /** By the name of the Playwright project. */
  baseURLs: Record<string, string | undefined>;
}

export interface App extends Addresses {
  /** Why it has ended by itself, if it has. */
  ended(): Promise<string | undefined>;
  stop(): Promise<void>;
}

export interface Start {
  command: string;
  url: string;
}

function isListening(url: string): Promise<boolean> {
  const { hostname, port, protocol } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, '');
  return new Promise((resolve) => {
    const socket = net.connect({ host, port: Number(port) || (protocol === 'https:' ? 443 : 80), timeout: 2000 });
    const answer = (value: boolean) => () => {
      socket.destroy();
      resolve(value);
    };
    socket.once('connect', answer(true)).once('error', answer(false)).once('timeout', answer(false));
  });
}

/** A config beside the user's, so that the relative paths in theirs keep their meaning. */
function writeConfig(dir: string, config: string | null): string {
  const adapt = "globalThis[Symbol.for('verify-fix.app')].adapt";
  const source = config
    ? `import * as user from ${JSON.stringify(`./${path.basename(config)}`)};\nexport default ${adapt}(user.default ?? { ...user });\n`
    : `module.exports = ${adapt}({});\n`;
  const file = path.join(dir, path.dirname(config ?? ''), `.app.config${config ? path.extname(config) : '.cjs'}`);
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, source, { flag: 'wx' });
  return file;
}

function whyNot(name: string, log: string): string {
  const used = /(\S+) is already used/.exec(log)?.[1];
  return used
    ? `The ${name}'s app was not started, because ${used} is already in use. Stop what listens there: a running server is never reused, since it may be of another revision.`
    : `The ${name}'s app did not start. The end of its log:\n${log}`;
}

/** Starts a revision's servers, and waits until they answer. Throws `Unevaluable` with the end of their log. */
export async function startApp(
  { name, files }: Revision,
  checkout: Checkout,
  projectPath: string,
  confinement: Confinement,
  { start, config: named }: { start?: Start; config?: string },
): Promise<App> {
  const dir = path.join(checkout.root, projectPath);
  if (!fs.existsSync(dir)) throw new Unevaluable(`The ${name} has no folder ${projectPath}.`);
  const config = writeConfig(dir, start ? null : playwrightConfigIn(files, named));
  const given = start ? { ...start, timeout: START_LIMIT_MS, ignoreHTTPSErrors: true } : null;
  const args = [SERVE, config, fs.mkdtempSync(path.join(checkout.top, 'no-tests-')), JSON.stringify(given)];
  // As under `npx playwright test`, a command may name the program of an installed package.
  const programs = upFrom(dir)
    .filter((folder) => isWithin(checkout.root, folder))
    .map((folder) => path.join(folder, 'node_modules/.bin'));
  const { child, log, stop } = startConfined([process.execPath, ...args], dir, checkout.top, {
    ...confinement,
    env: { ...confinement.env, PATH: [...programs, confinement.env.PATH ?? process.env.PATH].join(path.delimiter) },
    shown: [checkout.objects],
  });
  const closed = once(child, 'exit').catch(() => {});
  const [message] = await Promise.race([once(child, 'message'), closed.then(() => [])]).catch(() => []);
  const addresses: Addresses | undefined = message?.addresses;
  if (!addresses) {
    stop();
    await Promise.race([once(child, 'close').catch(() => {}), sleep(200)]);
    throw new Unevaluable(whyNot(name, log()));
  }
  if (addresses.servers.length === 0 && !message.isUp) {
    stop();
    // The change may be the one that adds it.
    if (name === 'base') throw new Unevaluable('The base has no webServer in a Playwright config.');
    throw new InputError(
      `The ${name} has no webServer in a Playwright config. Give --start CMD with --url URL, or two deployments with --base-target and --target.`,
    );
  }
  const listening = async () => Promise.all(addresses.servers.map(isListening));
  return {
    ...addresses,
    async ended() {
      const down = addresses.servers[(await listening()).indexOf(false)];
      return down && `The ${name}'s app stopped answering at ${down}. The end of its log:\n${log()}`;
    },
    async stop() {
      child.send('stop', () => {});
      await Promise.race([closed, sleep(STOP_LIMIT_MS, null, { ref: false })]);
      stop();
      // The next app often wants the same port.
      for (let waited = 0; waited < STOP_LIMIT_MS && (await listening()).includes(true); waited += 50) await sleep(50);
    },
  };
}
