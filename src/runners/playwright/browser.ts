import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../support/errors.js';
import { playwrightFolders } from '../harness/packages.cjs';

const ON_PATH = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];
const INSTALLED = ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'];
const EXECUTABLES = /^(chrome-headless-shell|headless_shell|chrome|Chromium|Google Chrome for Testing)$/;

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The builds that the project's Playwright would download. Loading Playwright to ask it would take far longer. */
function playwrightBuilds(projectDir: string): string[] {
  const { core } = playwrightFolders(projectDir);
  const { browsers } = createRequire(import.meta.url)(path.join(core, 'browsers.json')) as {
    browsers: { name: string; revision: string }[];
  };
  const cache =
    process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), os.platform() === 'darwin' ? 'Library/Caches' : '.cache');
  const chosen = process.env.PLAYWRIGHT_BROWSERS_PATH;
  const root = chosen === '0' ? path.join(core, '.local-browsers') : chosen || path.join(cache, 'ms-playwright');
  return ['chromium-headless-shell', 'chromium'].flatMap((name) => {
    const revision = browsers.find((browser) => browser.name === name)?.revision;
    const folder = path.join(root, `${name.replaceAll('-', '_')}-${revision}`);
    if (!fs.existsSync(folder)) return [];
    return (fs.readdirSync(folder, { recursive: true }) as string[])
      .filter((file) => EXECUTABLES.test(path.basename(file)))
      .map((file) => path.join(folder, file));
  });
}

/** `VERIFY_FIX_BROWSER`, else Playwright's own Chromium, else the system's. */
export function findBrowser(projectDir: string): string {
  const chosen = process.env.VERIFY_FIX_BROWSER;
  if (chosen && !isProgram(chosen))
    throw new InputError(`No browser: VERIFY_FIX_BROWSER names ${chosen}, which is not a program.`);
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const system = ON_PATH.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = chosen || [...playwrightBuilds(projectDir), ...system, ...INSTALLED].find(isProgram);
  if (found) return found;
  throw new InputError(
    'No browser was found. Run `npx playwright install chromium` in the project, install Chromium or Chrome, or set VERIFY_FIX_BROWSER to its path.',
  );
}
