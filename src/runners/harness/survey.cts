import childProcess from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { Json } from '../../model/common.js';
import { reportersOf, type UserConfig } from './config.cjs';
import type { Survey, TestGroup } from './protocol.cjs';
import { serialize } from './serialize.cjs';
import { folders } from './state.cjs';

/** What the runner in this process has shown so far. */
export const survey: Survey = { settings: {}, projects: [], tests: [], groups: [], errors: [], exitCode: 0 };

const plain = (settings: object) =>
  serialize(Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))) as {
    [key: string]: Json;
  };

export function noteConfig(user: UserConfig): void {
  const { projects = [{}], ...top } = user;
  survey.settings = plain({ ...top, reporter: reportersOf(user).map(([name]) => name) });
  survey.projects = projects.map((project) => ({
    name: String(project.name ?? top.name ?? ''),
    dependencies: (project.dependencies as string[] | undefined) ?? [],
    teardown: project.teardown as string | undefined,
    settings: plain({ ...top, ...project, reporter: undefined, use: { ...top.use, ...project.use } }),
  }));
}

interface Message {
  method: string;
  params: { id: number; method: string; params: TestGroup['payload'] };
}

/** Takes a worker's place: it notes what it is told to run, and answers with the given status. */
class StandInWorker extends EventEmitter {
  private init?: TestGroup['init'];

  constructor(
    private readonly status: 'passed' | 'failed',
    private readonly beforeTests: () => Promise<void>,
  ) {
    super();
    setImmediate(() => this.emit('message', { method: 'ready' }));
  }

  send({ method, params }: Message): boolean {
    if (method === '__init__') this.init = params as unknown as TestGroup['init'];
    if (method === '__stop__') this.kill();
    if (method === '__dispatch__' && params.method === 'runTestGroup') void this.run(params.params);
    return true;
  }

  kill(): void {
    setImmediate(() => this.emit('exit', 0, null));
  }

  private async run(payload: TestGroup['payload']): Promise<void> {
    if (this.init) survey.groups.push({ init: this.init, payload });
    await this.beforeTests();
    const event = (method: string, params: object) =>
      this.emit('message', { method: '__dispatch__', params: { method, params } });
    const { status } = this;
    const errors = status === 'failed' ? [{ message: 'Error: expect(received).toBe(expected)' }] : [];
    for (const { testId } of payload.entries) {
      event('testBegin', { testId, startWallTime: Date.now() });
      event('testEnd', {
        testId,
        duration: 1,
        status,
        errors,
        expectedStatus: 'passed',
        annotations: [],
        timeout: 30_000,
      });
    }
    event('done', { fatalErrors: [], skipTestsDueToSetupFailure: [] });
  }
}

export function standInForWorkers(status: 'passed' | 'failed', esm: boolean, beforeTests: () => Promise<void>): void {
  const fork = childProcess.fork as (entry: string, ...rest: unknown[]) => unknown;
  const env = { ...process.env };
  childProcess.fork = ((entry: string, options: { env?: Record<string, string> }, ...rest: unknown[]) => {
    if (!String(entry).startsWith(folders.runner)) return fork(entry, options, ...rest);
    // What the project's config added to the variables is left out, since each run loads the config again.
    const added = Object.entries(options.env ?? {}).filter(
      ([name]) => !(name in env) && /^(PW|PLAYWRIGHT|FORCE_COLOR)/.test(name),
    );
    survey.worker = { entry, esm, env: Object.fromEntries(added) };
    return new StandInWorker(status, beforeTests);
  }) as typeof childProcess.fork;
}
