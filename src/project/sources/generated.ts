// SvelteKit and Nuxt write the tsconfig that the project's own extends, and git ignores it. It holds the tests' aliases.
import { posix } from 'node:path';
import type { Files } from '../../model/common.js';
import type { WorkTree } from './tree.js';

const TSCONFIG = /(^|\/)[jt]sconfig[^/]*\.json$/;

/** The other tsconfig files that one names by a relative path. */
const namedIn = (file: string, content: Buffer): string[] =>
  [...String(content).matchAll(/"(\.\.?\/[^"]+?)(?:\.json)?"/g)]
    .map(([, stem]) => posix.join(posix.dirname(file), `${stem}.json`))
    .filter((named) => TSCONFIG.test(named));

/** Adds those that git does not list as they are on disk, so that every revision gets the same, as with packages. */
export function withGeneratedConfigs(files: Files, prefix: string, disk: WorkTree): Files {
  const all = new Map(files);
  for (const [file, content] of all) {
    for (const named of TSCONFIG.test(file) ? namedIn(file, content) : []) {
      const place = posix.join(prefix, named);
      const isIgnored = !all.has(named) && !disk.paths.has(place) && !/^\.\.\/|(^|\/)node_modules\//.test(place);
      const entry = isIgnored ? disk.readOne(place) : undefined;
      if (entry && !entry.isLink) all.set(named, entry.bytes);
    }
  }
  return all;
}

/** A line for a message about an import that was not found. Empty where no tsconfig is missing. */
export function missingConfigNote(files: Files): string {
  const [missing] = [...files]
    .flatMap(([file, content]) => (TSCONFIG.test(file) ? namedIn(file, content) : []))
    .filter((named) => !files.has(named) && !named.includes('node_modules/'));
  return missing
    ? ` The project's tsconfig names ${missing}, which is not there. Have its framework generate it first.`
    : '';
}
