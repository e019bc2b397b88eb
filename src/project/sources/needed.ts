import { posix } from 'node:path';
import type { Files } from '../../model/common.js';
import { groupBy } from '../../support/collections.js';
import { fieldsOf, stringOf, tryJson } from '../../support/input.js';
import { possiblyAffected, possiblyLoaded } from '../imports/graph.js';
import { isSource } from '../imports/parse.js';
import { pathWords, placesOf } from './mentions.js';

const RUNNER = /['"](@playwright\/(test|experimental-ct-\w+)|playwright\/test|checkly(\/\w+)?)['"]/;
const RUNNER_CONFIG = /(^|\/)(playwright|checkly)[^/]*\.config\.[cm]?[jt]s$/;
/** What decides how packages are installed and resolved, wherever it lies, and the pipelines. */
const SETTINGS = /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|\.github\/workflows\/[^/]+)$/;
const USES_FILES = /['"](node:)?(fs|fs\/promises|fs-extra|path|child_process|execa|[\w-]*glob\w*)['"]/;

const isTopLevel = (file: string) => /^(\.\.\/)*[^/]+$/.test(file);

/** Each file under each of its folders, but for the project's own and those above it. */
function byFolder(files: Files): Map<string, string[]> {
  const pairs = [...files.keys()].flatMap((file) =>
    [...file.matchAll(/\//g)].map(({ index }) => ({ folder: file.slice(0, index), file })),
  );
  const folders = groupBy(
    pairs.filter(({ folder }) => !folder.endsWith('..')),
    ({ folder }) => folder,
  );
  return new Map([...folders].map(([folder, inside]) => [folder, inside.map(({ file }) => file)]));
}

/**
 * The files that a project's checks can load or read: every file that uses Playwright or Checkly and all in its folder,
 * what those import, and the files, folders and package scripts that they name. Top-level files always count.
 */
export function neededFiles(files: Files, check?: { file: string; config?: string }): Set<string> {
  const folders = byFolder(files);
  const names = new Set([...files.keys()].flatMap((file) => file.split('/')));
  const code = [...files.keys()].filter(isSource);
  const users = code.filter(
    (file) => [check?.file, check?.config].includes(file) || RUNNER.test(String(files.get(file))),
  );
  const checks = possiblyAffected(files, code, new Set(users));
  const scripts = fieldsOf(fieldsOf(tryJson(files.get('package.json'))).scripts);

  function namedBy(file: string, content: Buffer): string[] {
    const words = pathWords(file, content);
    // In most code a bare word is a label or a route, which may happen to be a folder's name too.
    const readsFolders = isSource(file) ? USES_FILES.test(String(content)) || RUNNER_CONFIG.test(file) : false;
    const paths = words
      .filter((word) => names.has(posix.basename(word)))
      .flatMap((word) =>
        placesOf(file, word).flatMap((place) => {
          if (files.has(place)) return [place];
          return readsFolders || word.indexOf('/') > 0 ? (folders.get(place) ?? []) : [];
        }),
      );
    const runsScripts = words.some((word) => /^(npm|pnpm|yarn|bun)$/.test(word));
    const said = new Set(runsScripts ? words.flatMap((word) => [`pre${word}`, word, `post${word}`]) : []);
    const called = Object.keys(scripts).filter((name) => name.split(':').every((part) => said.has(part)));
    return [...paths, ...called.map((name) => `package.json#${name}`)];
  }

  const needed = new Set([
    ...checks,
    ...checks.flatMap((file) => folders.get(posix.dirname(file)) ?? []),
    ...code.filter((file) => RUNNER_CONFIG.test(file)),
  ]);
  const followed = new Set<string>();
  while (followed.size < needed.size) {
    for (const file of possiblyLoaded(files, [...needed])) {
      needed.add(file);
      if (followed.has(file)) continue;
      followed.add(file);
      const script = /^package\.json#(.*)/.exec(file)?.[1];
      const content = script === undefined ? files.get(file) : Buffer.from(stringOf(scripts[script]));
      if (!content || SETTINGS.test(file)) continue;
      for (const named of namedBy(script === undefined ? file : 'package.json', content)) needed.add(named);
    }
  }
  return new Set([...files.keys()].filter((file) => needed.has(file) || isTopLevel(file) || SETTINGS.test(file)));
}
