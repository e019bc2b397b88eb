import path from 'node:path';
import type { Env, Files } from '../../model/common.js';
import type { RunOptions } from '../../model/options.js';
import type { Isolation } from '../../model/report.js';
import { chooseIsolation } from '../../project/workspace/isolation.js';
import { openSite } from '../../project/workspace/workspace.js';
import { networkOf } from '../../proxy/network.js';
import { Project } from '../../runners/project.js';
import { tempDir } from '../../support/cleanup.js';
import { KeptRuns, keptRunsFolder } from './kept-runs.js';
import { Scheduler } from './scheduler.js';
import { TargetRunner } from './target-runner.js';

/** The workspaces, proxies and share of the machine that one command uses, and that end with it. */
export class RunContext {
  readonly isolation: Isolation;
  readonly lender: string;
  private readonly sockets = tempDir();
  private readonly scheduler: Scheduler;
  private readonly kept: KeptRuns;
  private isFinished = false;
  private readonly projects: Project[] = [];
  private readonly runners: TargetRunner[] = [];

  constructor(
    private readonly options: RunOptions,
    /** Paths that a project's code must not reach. */
    private readonly hide: string[] = [],
  ) {
    this.isolation = chooseIsolation(options.isolation);
    this.lender = path.resolve(options.project ?? '.');
    this.scheduler = new Scheduler(options.workers);
    this.kept = new KeptRuns(options.progress);
  }

  get cost(): { runs: number; targetRequests: number } {
    const total = (count: (runner: TargetRunner) => number) =>
      this.runners.reduce((sum, runner) => sum + count(runner), 0);
    return { runs: total((runner) => runner.runs), targetRequests: total((runner) => runner.targetRequests) };
  }

  /** A throw-away copy of these sources, aimed at a target. */
  project(files: Files, target: string, extra: { env?: Env; dependencies?: string; lender?: string } = {}): Project {
    // A monitor runs unattended, so a check that branches on CI takes the branch that it takes there.
    const env = { CI: '1', ...extra.env, ...this.options.env, ENVIRONMENT_URL: target };
    const { isolation } = this;
    const { lender = this.lender } = extra;
    const hide = [...this.hide, keptRunsFolder(), this.options.given?.envFile ?? []].flat();
    const site = openSite(files, {
      ...this.options,
      lender,
      env,
      isolation,
      hide,
      sockets: this.sockets.path,
      dependencies: extra.dependencies,
    });
    const project = new Project(files, site, this.options.config, (others) => this.project(others, target, extra));
    this.projects.push(project);
    return project;
  }

  runnerFor(
    target: string,
    aliases: string[],
    allowed: string[] | 'any',
    beforeLive?: () => Promise<void>,
  ): TargetRunner {
    const network = networkOf(target, aliases, allowed, this.options);
    const runner = new TargetRunner(network, this.scheduler, this.sockets.path, this.kept, beforeLive);
    this.runners.push(runner);
    return runner;
  }

  /** Says that the command has come to its end. Until then, closing keeps its runs for the next one. */
  finish(): void {
    this.isFinished = true;
  }

  async close(): Promise<void> {
    this.kept.close(this.isFinished);
    await Promise.all(this.projects.map((project) => project.close()));
    this.sockets.remove();
  }
}
