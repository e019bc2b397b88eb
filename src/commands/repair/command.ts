import { spawn } from 'node:child_process';
import type { Env } from '../../model/common.js';
import { onExit } from '../../support/cleanup.js';

const OUTPUT_LIMIT = 1_000_000;
const DRAIN_MS = 1000;

/** What would point a command back at the user's checkout, and what only the gate may use. */
const WITHHELD =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)|OLDPWD|INIT_CWD|npm_config_local_prefix|CHECKLY_(API_KEY|ACCOUNT_ID)|GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY))$/;

export interface CommandRequest {
  command: string;
  dir: string;
  input: string;
  env: Env;
  timeoutMs: number;
}

export interface CommandResult {
  /** Null where it was stopped, at the time limit or by a signal. */
  exitCode: number | null;
  timedOut: boolean;
  /** The start of its standard output. */
  stdout: string;
  /** The end of all that it printed. */
  log: string;
}

/** Runs the user's agent or reviewer under `sh`. It keeps the user's variables, since it needs its own credentials. */
export function runCommand({ command, dir, input, env, timeoutMs }: CommandRequest): Promise<CommandResult> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
  const child = spawn('/bin/sh', ['-c', command], {
    cwd: dir,
    env: { ...inherited, ...env, PWD: dir },
    detached: true,
  });
  const stopGroup = onExit(() => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // All of it has ended already.
    }
  });
  const result: CommandResult = { exitCode: null, timedOut: false, stdout: '', log: '' };
  const limit = setTimeout(() => {
    result.timedOut = true;
    stopGroup();
  }, timeoutMs);

  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      result.log = (result.log + chunk).slice(-OUTPUT_LIMIT);
      if (stream === child.stdout && result.stdout.length < OUTPUT_LIMIT) result.stdout += chunk;
    });
  }
  // A command that takes its prompt from the file never reads this.
  child.stdin.on('error', () => {}).end(input);

  return new Promise((resolve, reject) => {
    child.once('error', reject);
    child.once('exit', (code) => {
      result.exitCode = code;
      clearTimeout(limit);
      // What it left running could still edit the copy, or hold the pipes open.
      stopGroup();
      setTimeout(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      }, DRAIN_MS).unref();
    });
    child.once('close', () => resolve(result));
  });
}
