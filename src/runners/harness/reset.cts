import fs from 'node:fs';
import Module from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { skipEsModuleLoader } from './no-es-modules.cjs';
import { current, folders, framesIn, unmappedStack } from './state.cjs';

/** Playwright and this harness stay loaded. All else is loaded anew for each run. */
const KEPT = [
  folders.runner,
  folders.core,
  path.resolve(__dirname, '..'),
  path.resolve(__dirname, '../../support'),
].map((folder) => `${folder}/`);

const generation = new Int32Array(new SharedArrayBuffer(4));

/** ES modules cannot be unloaded, so each run imports them under a new URL, by a hook that wraps Playwright's. */
function reloadEsModules(): void {
  const loader = Module as unknown as { register(...args: unknown[]): void; registerHooks?: unknown };
  const { register } = loader;
  // Some versions of Playwright would compile a hook that is a file, and wait for this blocked thread as they do.
  const hook = `data:text/javascript;base64,${fs.readFileSync(path.join(__dirname, 'reload-hook.mjs'), 'base64')}`;
  const data = { generation, kept: KEPT.map((folder) => pathToFileURL(folder).href) };
  loader.register = (...args) => {
    register(...args);
    register(hook, { data });
    loader.register = register;
  };
  // Newer Node has a second kind of hook, which Playwright prefers and ours cannot wrap.
  loader.registerHooks = undefined;
}

/** Timers that the check's own code started, which a cold process would not inherit. */
function trackTimers(): Set<NodeJS.Timeout> {
  const timers = new Set<NodeJS.Timeout>();
  for (const name of ['setTimeout', 'setInterval'] as const) {
    const real = globalThis[name] as (...args: unknown[]) => NodeJS.Timeout;
    const tracked = (...args: unknown[]) => {
      const timer = real(...args);
      if (current.settings && framesIn(unmappedStack(2)).length > 0) timers.add(timer);
      return timer;
    };
    Reflect.set(globalThis, name, Object.defineProperties(tracked, Object.getOwnPropertyDescriptors(real)));
  }
  return timers;
}

/** Call before Playwright's worker loads. The function that it gives remembers the state to which `reload` returns. */
export function prepareReset(esm: boolean): () => { reload(): void; resetEnv(env: Record<string, string>): void } {
  if (esm) reloadEsModules();
  else skipEsModuleLoader();
  const timers = trackTimers();
  return () => {
    const env = { ...process.env };
    const globals = Object.getOwnPropertyDescriptors(globalThis) as Record<string | symbol, PropertyDescriptor>;
    const emitter = process as NodeJS.EventEmitter;
    const listeners = new Map(emitter.eventNames().map((name) => [name, emitter.listeners(name)]));
    return {
      reload() {
        Atomics.add(generation, 0, 1);
        for (const timer of timers) clearTimeout(timer);
        timers.clear();
        for (const file of Object.keys(require.cache)) {
          if (!file.endsWith('.node') && !KEPT.some((folder) => file.startsWith(folder))) delete require.cache[file];
        }
        for (const key of Object.keys(globalThis)) {
          const before = globals[key];
          if (before) Reflect.defineProperty(globalThis, key, before);
          else Reflect.deleteProperty(globalThis, key);
        }
        for (const name of ['unhandledRejection', 'uncaughtException']) {
          for (const listener of emitter.listeners(name)) {
            if (!listeners.get(name)?.includes(listener)) emitter.off(name, listener as () => void);
          }
        }
      },
      resetEnv(added) {
        for (const name of Object.keys(process.env)) delete process.env[name];
        Object.assign(process.env, env, added);
      },
    };
  };
}
