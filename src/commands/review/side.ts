import path from 'node:path';
import type { RunContext } from '../../experiments/runs/run-context.js';
import type { Project } from '../../runners/project.js';
import type { Lender } from './apps/install.js';
import type { Change, Revision } from './change.js';

/** One revision's tests, ready to be aimed at any app. */
export class Side {
  private readonly projects = new Map<string, Project>();

  constructor(
    private readonly context: RunContext,
    private readonly change: Change,
    readonly revision: Revision,
    readonly lender: Lender,
  ) {}

  aimedAt(url: string): Project {
    const lender = path.join(this.lender.root, this.change.projectPath);
    const project = this.projects.get(url) ?? this.context.project(this.revision.files, url, { lender });
    this.projects.set(url, project);
    return project;
  }
}

export interface Sides {
  base: Side;
  head: Side;
}
