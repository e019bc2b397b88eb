// The project's own files that a check runs through a command line, as in `execSync('node scripts/seed.js --fresh')`.

import { posix as path } from 'node:path';
import type { Files } from '../../model/common.js';
import { importsIn, parseJson, recordAt, textOf } from './parse.js';
import { ancestors, resolverOf } from './resolve.js';

const STARTS_PROGRAMS = /['"]((node:)?child_process|execa|zx|shelljs|cross-spawn|tinyexec)['"]/;
const SCRIPT_CALL = /\b(?:npm|pnpm|yarn|bun)\s+(?:run(?:-script)?\s+|-[\w-]+\s+)*(\w[\w:.-]*)/g;

/** True where a string in this file may be a command: it starts programs itself, or imports a helper that does. */
export function runsCommands(files: Files, file: string): boolean {
  const imported = importsIn(textOf(files, file)).flatMap((each) => resolverOf(files).module(file, each) ?? []);
  return [file, ...imported].some((each) => STARTS_PROGRAMS.test(textOf(files, each)));
}

/** The text of a config without the commands of its `webServer`, which start the app and no part of a check. */
export const withoutServers = (text: string): string =>
  text.includes('webServer') ? text.replace(/\b(?:command|cwd)\s*:\s*(['"`]).*?\1/g, '') : text;

export const wordsIn = (text: string): string[] => text.split(/[^\p{L}\p{N}_.@/~+-]+/u);

interface Script {
  manifest: string;
  line: string;
}

/** The package scripts that a command calls, and those that they call in turn. */
function scriptsOf(files: Files, from: string, command: string): Script[] {
  const manifests = ancestors(from).map((folder) => path.join(folder, 'package.json'));
  const manifest = manifests.find((file) => files.has(file)) ?? '';
  const lines = new Set([command]);
  for (const line of lines) {
    for (const [, name = ''] of line.matchAll(SCRIPT_CALL)) {
      const known = recordAt(parseJson(textOf(files, manifest)), 'scripts');
      const called = [`pre${name}`, name, `post${name}`].map((each) => known[each]);
      for (const each of called) if (typeof each === 'string') lines.add(each);
    }
  }
  return [...lines].slice(1).map((line) => ({ manifest, line }));
}

/** What a command in `from` runs: the package scripts that it calls, and the files that it or they name. */
export function runBy(files: Files, from: string, command: string): { files: string[]; scripts: Script[] } {
  const scripts = scriptsOf(files, from, command);
  const words = [command, ...scripts.map(({ line }) => line)].flatMap(wordsIn);
  // What follows a variable, as in `${root}/seed.js`, starts with a slash.
  const named = words.flatMap((word) => resolverOf(files).data(from, word.replace(/^\//, '')));
  return { files: named, scripts };
}
