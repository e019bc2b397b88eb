import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Location } from '../../model/common.js';
import { playwrightFolders } from './packages.cjs';
import type { FromChild, Observations, RunSettings } from './protocol.cjs';

const MAX_FRAMES = 8;

export const projectDir = process.cwd();
export const folders = playwrightFolders(projectDir);

export const noObservations = (): Observations => ({ assertions: [], steps: [], snapshots: [], errors: [] });

/** The run that this process is serving. */
export const current: {
  /** The project's files that it has opened, and with a slash the folders that it has listed, where that is wanted. */
  opened?: Set<string>;
  settings?: RunSettings;
  seen: Observations;
  ports: Set<number>;
} = {
  seen: noObservations(),
  ports: new Set(),
};

const channel = process.send?.bind(process);
export const tell = (message: FromChild): void => void channel?.(message);

let lastActivity = 0;
export function noteActivity(): void {
  if (Date.now() - lastActivity < 50) return;
  lastActivity = Date.now();
  tell({ vf: 'activity' });
}

const ourCalls = new AsyncLocalStorage<true>();
const detached = AsyncResource.bind((work: () => unknown) => ourCalls.run(true, work));

/** Makes Playwright calls of our own, outside the step that is under way and out of the record. */
export const unobserved = <T,>(work: () => Promise<T>): Promise<T> => detached(work) as Promise<T>;
export const isOurCall = (): boolean => ourCalls.getStore() === true;

export interface TestInfo {
  titlePath: string[];
  timeout: number;
  errors: { message?: string }[];
  skip(): void;
  _projectInternal?: { expect?: { timeout?: number; toPass?: { timeout?: number } } };
}

export function testInfo(): TestInfo | undefined {
  try {
    return require.cache[path.join(folders.runner, 'test.js')]?.exports.info();
  } catch {
    return undefined;
  }
}

export const testTitle = (): string | undefined => testInfo()?.titlePath.slice(1).join(' › ');

/** A selector without the names and ids that each run makes anew. */
export const steady = (selector = ''): string =>
  selector.replace(/[\w-]+/g, (word) => (word.length > 3 && /\d/.test(word) ? '9' : word));

/** A path relative to the project, or undefined for a dependency's file or one of ours. */
export function projectFile(file: string): string | undefined {
  if (!path.isAbsolute(file) || file.includes('/node_modules/') || file.startsWith(__dirname)) return undefined;
  // Some versions of Playwright leave the mark of `reload-hook` in a step's frames.
  return path.relative(projectDir, file.replace(/\?run=\d+$/, ''));
}

export const projectFrames = (frames: { file: string; line: number }[]): Location[] =>
  frames
    .flatMap(({ file, line }) => {
      const relative = projectFile(file);
      return relative === undefined ? [] : [{ file: relative, line }];
    })
    .slice(0, MAX_FRAMES);

export function framesIn(stack: string): Location[] {
  const frames = [...stack.matchAll(/^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm)];
  return projectFrames(
    frames.map(([, file = '', line]) => ({
      file: file.startsWith('file:') ? fileURLToPath(file) : file,
      line: Number(line),
    })),
  );
}

/** The stack as V8 writes it. Playwright puts each frame through its source map, which is too slow for every timer. */
export function unmappedStack(depth: number): string {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: depth + 1, prepareStackTrace: undefined });
  const { stack = '' } = new Error();
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return stack;
}

export function callStack(): Location[] {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 41;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = limit;
  return framesIn(stack);
}
