import { type ChildProcess, fork } from 'node:child_process';
import path from 'node:path';
import type { FromChild, ToChild } from './protocol.cjs';

/** A message of Playwright's own between runner and worker. */
interface Theirs {
  vf?: undefined;
  method: string;
  params?: { id?: number; method?: string; params?: unknown };
}
/** A page is ahead of the real clock, so its requests must wait until this time. */
export interface Hold {
  vf: 'hold';
  until: number;
}
/** The run has left nothing behind that could wake the check's code. */
export interface Idle {
  vf: 'idle';
}
export type Incoming = FromChild | Hold | Idle | Theirs;

export class Exited extends Error {}

/** A worker or a runner, as the host sees it. */
export class Child {
  readonly ready: Promise<unknown>;
  /** The runs, and parts of runs, that it has served. */
  uses = 0;
  onMessage: (message: Incoming) => void = () => {};
  private readonly process: ChildProcess;
  private readonly waiting = new Set<{
    wanted(message: Incoming): boolean;
    resolve(message: Incoming): void;
    reject(error: Error): void;
  }>();
  private ended?: Exited;
  private output = '';

  constructor(script: string, args: string[], env: Record<string, string>) {
    this.process = fork(path.join(__dirname, script), args, {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      execArgv: [],
    });
    this.process.stderr?.on('data', (chunk) => {
      this.output = (this.output + chunk).slice(-2000);
    });
    this.process.on('error', () => {});
    this.process.on('close', (code) => this.kill(`The check's process exited early with code ${code}. ${this.output}`));
    this.process.on('message', (message: Incoming) => {
      if (typeof message !== 'object' || message === null) return;
      this.onMessage(message);
      for (const waiter of this.waiting)
        if (waiter.wanted(message) && this.waiting.delete(waiter)) waiter.resolve(message);
    });
    this.ready = this.until((message) => !message.vf && message.method === 'ready');
    this.ready.catch(() => {});
  }

  get alive(): boolean {
    return !this.ended;
  }

  send(message: ToChild | { method: string; params: unknown }): void {
    if (this.process.connected) this.process.send(message);
  }

  /** The next message that is wanted. It rejects if the process ends first. */
  until(wanted: (message: Incoming) => boolean): Promise<Incoming> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise((resolve, reject) => this.waiting.add({ wanted, resolve, reject }));
  }

  kill(reason = 'The process was stopped.'): void {
    this.ended ??= new Exited(reason.trim());
    this.process.kill('SIGKILL');
    for (const waiter of this.waiting) waiter.reject(this.ended);
    this.waiting.clear();
  }
}
