import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Env, Files } from '../../model/common.js';
import { modeOf } from '../../model/content.js';
import type { RunOptions } from '../../model/options.js';
import type { Isolation } from '../../model/report.js';
import { onExit, tempDir } from '../../support/cleanup.js';
import { InputError } from '../../support/errors.js';
import { fileInTheWay, levelsUp, pathProblem } from '../sources/paths.js';
import { localEnvFiles } from '../sources/read.js';
import { realFolder } from '../sources/tree.js';
import { killTree } from './kill-tree.js';
import { linkModules, linkOurPlaywright, ourFiles, upFrom } from './modules.js';
import { findProgram, isWithin, realPath, sandboxArguments } from './sandbox.js';
import type { Site } from './site.js';
import { openTcp } from './tcp.js';

export interface SiteOptions extends Pick<RunOptions, 'allowTcp'> {
  /** The folder whose installed packages and local env files the copy borrows. */
  lender: string;
  env: Env;
  isolation: Isolation;
  /** The folder of the proxy's Unix sockets. */
  sockets: string;
  /** Paths that the project's code must not reach, such as the bundle and the report folder. */
  hide?: string[];
  /** A node_modules folder to use in place of the lender's. */
  dependencies?: string;
}

const INHERITED = /^(PATH|LANG|LC_ALL|TZ|SYSTEMROOT|PLAYWRIGHT_(BROWSERS_PATH|\w+_EXECUTABLE_PATH))$/i;
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Where Playwright keeps its browsers. The child has another home, so it must be told. */
function browserCache(): string {
  const caches: Record<string, string | undefined> = {
    darwin: path.join(os.homedir(), 'Library/Caches'),
    win32: process.env.LOCALAPPDATA,
    linux: process.env.XDG_CACHE_HOME,
  };
  return path.join(caches[process.platform] || path.join(os.homedir(), '.cache'), 'ms-playwright');
}

function inheritedEnv(): Record<string, string> {
  const env: Record<string, string> = { PLAYWRIGHT_BROWSERS_PATH: browserCache() };
  for (const [name, value] of Object.entries(process.env)) if (value && INHERITED.test(name)) env[name] = value;
  if (env.PLAYWRIGHT_BROWSERS_PATH !== '0')
    env.PLAYWRIGHT_BROWSERS_PATH = path.resolve(env.PLAYWRIGHT_BROWSERS_PATH ?? '');
  return env;
}

function browserFiles(env: Env): string[] {
  const named = Object.entries(env).flatMap(([name, value]) => (name.endsWith('_EXECUTABLE_PATH') ? [value] : []));
  const programs = [...named, ...BROWSERS.flatMap((name) => findProgram(name) ?? [])];
  const folders = programs.flatMap((program) => realPath(program) ?? []).map((real) => path.dirname(real));
  const all = [
    env.PLAYWRIGHT_BROWSERS_PATH ?? '',
    ...folders.filter((dir) => !isWithin(dir, os.homedir())),
    ...programs,
  ];
  return all.filter((file) => path.isAbsolute(file));
}

/** The folders down to the copy. They are named as the lender's are, so that `../project/x` still resolves. */
function nesting(files: Files, lender: string): string[] {
  const above = upFrom(lender);
  let depth = above.findLastIndex((folder) => fs.existsSync(path.join(folder, 'node_modules')));
  for (const file of files.keys()) depth = Math.max(depth, levelsUp(file));
  const names = Array.from({ length: Math.max(depth, 0) + 1 }, (_, level) => {
    const name = path.basename(above[level] ?? '');
    const taken = `${'../'.repeat(level + 1)}${name}/`;
    const isFree = name && name !== 'node_modules' && ![...files.keys()].some((file) => `${file}/`.startsWith(taken));
    return isFree ? name : `project-${level}`;
  });
  return names.reverse();
}

