import path from 'node:path';

export interface PlaywrightFolders {
  /** The project's `@playwright/test`, if it has one. */
  test?: string;
  /** The `playwright` package, which holds the test runner. */
  runner: string;
  core: string;
}

function folderOf(name: string, ...from: string[]): string | undefined {
  try {
    return path.dirname(require.resolve(`${name}/package.json`, { paths: from }));
  } catch {
    return undefined;
  }
}

/** The project's own Playwright, or ours where it has none. */
export function playwrightFolders(projectDir: string): PlaywrightFolders {
  const test = folderOf('@playwright/test', projectDir);
  const runner = folderOf('playwright', test ?? projectDir, folderOf('@playwright/test', __dirname) ?? __dirname);
  const core = runner && folderOf('playwright-core', runner);
  if (!runner || !core) throw new Error('Playwright is not installed.');
  return { test, runner, core };
}
