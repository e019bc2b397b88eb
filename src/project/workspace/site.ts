import type { ChildProcess } from 'node:child_process';
import type { Env } from '../../model/common.js';

/** A throw-away copy of a project, and the only way to start a process that runs its code. */
export interface Site {
  /** The project folder. */
  dir: string;
  /** The user's folder, which lends its installed packages and local env files. */
  lender: string;
  /** A writable folder outside the project, at the same path inside and outside the sandbox. */
  scratch: string;
  /** The variables for the project's code: the user's, and `ENVIRONMENT_URL`. */
  env: Env;
  /**
   * Starts one of our own scripts under Node, isolated, in `dir`, with `env`, and with an IPC channel.
   * Standard output and error are pipes. `stop` ends it with all that it started.
   */
  fork(script: string, args?: string[]): { child: ChildProcess; stop(): void };
}
