// Runs the project's own Playwright with no tests, so that `webServer` means here just what it means there.
// This file is the program, and also the global setup that holds the servers up.

import path from 'node:path';

interface Server {
  url?: string;
  port?: number;
  [setting: string]: unknown;
}

interface Config {
  webServer?: Server | Server[];
  use?: { baseURL?: string };
  projects?: { name?: string; use?: { baseURL?: string } }[];
}

const SHARED = Symbol.for('verify-fix.app');

interface Shared {
  adapt(user: Config): object;
  announce?(): void;
}

function serve([config = '', folder = '', given = 'null']: string[]): void {
  const shared: Shared = {
    adapt(user) {
      const own: Server | null = JSON.parse(given);
      const servers = own ? [own] : [user.webServer ?? []].flat();
      if (servers.length === 0) process.send?.({ addresses: { servers: [], baseURLs: {} } });
      const urls = servers.flatMap(({ url, port }) => url ?? (port ? `http://localhost:${port}` : []));
      const baseURLs = (user.projects ?? [{}]).map(({ name = '', use }) => [name, use?.baseURL ?? user.use?.baseURL]);
      shared.announce = () =>
        process.send?.({ isUp: true, addresses: { servers: urls, baseURLs: Object.fromEntries(baseURLs) } });
      return {
        webServer: servers.map((each) => ({ ...each, reuseExistingServer: false, stdout: 'pipe', stderr: 'pipe' })),
        globalSetup: __filename,
        testDir: folder,
        outputDir: path.join(folder, 'output'),
        reporter: 'list',
        captureGitInfo: { commit: false, diff: false },
        build: { external: [__filename] },
      };
    },
  };
  Reflect.set(globalThis, SHARED, shared);
  const near = (name: string, from: string) => path.dirname(require.resolve(`${name}/package.json`, { paths: [from] }));
  const cli = path.join(near('playwright', near('@playwright/test', process.cwd())), 'cli.js');
  process.argv = [process.execPath, cli, 'test', '--config', config, '--pass-with-no-tests'];
  require(cli);
}

/** Playwright stops the servers, each in the way that it asks for, once this returns. */
function hold(): Promise<unknown> {
  (Reflect.get(globalThis, SHARED) as Shared).announce?.();
  return new Promise((resolve) => process.once('message', resolve).once('disconnect', resolve));
}

export = hold;

if (require.main === module && !Reflect.has(globalThis, SHARED)) serve(process.argv.slice(2));
