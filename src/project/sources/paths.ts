import { LIMITS } from '../../support/limits.js';

/** How many folders above the project a path starts. */
export const levelsUp = (file: string): number => (/^(\.\.\/)*/.exec(file)?.[0].length ?? 0) / 3;

/** Why a path may not name a source file, or null where it may. Leading `../` steps are allowed. */
export function pathProblem(file: string): string | null {
  if (/^([/\\]|[A-Za-z]:[/\\])/.test(file)) return 'is an absolute path';
  if (/\p{Cc}/u.test(file)) return 'holds a control character';
  if (file.split('/').length > LIMITS.pathDepth) return `is nested deeper than ${LIMITS.pathDepth} folders`;
  if (Buffer.byteLength(file) > 2048) return 'is too long for a path';
  for (const step of file.slice(3 * levelsUp(file)).split(/[/\\]/)) {
    if (step === '..') return 'leads out of its folder';
    if (step === '' || step === '.' || Buffer.byteLength(step) > 255) return 'is not a valid file name';
    if (/^(node_modules|\.git)$/i.test(step)) return `is inside ${step}`;
  }
  return null;
}

/** A path that is used both as a file and as a folder, if there is one. */
export function fileInTheWay(paths: Iterable<string>): string | undefined {
  const all = new Set(paths);
  for (const file of all) {
    for (let end = file.indexOf('/'); end >= 0; end = file.indexOf('/', end + 1)) {
      if (all.has(file.slice(0, end))) return file.slice(0, end);
    }
  }
  return undefined;
}
