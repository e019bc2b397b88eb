import fs from 'node:fs';
import path from 'node:path';

/** The first ten characters of a secret that a text holds in a row, in any letter case. */
export function leakIn(text, secret) {
  const [haystack, needle] = [text.toLowerCase(), secret.toLowerCase()];
  const runs = Array.from({ length: needle.length - 9 }, (_, start) => needle.slice(start, start + 10));
  const run = runs.find((each) => haystack.includes(each));
  return run && `${run} in: ${haystack.slice(Math.max(0, haystack.indexOf(run) - 60), haystack.indexOf(run) + 60)}`;
}

/** All that the files below a folder hold. */
export const textBelow = (dir) =>
  fs
    .readdirSync(dir, { recursive: true })
    .map((name) => path.join(dir, name))
    .filter((file) => fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file, 'utf8'))
    .join('\n');
