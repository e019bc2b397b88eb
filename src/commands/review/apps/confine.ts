import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Env } from '../../../model/common.js';
import type { Isolation } from '../../../model/report.js';
import { killTree } from '../../../project/workspace/kill-tree.js';
import { ourFiles } from '../../../project/workspace/modules.js';
import { findProgram, isWithin, realPath } from '../../../project/workspace/sandbox.js';
import { onExit, tempDir, tempRoot } from '../../../support/cleanup.js';
import { escapeRegExp } from '../../../support/regexp.cjs';

/** How an install or an app is kept from what is ours. */
export interface Confinement {
  isolation: Isolation;
  /** The user's variables. */
  env: Env;
  hidden: string[];
  /** Read-only paths inside hidden ones. */
  shown: string[];
}

export interface Confined {
  child: ChildProcess;
  /** The end of its output. */
  log(): string;
  /** Ends it with all that it started. */
  stop(): void;
}

const LOG_LINES = 15;
const LOG_CHARACTERS = 700;
/** What finds programs, registries and certificates. None holds a credential, unless an address does. */
const INHERITED =
  /^(PATH|LANG|LC_ALL|TZ|SYSTEMROOT|COMSPEC|PATHEXT|(VOLTA|PNPM|JAVA)_HOME|(ASDF|MISE)_DATA_DIR|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY|NPM_CONFIG_(REGISTRY|NODEDIR)|COREPACK_(NPM_REGISTRY|INTEGRITY_KEYS))$/i;

function inheritedEnv(): Record<string, string> {
  const entries = Object.entries(process.env).flatMap(([name, value]) =>
    value !== undefined && INHERITED.test(name) ? [[name, value.replace(/\/\/[^/@\s]+@/, '//')]] : [],
  );
  return Object.fromEntries(entries);
}

/** Version managers keep their programs in the home folder, each with its libraries beside `bin`. */
function toolFolders(): string[] {
  const folders = [path.dirname(process.execPath), ...(process.env.PATH ?? '').split(path.delimiter)];
  return folders
    .filter((folder) => path.isAbsolute(folder) && isWithin(os.homedir(), folder) && folder !== os.homedir())
    .flatMap((folder) => [
      folder,
      ...['lib', 'tools', 'installs', 'versions'].map((name) => path.join(folder, '..', name)),
    ]);
}

/** An app needs the machine's network, programs and sockets. It sees neither our processes, our temporary folders nor the hidden paths. */
function sandbox({ hidden, shown }: Confinement, writable: string[]): string[] {
  const real = (paths: string[]) => [...new Set(paths.flatMap((each) => realPath(each) ?? []))];
  const cover = (file: string) =>
    fs.statSync(file).isDirectory() ? ['--tmpfs', file] : ['--ro-bind', '/dev/null', file];
  const mounts = [
    ...real([os.homedir(), tempRoot(), ...hidden]).flatMap((file) => (file === '/' ? [] : { file, args: cover(file) })),
    ...real([...shown, ...ourFiles(), ...toolFolders()]).map((file) => ({ file, args: ['--ro-bind', file, file] })),
    ...writable.map((file) => ({ file, args: ['--bind', file, file] })),
  ];
  return [
    ...[findProgram('bwrap') ?? 'bwrap', '--unshare-pid', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--bind', '/', '/', '--proc', '/proc', '--dev', '/dev'],
    // A folder is mounted before what lies inside it.
    ...mounts.sort((a, b) => a.file.length - b.file.length).flatMap(({ args }) => args),
  ];
}

/** Starts a program of a revision in `cwd`, which lies in the checkout `top`. It gets a home folder of its own. */
export function startConfined(command: string[], cwd: string, top: string, confinement: Confinement): Confined {
  const home = tempDir();
  const isSandboxed = confinement.isolation === 'bubblewrap';
  const launcher = isSandboxed ? [...sandbox(confinement, [top, home.path]), '--chdir', cwd] : [];
  const [program = '', ...args] = [...launcher, ...command];
  const child = spawn(program, args, {
    cwd,
    env: { ...inheritedEnv(), CI: '1', COREPACK_ENABLE_DOWNLOAD_PROMPT: '0', ...confinement.env, HOME: home.path },
    stdio: ['ignore', 'pipe', 'pipe', ...(command[0] === process.execPath ? ['ipc' as const] : [])],
    detached: true,
  });
  let output = '';
  const keep = (chunk: unknown) => {
    output = (output + chunk).slice(-20 * LOG_CHARACTERS);
  };
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', keep);
  child.on('error', (error) => keep(error.message));
  const stop = onExit(() => {
    if (child.pid !== undefined)
      killTree(child.pid, child.exitCode === null && child.signalCode === null, `HOME=${home.path}`);
    home.remove();
  });
  function log(): string {
    const lines = stripVTControlCharacters(output)
      .replace(new RegExp(`${escapeRegExp(top)}/[^/\\n]+/`, 'g'), '')
      .split('\n')
      .map((line) => line.replace(/^\[WebServer\] ?/, '').trimEnd())
      .filter((line) => line !== '' && !/^\s+at .*(node:|node_modules)/.test(line))
      .slice(-LOG_LINES);
    // Only whole lines go, so that a secret is never cut to a part that would not be recognized.
    while (lines.length > 1 && lines.join('\n').length > LOG_CHARACTERS) lines.shift();
    return lines.join('\n');
  }
  return { child, log, stop };
}