function writeFiles(dir: string, files: Files): void {
  const folders = new Set<string>();
  for (const [file, content] of files) {
    const problem = pathProblem(file);
    if (problem) throw new InputError(`The file ${JSON.stringify(file)} ${problem}.`);
    const full = path.join(dir, file);
    if (!folders.has(path.dirname(full))) fs.mkdirSync(path.dirname(full), { recursive: true });
    folders.add(path.dirname(full));
    fs.writeFileSync(full, content, { mode: modeOf(content) });
  }
}

/** The lender may be any folder, so it lends only into folders that the project has or lies in, or into their `.auth`. */
function withLocalFiles(files: Files, lender: string, hide: string[]): Files {
  const hidden = hide.flatMap((place) => realPath(place) ?? []).filter((place) => !isWithin(place, lender));
  const isHidden = (file: string) => hidden.some((place) => isWithin(place, path.join(lender, file)));
  const folders = new Set(['.', ...[...files.keys()].map((file) => path.posix.dirname(file))]);
  const fits = (file: string) => folders.has(path.posix.dirname(file)) || levelsUp(file) > 0 || file.endsWith('.json');
  const lent = [...localEnvFiles(lender)].filter(([file]) => fits(file) && !isHidden(file));
  const all = new Map([...lent, ...files]);
  const clash = fileInTheWay(all.keys());
  if (clash) throw new InputError(`${clash} is both a file and a folder.`);
  return all;
}

/** Makes a throw-away copy of a project in which its code can be run. */
export function openSite(files: Files, options: SiteOptions): Site & { remove(): void } {
  const lender = realFolder(options.lender);
  const temp = tempDir();
  const top = path.join(temp.path, 'w');
  const all = withLocalFiles(files, lender, options.hide ?? []);
  const dir = path.join(top, ...nesting(all, lender));
  const scratch = path.join(temp.path, 's');
  // Chromium puts Unix sockets here, and their paths may be about 100 bytes long.
  const tmp = path.join(scratch, 't');
  for (const folder of [dir, tmp]) fs.mkdirSync(folder, { recursive: true });
  // Node looks upwards for a package.json, and must not find a stranger's in the system's temporary folder.
  fs.writeFileSync(path.join(top, 'package.json'), '{}\n');
  writeFiles(dir, all);
  const modules = linkModules(files, dir, lender, options.dependencies);
  linkOurPlaywright(top);

  const inherited = inheritedEnv();
  const isSandboxed = options.isolation === 'bubblewrap';
  const tcp = openTcp(options.allowTcp ?? [], isSandboxed, scratch);
  const stops = new Set<() => void>();

  function launcher(): string[] {
    if (!isSandboxed) return [process.execPath];
    const checkout = upFrom(lender).find((folder) => fs.existsSync(path.join(folder, '.git'))) ?? lender;
    const args = sandboxArguments({
      readable: [...ourFiles(), ...modules, ...browserFiles(inherited)],
      writable: [top, scratch, options.sockets],
      hidden: [os.homedir(), checkout, ...(options.hide ?? [])],
    });
    return [findProgram('bwrap') ?? 'bwrap', ...args, ...tcp.bwrapArguments, '--chdir', dir, process.execPath];
  }

  const fork: Site['fork'] = (script, args = []) => {
    const home = fs.mkdtempSync(path.join(scratch, 'home-'));
    const [program = '', ...before] = launcher();
    const child = spawn(program, [...before, ...tcp.nodeArguments, script, ...args], {
      cwd: dir,
      env: { ...inherited, ...site.env, ...tcp.env, HOME: home, TMPDIR: tmp },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      detached: true,
    });
    const stop = onExit(() => {
      stops.delete(stop);
      if (child.pid === undefined) return;
      const isRunning = child.exitCode === null && child.signalCode === null;
      if (isRunning || !isSandboxed) killTree(child.pid, isRunning, `HOME=${home}`);
    });
    stops.add(stop);
    child.once('exit', stop);
    return { child, stop };
  };

  function remove(): void {
    for (const stop of [...stops]) stop();
    tcp.close();
    temp.remove();
  }

  const site = { dir, lender, scratch, env: options.env, fork, remove };
  return site;
}
