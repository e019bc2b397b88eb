import os from 'node:os';
import path from 'node:path';

/** A folder of ours in the user's cache. No sandbox shows it. */
export const cacheFolder = (name: string): string =>
  path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'verify-fix', name);
