import fs from 'node:fs';
import path from 'node:path';
import type { Execution, Prepared, Timeline } from '../../model/run.js';
import { type Bridge, openBridge } from './bridge.cjs';
import { Child, Exited, type Incoming } from './child.cjs';
import { type Ending, executionOf, joined, type TestError } from './outcome.cjs';
import { overlayOf } from './overlay.cjs';
import { restoreFiles, writtenFiles } from './prepared.cjs';
import type { RunJob, RunSettings, TestGroup } from './protocol.cjs';
import { noObservations } from './state.cjs';

/** What a test with no time limit gets before it is stopped. */
const NO_LIMIT_MS = 60_000;
const GRACE_MS = 10_000;

interface TestEnd {
  testId: string;
  status: string;
  expectedStatus: string;
  timeout: number;
  errors: TestError[];
}

let lastCall = 0;

export const startWorker = ({ entry, env, esm }: RunJob['worker'], more: Record<string, string> = {}): Child =>
  new Child('worker.cjs', [entry, String(esm)], { ...env, ...more });

/** Runs the tests of one run in one worker, as Playwright's runner would, and stops at the first that fails. */
export class Drive {
  private readonly ending: Ending = { tests: [], at: 0, degraded: false };
  private seen = noObservations();
  private setupSeen = noObservations();
  private readonly begun: Timeline['tests'] = [];
  private prepared?: Prepared;
  private runner?: Child;
  private bridge?: Bridge;
  private idle = false;
  private limitMs = 30_000;
  private testStarted = Date.now();
  private lastHeard = Date.now();

  constructor(
    private worker: Child,
    private readonly job: RunJob,
    private settings: RunSettings,
    /** Answers the messages that are the host's business. */
    private readonly relay: (from: Child, message: Incoming) => void,
  ) {}

  async run(): Promise<Execution> {
    const watchdog = setInterval(() => this.stopIfHung(), 1000);
    try {
      this.bridge = await openBridge(this.job.socket);
      const spared = this.job.sparesSetup && { pageScript: undefined, mockBodies: undefined };
      this.settings = { ...this.settings, ...spared, port: this.bridge.port };
      restoreFiles(this.job.folder, this.job.prepared?.files ?? {});
      const env = this.job.setup ? await this.globalSetup() : (this.job.prepared?.env ?? {});
      // Node reads its options only when it starts, so a warm worker would not obey the global setup's.
      if (env.NODE_OPTIONS !== undefined && env.NODE_OPTIONS !== process.env.NODE_OPTIONS) {
        this.worker.kill();
        this.worker = startWorker(this.job.worker, { NODE_OPTIONS: env.NODE_OPTIONS });
        this.seen.tainted = true;
      }
      const { tainted } = this.seen;
      if (!this.ending.errors) await this.tests(env);
      this.seen.tainted ||= tainted;
      await this.globalTeardown();
    } catch (error) {
      if (!(error instanceof Exited)) throw error;
      this.fail([{ message: error.message }]);
    } finally {
      clearInterval(watchdog);
      this.runner?.kill();
      this.bridge?.close();
    }
    // The body of a test that timed out is not stopped, and could go on into the next run.
    const astray = !this.idle && this.ending.tests.some(({ status }) => status === 'timedOut');
    if (this.seen.tainted || astray) this.worker.kill();
    const marked = fs.existsSync(path.join(overlayOf(this.job.folder), 'degraded.json'));
    const { prepared, begun: tests, job } = this;
    return {
      ...executionOf({ ...this.ending, degraded: marked && !!job.degradable }, joined(this.setupSeen, this.seen)),
      timeline: prepared && { tests, prepared, tornDown: job.tornDown },
    };
  }

  private fail(errors: TestError[]): void {
    if (!this.ending.errors) Object.assign(this.ending, { errors, at: Date.now() });
  }

  /** Playwright's own time limit cannot fire in a busy loop, or where the check has turned it off. */
  private stopIfHung(): void {
    const frozen = Date.now() - this.lastHeard > Math.min(this.limitMs, 30_000) + GRACE_MS;
    if (!frozen && Date.now() - this.testStarted < 3 * this.limitMs + GRACE_MS) return;
    for (const child of [this.worker, this.runner])
      child?.kill(`The check hung and was stopped: timeout of ${this.limitMs}ms exceeded.`);
  }

