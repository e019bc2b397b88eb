import path from 'node:path';
import type { Files } from '../../model/common.js';
import { InputError } from '../../support/errors.js';
import { levelsUp, pathProblem } from '../sources/paths.js';
import type { FilePatch } from './parse.js';

const tidy = (name: string) => name.replace(/^(\.\/)+/, '');

/** The names under which a file's patch may find it, best first. `diff -u` has no renames, only two names. */
function namesOf(file: FilePatch): string[] {
  const names = file.isGit ? [file.from] : [file.to, file.from];
  return names.flatMap((name) => (name === null ? [] : [tidy(name)]));
}

/** Drops the `a/` and `b/` of a patch that has no `diff --git` line. */
function withoutSides(file: FilePatch, sources: Files): FilePatch {
  const { from, to } = file;
  const hasSides = (from?.startsWith('a/') ?? true) && (to?.startsWith('b/') ?? true);
  if (file.isGit || !hasSides || (to === null && sources.has(from ?? ''))) return file;
  return { ...file, from: from?.slice(2) ?? null, to: to?.slice(2) ?? null };
}

/** The folder that the patch's paths put before the project's: the one under which most of its files are found. */
function commonPrefix(files: FilePatch[], sources: Files): string {
  const votes = new Map<string, number>();
  for (const file of files.filter(({ from }) => from !== null)) {
    for (const name of namesOf(file).filter((each) => each.length < 4096)) {
      const cuts = [0, ...[...name.matchAll(/\//g)].map(({ index }) => index + 1)];
      const prefixes = cuts.filter((cut) => sources.has(name.slice(cut))).map((cut) => name.slice(0, cut));
      for (const prefix of prefixes) votes.set(prefix, (votes.get(prefix) ?? 0) + 1);
      if (prefixes.length > 0) break;
    }
  }
  return [...votes].sort(([a, forA], [b, forB]) => forB - forA || a.length - b.length)[0]?.[0] ?? '';
}

/** Gives each file's patch its paths from the project folder. */
export function withProjectPaths(parsed: FilePatch[], sources: Files): FilePatch[] {
  const files = parsed.map((file) => withoutSides(file, sources));
  const prefix = commonPrefix(files, sources);
  const outside = [...sources.keys()].filter((file) => file.startsWith('../'));

  function find(name: string): string {
    if (name.startsWith(prefix)) {
      const inside = name.slice(prefix.length);
      const isKnown = prefix !== '' || sources.has(inside);
      return isKnown ? inside : (outside.find((file) => file.slice(3 * levelsUp(file)) === name) ?? inside);
    }
    return pathProblem(name) || levelsUp(name) > 0 ? name : path.posix.relative(`/${prefix}`, `/${name}`);
  }

  function checked(written: string | null, isNew: boolean): string | null {
    if (written === null) return null;
    const name = tidy(written);
    const file = isNew && prefix === '' ? name : find(name);
    const climbs = name.split('/').includes('..') && !(sources.has(file) && !/(^|\/)\.\.\//.test(prefix));
    const inPrefix = /(?:^|\/)(node_modules|\.git)\//.exec(name)?.[1];
    const problem = climbs ? 'leads out of the project' : inPrefix ? `is inside ${inPrefix}` : pathProblem(file);
    if (problem) throw new InputError(`The patch names ${JSON.stringify(written)}, which ${problem}.`);
    return file;
  }

  return files.map((file) => {
    if (file.isGit || file.from === null || file.to === null) {
      const to = file.to === file.from ? checked(file.to, false) : checked(file.to, true);
      // `diff -ruN old new` names a deleted file under the other of its two folders.
      const isOtherSide = !file.isGit && file.from !== null && prefix !== '' && !tidy(file.from).startsWith(prefix);
      const moved = isOtherSide ? file.from?.replace(/^[^/]*/, prefix.split('/')[0] ?? '') : undefined;
      return { ...file, from: checked(moved && sources.has(find(moved)) ? moved : file.from, false), to };
    }
    const name = checked(namesOf(file).find((each) => sources.has(find(each))) ?? file.to, false);
    return { ...file, from: name, to: name };
  });
}
