import { fileURLToPath } from 'node:url';
import type { Location } from '../../model/common.js';
import { Undecidable } from '../../project/checkly/api-definition.js';
import type { Script } from '../../project/checkly/resources.js';
import type { Site } from '../../project/workspace/site.js';
import type { HostJob, HostReply, ScriptState } from './host.js';

const HOST = fileURLToPath(new URL('./host.js', import.meta.url));
/** Checkly's limit for each script. */
const SCRIPT_LIMIT_MS = 10_000;
const START_LIMIT_MS = 60_000;
const MAX_HOSTS = 4;

type Host = ReturnType<Site['fork']>;

export interface ScriptFailure {
  message: string;
  location?: Location;
  timeoutMs?: number;
}

export interface ScriptRunner {
  run(script: Script, state: ScriptState, socket: string): Promise<{ state: ScriptState } | { failure: ScriptFailure }>;
  close(): void;
}

/** The host's next message, or why none came. */
function nextReply({ child }: Host, limitMs: number): Promise<HostReply | 'timeout' | 'exit'> {
  return new Promise((resolve) => {
    const settle = (result: HostReply | 'timeout' | 'exit') => {
      clearTimeout(timer);
      child.off('message', onMessage).off('exit', onExit).off('error', onExit);
      resolve(result);
    };
    const onMessage = (message: unknown) => settle(Object(message));
    const onExit = () => settle('exit');
    const timer = setTimeout(() => settle('timeout'), limitMs);
    child.on('message', onMessage).on('exit', onExit).on('error', onExit);
  });
}

/** Runs scripts in a few warm processes of the site. */
export function createScriptRunner(site: Site): ScriptRunner {
  const hosts = new Set<Host>();
  const idle: Host[] = [];
  const waiting: (() => void)[] = [];
  const compiled = new Map<string, Promise<HostReply | 'timeout' | 'exit'>>();
  let closed = false;

  function retire(host: Host): void {
    if (hosts.delete(host)) host.stop();
    waiting.shift()?.();
  }

  async function acquire(): Promise<Host> {
    while (!closed && idle.length === 0 && hosts.size >= MAX_HOSTS)
      await new Promise<void>((wake) => waiting.push(wake));
    if (closed) throw new Undecidable('The run was cancelled.');
    const warm = idle.pop();
    if (warm?.child.connected) return warm;
    if (warm) retire(warm);
    const host = site.fork(HOST);
    hosts.add(host);
    let output = '';
    host.child.on('error', () => {});
    host.child.stdout?.resume();
    host.child.stderr?.on('data', (chunk) => {
      output = (output + chunk).slice(-500);
    });
    if (typeof (await nextReply(host, START_LIMIT_MS)) === 'object') return host;
    retire(host);
    throw new Undecidable(`The process for the check's scripts did not start. ${output}`.trim());
  }

  async function ask(job: HostJob, limitMs: number) {
    const host = await acquire();
    const pending = nextReply(host, limitMs);
    host.child.send(job);
    const reply = await pending;
    if (typeof reply === 'string' || reply.spent) {
      retire(host);
    } else {
      idle.push(host);
      waiting.shift()?.();
    }
    return reply;
  }

  return {
    async run(script, state, socket) {
      const key = JSON.stringify(script);
      if (!compiled.has(key)) compiled.set(key, ask({ compile: script }, START_LIMIT_MS));
      const build = await compiled.get(key);
      if (typeof build !== 'object' || !build.compiled) {
        const reason = typeof build === 'object' ? build.error?.message : build;
        throw new Undecidable(`A script of the check could not be compiled: ${reason}`);
      }
      const reply = await ask({ run: build.compiled, socket, state }, SCRIPT_LIMIT_MS);
      const start = 'file' in script ? { file: script.file, line: 1 } : undefined;
      if (reply === 'timeout') {
        return {
          failure: {
            message: `it ran for more than ${SCRIPT_LIMIT_MS} ms`,
            location: start,
            timeoutMs: SCRIPT_LIMIT_MS,
          },
        };
      }
      if (reply === 'exit')
        throw new Undecidable('A script ended its process. Checkly does not document the result of that.');
      const name = reply.error?.missingPackage;
      if (name)
        throw new Undecidable(
          `A script imports "${name}", which is not installed. Add it to the project's devDependencies.`,
        );
      if (reply.state?.request && reply.state.env) return { state: reply.state };
      return {
        failure: {
          message: reply.error?.message ?? 'it removed the request',
          location: reply.error?.location ?? start,
        },
      };
    },
    close() {
      closed = true;
      for (const host of hosts) retire(host);
      for (const wake of waiting.splice(0)) wake();
    },
  };
}
