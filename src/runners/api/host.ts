import { createRequire, SourceMap, type SourceMapping } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import vm from 'node:vm';
import type { Env, Location } from '../../model/common.js';
import { findChecklyPackage } from '../../project/checkly/config.js';
import type { Script } from '../../project/checkly/resources.js';
import { routeToProxy } from '../harness/sockets.cjs';
import type { Compiled } from './compile.js';
import type { ScriptRequest } from './request.js';

// The process that runs setup and teardown scripts, one at a time.

/** What a script reads and may change. */
export interface ScriptState {
  env: Env;
  request: ScriptRequest;
  response?: { body: unknown };
}

export type HostJob = { compile: Script } | { run: Compiled; socket: string; state: ScriptState };

export interface HostReply {
  compiled?: Compiled;
  state?: ScriptState;
  error?: { message: string; location?: Location; missingPackage?: string };
  /** The script left a timer running, so this process cannot start another afresh. */
  spent?: boolean;
}

const FILENAME = 'checkly-script.js';
const root = process.cwd();
const { cache } = createRequire(import.meta.url);
const baseEnv = { ...process.env };
const send = process.send?.bind(process);
process.send = undefined;

let proxySocket = '';
routeToProxy(() => proxySocket);
const sockets = new Set<net.Socket>();
const connect = net.Socket.prototype.connect as (this: net.Socket, ...args: unknown[]) => net.Socket;
net.Socket.prototype.connect = function (this: net.Socket, ...args: unknown[]) {
  sockets.add(this);
  return connect.apply(this, args);
};

class MissingPackage extends Error {}

/** Checkly's runtime supplies packages that a project need not list. Its CLI brings some of them along. */
function hostRequire(name: string, folder: string): unknown {
  for (const from of [path.resolve(root, folder), findChecklyPackage(root) ?? root]) {
    const require = createRequire(path.join(from, 'script.js'));
    try {
      require.resolve(name);
    } catch {
      continue;
    }
    return require(name);
  }
  throw new MissingPackage(name);
}

function describe(error: unknown, map?: string): HostReply['error'] {
  if (error instanceof MissingPackage) return { message: error.message, missingPackage: error.message };
  const { message = String(error), stack = '' } = (error ?? {}) as Partial<Error>;
  const [, line, column] = /checkly-script\.js:(\d+):(\d+)/.exec(String(stack)) ?? [];
  const entry = map && line ? new SourceMap(JSON.parse(map)).findEntry(Number(line) - 1, Number(column) - 1) : {};
  const { originalSource: file = '', originalLine = 0 } = entry as Partial<SourceMapping>;
  const location = /\.[cm]?[jt]s$/.test(file) ? { file, line: originalLine + 1 } : undefined;
  return { message: String(message), location };
}

/** Notes the state of the process. The returned function puts it back, so that no run sees an earlier one. */
function checkpoint(): () => Promise<void> {
  const modules = new Set(Object.keys(cache));
  const globals = Object.getOwnPropertyDescriptors(globalThis);
  return async () => {
    for (const name of Object.keys(cache)) {
      if (!modules.has(name) && !name.endsWith('.node')) delete cache[name];
    }
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (!Object.hasOwn(globals, name)) Reflect.deleteProperty(globalThis, name);
    }
    Object.defineProperties(globalThis, globals);
    // A connection that was kept alive still leads to this run's proxy.
    const open = [...sockets].filter((socket) => !socket.closed);
    sockets.clear();
    await Promise.all(open.map((socket) => new Promise((resolve) => socket.once('close', resolve).destroy())));
  };
}

let abort: (error: unknown) => void = () => {};
process.on('uncaughtException', (error) => abort(error));

async function run({ code, map }: Compiled, state: ScriptState): Promise<HostReply> {
  const restore = checkpoint();
  const globals = globalThis as unknown as ScriptState;
  let reply: HostReply;
  try {
    process.env = { ...baseEnv, ...state.env };
    Object.assign(globalThis, { request: state.request }, state.response && { response: state.response });
    const source = `(async (hostRequire, require, __dirname) => {${code}\n})`;
    const script = vm.runInThisContext(source, { filename: FILENAME });
    await new Promise((resolve, reject) => {
      abort = reject;
      script(hostRequire, (name: string) => hostRequire(name, '.'), root).then(resolve, reject);
    });
    const env = Object.entries(process.env).filter(([name, value]) => name in state.env || value !== baseEnv[name]);
    const after = {
      env: Object.fromEntries(env.map(([name, value]) => [name, String(value)])),
      request: globals.request,
      response: globals.response,
    };
    reply = { state: JSON.parse(JSON.stringify(after)) };
  } catch (error) {
    reply = { error: describe(error, map) };
  }
  await restore();
  return { ...reply, spent: process.getActiveResourcesInfo().includes('Timeout') };
}

process.on('message', async (job: HostJob) => {
  if ('run' in job) {
    proxySocket = job.socket;
    send?.(await run(job.run, job.state));
    return;
  }
  const { compile } = await import('./compile.js');
  const reply: HostReply = await compile(job.compile).then(
    (compiled) => ({ compiled }),
    (error: unknown) => ({ error: describe(error) }),
  );
  send?.(reply);
});
process.on('disconnect', () => process.exit());
send?.({});
