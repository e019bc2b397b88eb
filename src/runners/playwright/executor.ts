import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Check, PlaywrightPlan } from '../../model/check.js';
import type { Execution } from '../../model/run.js';
import type { Site } from '../../project/workspace/site.js';
import { InputError } from '../../support/errors.js';
import type { Executor, RunRequest } from '../executor.js';
import type { FromHost, RunJob, Survey, ToHost } from '../harness/protocol.cjs';
import { findBrowser } from './browser.js';
import { groupsFor, testsFor } from './selection.js';
import { type ConfigSource, harnessScript, survey, wrapperConfig } from './survey.js';

const withoutRun = (outcome: 'error' | 'skipped' | 'red', message: string): Execution => ({
  outcome,
  failure: { message, at: Date.now() },
  tests: [],
  assertions: [],
  steps: [],
  snapshots: [],
});

/** Runs the project's own Playwright tests, through one host process that stays warm. */
export class PlaywrightExecutor implements Executor {
  private readonly surveys: { source: string; files: string[]; result: Promise<Survey> }[] = [];
  private readonly running = new Map<number, { request: RunRequest; resolve(execution: Execution): void }>();
  private host?: ReturnType<Site['fork']>;
  private noBrowser?: InputError;
  private runs = 0;
  private closed = false;

  /** `esm` is false where the project has no ES modules, which makes each process start sooner. */
  constructor(
    private readonly site: Site,
    private readonly esm: boolean,
  ) {}

  /** What the runner makes of these files, or of all files where none is named. */
  async survey({ config, settings }: ConfigSource, files: string[]): Promise<Survey> {
    const source = JSON.stringify([config, settings]);
    for (const known of this.surveys.filter((each) => each.source === source)) {
      const covers =
        known.files.length === 0 || (files.length > 0 && files.every((file) => known.files.includes(file)));
      if (!covers) continue;
      const result = await known.result;
      if (result.errors.length === 0 || known.files.length === files.length) return result;
    }
    const result = survey(this.site, { config, settings }, { files, esm: this.esm, mode: 'survey' });
    this.surveys.push({ source, files, result });
    return result;
  }

  /** The exit code of `playwright test` when every test in these files fails. */
  async exitCodeOnFailure(source: ConfigSource, files: string[]): Promise<number> {
    return (await survey(this.site, source, { files, esm: this.esm, mode: 'alarm' })).exitCode;
  }

  /** Starts the browser now, so that the first run does not wait for it. */
  warmUp(): void {
    if (!this.closed) this.send({ launch: true });
  }

  /** Starts one more worker for this check now, while a core is free. */
  async addWorker({ plan }: Check): Promise<void> {
    if (plan?.type !== 'playwright') return;
    const { worker } = await this.survey(plan, plan.files);
    if (worker && !this.closed) this.send({ spare: worker });
  }

  async run(check: Check, request: RunRequest): Promise<Execution> {
    const plan = check.plan as PlaywrightPlan;
    const found = await this.survey(plan, plan.files);
    if (found.errors[0]) return withoutRun('red', found.errors[0]);
    const {
      region,
      part,
      watchReplay,
      onActivity: _activity,
      onInsecure: _insecure,
      onNextTest: _nextTest,
      onSetupOver: _setupOver,
      ...settings
    } = request;
    const { own, around } = testsFor(found, plan);
    const tests = part ? own.filter(({ title }) => part.tests.includes(title)) : [...around, ...own];
    const groups = groupsFor(found, tests);
    if (!found.worker || groups.length === 0) return withoutRun('skipped', 'Playwright runs none of its tests.');

    const folder = fs.mkdtempSync(path.join(this.site.scratch, 'run-'));
    const global = !part && (found.settings.globalSetup ?? found.settings.globalTeardown);
    const job: RunJob = {
      ...settings,
      folder,
      groups,
      env: {
        ...check.env,
        ...(check.env.CHECK_RUN_ID ? { CHECK_RUN_ID: randomUUID(), CHECK_RESULT_ID: randomUUID() } : {}),
        ...this.site.env,
        ...(region ? { REGION: region } : {}),
      },
      worker: found.worker,
      tests: Object.fromEntries(
        tests.map((test) => [test.id, { title: test.title, timeoutMs: test.timeoutMs, own: own.includes(test) }]),
      ),
      prepared: part?.prepared,
      tornDown:
        !!found.settings.globalTeardown ||
        found.projects.some(({ teardown }) => around.some(({ project }) => project === teardown)),
      setup: global
        ? { mode: 'setup', config: wrapperConfig(this.site, plan), files: plan.files, folder, esm: this.esm }
        : undefined,
      degradable: plan.degradable,
    };
    if (!job.sparesSetup) request.onSetupOver?.();
    this.runs += 1;
    const run = this.runs;
    if (this.closed) return withoutRun('error', 'The run was no longer needed.');
    const execution = await new Promise<Execution>((resolve) => {
      this.running.set(run, { request, resolve });
      this.send({ run, job });
      if (job.endEarly) watchReplay?.((outstanding) => this.running.has(run) && this.send({ run, outstanding }));
    });
    if (execution.failure?.message.startsWith('No browser could be started')) {
      throw (
        this.noBrowser ??
        new InputError(`${execution.failure.message}\nSet VERIFY_FIX_BROWSER to a Chromium that works.`)
      );
    }
    return execution;
  }

  /** Ends its processes, which start again if it is run again. */
  rest(): void {
    this.host?.stop();
  }

  close(): void {
    this.closed = true;
    this.rest();
  }

  private send(message: ToHost): void {
    this.host ??= this.startHost();
    this.host.child.send(message, () => {});
  }

  private startHost(): ReturnType<Site['fork']> {
    let browser = '';
    try {
      browser = findBrowser(this.site.dir);
    } catch (error) {
      // A check that opens no page needs no browser.
      if (!(error instanceof InputError)) throw error;
      this.noBrowser = error;
    }
    const host = this.site.fork(harnessScript('host.cjs'), [browser]);
    let output = '';
    host.child.stdout?.resume();
    host.child.stderr?.on('data', (chunk) => {
      output = (output + chunk).slice(-1000);
    });
    host.child.on('message', (message: FromHost) => {
      const waiting = this.running.get(message.run);
      if (message.event === 'activity') waiting?.request.onActivity();
      if (message.event === 'insecure') waiting?.request.onInsecure();
      if (message.event === 'setup-over') waiting?.request.onSetupOver?.();
      if (message.event === 'next-test') waiting?.request.onNextTest?.();
      if (message.event === 'done' && this.running.delete(message.run)) waiting?.resolve(message.execution);
    });
    host.child.on('error', () => {});
    host.child.on('close', () => {
      host.stop();
      this.host = undefined;
      for (const { resolve } of this.running.values())
        resolve(withoutRun('error', `The process that runs the check ended. ${output}`));
      this.running.clear();
    });
    return host;
  }
}
