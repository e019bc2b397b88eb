import { posix } from 'node:path';
import { withoutServers, wordsIn } from '../imports/commands.js';
import { isSource } from '../imports/parse.js';
import { ancestors } from '../imports/resolve.js';

const STRING = /'([^'\n]*)'|"([^"\n]*)"|`([^`]*)`/g;
const PATH_CALL = /\b(?:join|resolve)\(([^;()]|\(\)){1,400}\)/g;

const stringsIn = (code: string) => [...code.matchAll(STRING)].map(([, ...texts]) => texts.join(''));

/** Every piece of a file's text that could be a path. It errs on the side of too many. */
export function pathWords(file: string, content: Buffer): string[] {
  if (content.includes(0)) return [];
  const text = withoutServers(String(content));
  const joined = () => [...text.matchAll(PATH_CALL)].map(([call]) => stringsIn(call).join('/'));
  // A path with spaces is one whole string. A command holds several paths.
  const whole = isSource(file) ? [...stringsIn(text), ...joined()] : [];
  // A stray quote in a comment can hide a string, so what has a slash counts wherever it stands.
  const words = [...whole.flatMap(wordsIn), ...wordsIn(text).filter((word) => !isSource(file) || word.includes('/'))];
  return [...new Set([...whole, ...words])].filter((word) => /[\p{L}\p{N}]/u.test(word) && word.length < 300);
}

/** The paths from the project folder that a word in `file` could mean: from beside it, or from any folder above. */
export function placesOf(file: string, word: string): string[] {
  return [...new Set([...ancestors(file), '.'])].map((folder) => posix.join(folder, word).replace(/\/$/, ''));
}
