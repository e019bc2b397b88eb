import path from 'node:path';
import { chooseIsolation } from '../candidate/isolation.js';
import { openSite } from '../candidate/workspace.js';
import { Project } from '../checks/project.js';
import type { Env, Files } from '../model/common.js';
import type { RunOptions } from '../model/options.js';
import type { Isolation } from '../model/report.js';
import { tempDir } from '../support/cleanup.js';
import { Scheduler } from './scheduler.js';
import { Stage } from './stage.js';

/** The workspaces, proxies and share of the machine that one command uses, and that end with it. */
export class Lab {
  readonly isolation: Isolation;
  readonly lender: string;
  private readonly sockets = tempDir();
  private readonly scheduler: Scheduler;
  private readonly projects: Project[] = [];
  private readonly stages: Stage[] = [];

  constructor(
    private readonly options: RunOptions,
    /** Paths that a project's code must not reach. */
    private readonly hide: string[] = [],
  ) {
    this.isolation = chooseIsolation(options.isolation);
    this.lender = path.resolve(options.project ?? '.');
    this.scheduler = new Scheduler(options.workers);
  }

  get cost(): { runs: number; targetRequests: number } {
    const total = (count: (stage: Stage) => number) => this.stages.reduce((sum, stage) => sum + count(stage), 0);
    return { runs: total((stage) => stage.runs), targetRequests: total((stage) => stage.targetRequests) };
  }

  /** A throw-away copy of these sources, aimed at a target. */
  project(files: Files, target: string, extra: { env?: Env; dependencies?: string } = {}): Project {
    // A monitor runs unattended, so a check that branches on CI takes the branch that it takes there.
    const env = { CI: '1', ...extra.env, ...this.options.env, ENVIRONMENT_URL: target };
    const { lender, isolation } = this;
    const hide = [...this.hide, this.options.given?.envFile ?? []].flat();
    const site = openSite(files, {
      lender,
      env,
      isolation,
      hide,
      sockets: this.sockets.path,
      dependencies: extra.dependencies,
    });
    const project = new Project(files, site);
    this.projects.push(project);
    return project;
  }

  stage(target: string, aliases: string[], allowed: string[] | 'any'): Stage {
    const home = new URL(target).origin;
    const network = {
      home,
      aliases: aliases.filter((origin) => origin !== home),
      allowed:
        allowed === 'any'
          ? allowed
          : [...allowed, ...(this.options.allowOrigins ?? []).map((url) => new URL(url).origin)],
      headers: this.options.targetHeaders ?? {},
    };
    const stage = new Stage(network, this.scheduler, this.sockets.path);
    this.stages.push(stage);
    return stage;
  }

  async close(): Promise<void> {
    await Promise.all(this.projects.map((project) => project.close()));
    this.sockets.remove();
  }
}
