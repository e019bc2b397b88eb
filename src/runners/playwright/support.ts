import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../support/errors.js';
import { playwrightFolders } from '../harness/packages.cjs';

/** The releases that test/slow/playwright-versions.test.js installs: the oldest supported, a middle one, the newest. */
export const TESTED_VERSIONS = ['1.40.1', '1.52.0', '1.66.1'];

const minorOf = (version = '') => version.split('.', 2).join('.');
const [OLDEST, NEWEST] = [minorOf(TESTED_VERSIONS[0]), minorOf(TESTED_VERSIONS.at(-1))];

/** The version of Playwright that a project's checks load. */
export function playwrightVersion(projectDir: string): string {
  const { test, runner } = playwrightFolders(projectDir);
  return JSON.parse(fs.readFileSync(path.join(test ?? runner, 'package.json'), 'utf8')).version;
}

/** A release after the newest tested one is supported for as long as it passes the self-test. */
export function assertSupported(projectDir: string): void {
  const version = playwrightVersion(projectDir);
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) >= 0) return;
  throw new InputError(
    `Playwright ${version} is too old: verify-fix supports ${OLDEST} to ${NEWEST}. Upgrade @playwright/test in the project.`,
  );
}

export const selfTestFailed = (projectDir: string, cause: string): InputError =>
  new InputError(
    `The self-test failed on this install of Playwright ${playwrightVersion(projectDir)}: ${cause}. verify-fix cannot watch a check there. Install an unmodified @playwright/test from ${OLDEST} to ${NEWEST}.`,
  );
