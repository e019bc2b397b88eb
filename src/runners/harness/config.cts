import path from 'node:path';
import type { RunnerJob } from './protocol.cjs';

export interface UserConfig {
  use?: { baseURL?: string };
  projects?: UserConfig[];
  reporter?: string | [string, unknown?][];
  build?: { external?: string[] };
  [key: string]: unknown;
}

/** The generated config file calls the function under this key with the user's config. */
export const ADAPT_KEY = 'verify-fix.config';

/** Begins the error of a survey in which one of our hooks did not fire. */
export const SILENT_HOOK = 'Silent hook: ';

/** Playwright's own reporters only print, so they are neither a way to alert nor a way to silence. */
export const BUILT_IN_REPORTER = /^(list|line|dot|json|junit|null|github|html|blob)$/;

export const reportersOf = ({ reporter = [] }: Pick<UserConfig, 'reporter'>): [string, unknown?][] =>
  (typeof reporter === 'string' ? [[reporter] as [string]] : reporter).filter(
    ([name]) => !BUILT_IN_REPORTER.test(name),
  );

const originOf = (url: string | undefined) => (url && URL.canParse(url) ? new URL(url).origin : undefined);

/** The user's config, aimed at the target, without what would only cost time or start a server. */
export function adaptConfig(user: UserConfig, target: string, folder: string, mode: RunnerJob['mode']): UserConfig {
  // Projects that watch different hosts keep their addresses: the proxy knows which one is the target.
  const origins = new Set([user, ...(user.projects ?? [])].flatMap((part) => originOf(part.use?.baseURL) ?? []));
  const adapt = (part: UserConfig): UserConfig => {
    const written = part.use?.baseURL ?? user.use?.baseURL;
    const folderPath = written && originOf(written) ? new URL(written).pathname : '/';
    const aimed =
      folderPath === '/'
        ? target + (written?.endsWith('/') && !target.endsWith('/') ? '/' : '')
        : new URL(folderPath, target).href;
    const quiet = { trace: 'off', video: 'off', screenshot: 'off', headless: true };
    return {
      ...part,
      use: { ...part.use, ...quiet, baseURL: origins.size > 1 ? written : aimed },
      outputDir: path.join(folder, 'output'),
      repeatEach: 1,
      webServer: undefined,
    };
  };
  const local = mode === 'alarm' ? reportersOf(user).filter(([name]) => /^[./]/.test(name)) : [];
  return {
    ...adapt(user),
    ...(user.projects ? { projects: user.projects.map(adapt) } : {}),
    ...(mode === 'setup' ? {} : { globalSetup: undefined, globalTeardown: undefined }),
    workers: 1,
    maxFailures: 0,
    globalTimeout: 0,
    captureGitInfo: { commit: false, diff: false },
    reporter: [[path.join(__dirname, 'reporter.cjs')], ...local],
    build: { ...user.build, external: [...(user.build?.external ?? []), `${__dirname}/**`] },
  };
}
