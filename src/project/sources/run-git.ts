import { spawn, spawnSync } from 'node:child_process';

/** Only plumbing is run, which calls no filters. These turn off what else a checkout's configuration could start. */
const INERT = ['--no-replace-objects', '-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null'];

function environment(): NodeJS.ProcessEnv {
  // A git hook that calls us sets these for its own repository.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, GIT_PREFIX, ...rest } = process.env;
  return { ...rest, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
}

export interface GitResult {
  ok: boolean;
  output: Buffer;
  /** What git said on failure. */
  complaint: string;
}

export function git(dir: string, args: string[], input = ''): Promise<GitResult> {
  return new Promise((resolve) => {
    const child = spawn('git', [...INERT, '-C', dir, ...args], { env: environment() });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.stdout.on('data', (chunk) => output.push(chunk));
    child.stderr.on('data', (chunk) => errors.push(chunk));
    child.stdin.on('error', () => {}).end(input);
    child.once('error', () => resolve({ ok: false, output: Buffer.alloc(0), complaint: 'git is not installed' }));
    child.once('close', (code) =>
      resolve({ ok: code === 0, output: Buffer.concat(output), complaint: Buffer.concat(errors).toString().trim() }),
    );
  });
}

/** The records of a command that was run with `-z`. */
export const records = (output: Buffer | null): string[] => (output?.toString() ?? '').split('\0').filter(Boolean);

/** Those of the files that git tracks. None outside a repository. */
export function trackedAmong(dir: string, files: string[]): Set<string> {
  const args = [...INERT, '--literal-pathspecs', '-C', dir, 'ls-files', '-z', '--', ...files];
  return new Set(files.length > 0 ? records(spawnSync('git', args, { env: environment() }).stdout) : []);
}
