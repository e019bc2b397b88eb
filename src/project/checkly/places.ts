import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Location } from '../../model/common.js';
import type { Places } from './resources.js';

// Runs in the loader's process, whose working folder is the project.

const root = process.cwd();
const ours = path.dirname(fileURLToPath(import.meta.url));

export const inProject = (file: string): string => path.relative(root, file).split(path.sep).join('/');

/** The frames of the current call stack that are in the project, innermost first. */
export function projectStack(): Location[] {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 20;
  const text = new Error().stack ?? '';
  Error.stackTraceLimit = limit;
  return text.split('\n').flatMap((frame) => {
    const [, name, line] = /^\s+at (?:async )?(?:[^/]*? \()?((?:file:|\/|[A-Z]:\\).*):(\d+):\d+\)?$/.exec(frame) ?? [];
    if (!name) return [];
    const absolute = name.startsWith('file:') ? fileURLToPath(name) : name;
    const file = inProject(absolute);
    return absolute.startsWith(ours) || /(^|\/)node_modules\//.test(file) ? [] : [{ file, line: Number(line) }];
  });
}

const texts = new Map<string, string[]>();

function linesOf(file: string): string[] {
  let lines = texts.get(file);
  if (!lines) {
    const absolute = path.resolve(root, file);
    lines = fs.existsSync(absolute) ? fs.readFileSync(absolute, 'utf8').split('\n') : [];
    texts.set(file, lines);
  }
  return lines;
}

/**
 * Finds the line of each property in the call at `at`, or in the whole file.
 * It goes by the text, because it only tells a reader where to look: no value comes from here.
 */
export function placesFrom(at: Location, wholeFile = false): Places {
  const properties: Record<string, Location> = {};
  const lines = linesOf(at.file);
  let depth = 0;
  for (let index = at.line - 1; index < lines.length; index++) {
    const code = (lines[index] ?? '').replace(/(['"`]).*?\1/g, '').replace(/\/\/.*/, '');
    for (const [, name] of code.matchAll(/(?:^|[{,])\s*(\w+)\s*(?=[:,}]|$)/g)) {
      if (name && !Object.hasOwn(properties, name)) properties[name] = { file: at.file, line: index + 1 };
    }
    depth += code.split('(').length - code.split(')').length;
    if (depth <= 0 && !wholeFile) break;
  }
  return { at, properties };
}
