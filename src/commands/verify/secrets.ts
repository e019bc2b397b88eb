import fs from 'node:fs';
import type { Files, Progress } from '../../model/common.js';
import type { RunOptions } from '../../model/options.js';
import { isSignInState } from '../../project/sources/exclusions.js';
import { localEnvFiles, localVariables } from '../../project/sources/read.js';
import { namedSecretsIn } from '../../secrets/finder.js';
import { Secrets } from '../../secrets/secrets.js';

/** The options that name a place or a revision. They are shown as they were given. */
const SHOWN = /^(.*target|url|project|candidateProject|check|bundle|patch|out|.*trace|.*result|.*revision|base|head)$/i;

/**
 * All that a run in the project `dir` could give away: its variables, its untracked env files and saved sign-ins,
 * the target's headers, our own key, and `more`.
 */
export async function projectSecrets(
  dir: string,
  sources: Files,
  options: RunOptions,
  more: string[] = [],
): Promise<Secrets> {
  const exists = fs.existsSync(dir);
  const env = { ...(exists ? await localVariables(dir) : {}), ...options.env };
  const places = Object.entries(options).flatMap(([name, value]) =>
    SHOWN.test(name) && typeof value === 'string' ? value : [],
  );
  // An address may carry a password or a token of its own.
  const shown = places.map((place) => place.replace(/\/\/[^/]*@/, '//').replace(/\?.*/s, ''));
  const carried = places.filter((place) => /^https?:/i.test(place)).flatMap(namedSecretsIn);
  const hidden = [
    ...Object.values(options.targetHeaders ?? {}),
    ...more,
    ...carried,
    process.env.CHECKLY_API_KEY ?? '',
  ];
  const secrets = new Secrets(env, sources, hidden.filter(Boolean), [dir, ...shown]);
  for (const [file, content] of exists ? localEnvFiles(dir) : [])
    if (isSignInState(file, content)) secrets.learnSignInState(content);
  return secrets;
}

function rethrow(error: unknown, scrub: (text: string) => string): never {
  if (error instanceof Error) {
    error.stack = scrub(error.stack ?? '');
    // A plain assignment fails on a DOMException, whose message is a getter.
    Object.defineProperty(error, 'message', { value: scrub(error.message), writable: true });
  }
  throw error;
}

/** For work that reads inputs and runs no check. Its errors lose the known secrets, and keep their ids and digests. */
export const guardedInput = <Result>(secrets: Secrets, work: Promise<Result>): Promise<Result> =>
  work.catch((error) => rethrow(error, (text) => secrets.text(text)));

/** Does work that runs checks, with options whose progress is scrubbed, and scrubs whatever it throws. */
export async function guarded<Options extends RunOptions, Result>(
  secrets: Secrets,
  options: Options,
  work: (options: Options & { progress: Progress }) => Promise<Result>,
): Promise<Result> {
  try {
    return await work({ ...options, progress: (message, count) => options.progress?.(secrets.text(message), count) });
  } catch (error) {
    return rethrow(error, (text) => secrets.message(text));
  }
}