  private hear(from: Child, message: Incoming): void {
    this.lastHeard = Date.now();
    this.relay(from, message);
    if (message.vf === 'hold' && this.bridge && !this.job.timeless) this.bridge.holdUntil = message.until;
    if (message.vf === 'idle') this.idle = true;
    if (message.vf === 'observed') this.seen = message.observations;
    if (message.vf === 'heartbeat' && message.timeoutMs !== undefined) this.limitMs = message.timeoutMs || NO_LIMIT_MS;
    if (message.vf === 'surveyed' && message.survey.exitCode !== 0) {
      this.fail(message.survey.errors.map((stack) => ({ message: stack.split('\n    at ')[0], stack })));
    }
    if (message.vf) return;
    const { method, params } = message.params ?? {};
    if (method === 'testBegin') {
      const { testId, startWallTime: at } = params as { testId: string; startWallTime: number };
      const test = this.job.tests[testId];
      this.testStarted = Date.now();
      this.limitMs = test?.timeoutMs || NO_LIMIT_MS;
      if (test?.own) this.begun.push({ title: test.title, at });
    }
    if (method === 'testEnd') {
      const { testId, status, expectedStatus, timeout, errors } = params as TestEnd;
      this.ending.tests.push({
        title: this.job.tests[testId]?.title ?? testId,
        status,
        expectedStatus,
        timeoutMs: timeout,
      });
      if (status !== 'skipped' && status !== expectedStatus) this.fail(errors);
    }
    if (method === 'done' || method === 'teardownErrors') {
      const { fatalErrors, fatalUnknownTestIds } = params as {
        fatalErrors: TestError[];
        fatalUnknownTestIds?: string[];
      };
      if (fatalErrors.length > 0) this.fail(fatalErrors);
      if (fatalUnknownTestIds) this.fail([{ message: 'A test title changes from one load of its file to the next.' }]);
    }
  }

  private async globalSetup(): Promise<Record<string, string>> {
    const runner = new Child('runner.cjs', [], this.settings.env);
    this.runner = runner;
    this.worker.onMessage = (message) => message.vf === 'heartbeat' && this.hear(this.worker, { vf: 'heartbeat' });
    runner.onMessage = (message) => this.hear(runner, message);
    if (this.job.setup) runner.send({ vf: 'job', job: this.job.setup, settings: this.settings });
    const message = await runner.until(({ vf }) => vf === 'holding' || vf === 'surveyed');
    if (message.vf !== 'holding') {
      this.runner = undefined;
      return {};
    }
    this.setupSeen = message.observations;
    return message.env;
  }

  private async globalTeardown(): Promise<void> {
    this.runner?.send({ vf: 'release' });
    await this.runner?.until(({ vf }) => vf === 'surveyed');
  }

  private async tests(env: Record<string, string>): Promise<void> {
    const { worker } = this;
    worker.onMessage = (message) => this.hear(worker, message);
    await worker.ready;
    this.lastHeard = Date.now();
    worker.send({ vf: 'begin', settings: { ...this.settings, env: { ...env, ...this.settings.env } } });
    const { groups, tests, observe, prepared, folder } = this.job;
    const firstOwn = groups.find(({ payload }) => payload.entries.some(({ testId }) => tests[testId]?.own));
    for (const group of groups) {
      if (this.ending.errors) break;
      const files = group === firstOwn && observe && !prepared && writtenFiles(folder);
      if (files) this.prepared = { files, env };
      if (group === firstOwn && this.job.sparesSetup) this.beginFault();
      await this.group(group);
    }
    worker.send({ vf: 'end' });
    await worker.until(({ vf }) => vf === 'observed');
  }

  private beginFault(): void {
    const { pageScript, mockBodies } = this.job;
    this.worker.send({ vf: 'fault', settings: { pageScript, mockBodies } });
    this.relay(this.worker, { vf: 'setup-over' });
  }

  private async group({ init, payload }: TestGroup): Promise<void> {
    const { worker } = this;
    const artifactsDir = path.join(this.job.folder, 'artifacts');
    fs.mkdirSync(artifactsDir, { recursive: true });
    worker.uses += 1;
    worker.send({ vf: 'reload' });
    worker.send({ method: '__init__', params: { ...init, runnerParams: { ...init.runnerParams, artifactsDir } } });
    // The worker remembers a file's tests by the spelling of its path, so each use spells it anew.
    const file = `${path.dirname(payload.file)}${'/.'.repeat(worker.uses - 1)}/${path.basename(payload.file)}`;
    await this.call('runTestGroup', { ...payload, file });
    await this.call('gracefullyClose', {});
  }

  private call(method: string, params: unknown): Promise<unknown> {
    lastCall += 1;
    const id = lastCall;
    this.worker.send({ method: '__dispatch__', params: { id, method, params } });
    return this.worker.until((message) => !message.vf && message.params?.id === id);
  }
}
