import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { BASELINE, CHECKSUMS, MANIFEST } from '../model/bundle-layout.js';
import { InputError, messageOf } from '../support/errors.js';

/** In the order of writing. report.json comes last, so that whoever finds it finds the others too. */
export const REPORT_FILES = [
  'runs.jsonl',
  'report.md',
  'report.sarif',
  'junit.xml',
  'report.html',
  'report.json',
] as const;

function upwards(dir: string): string[] {
  const parent = path.dirname(dir);
  return parent === dir ? [dir] : [dir, ...upwards(parent)];
}

const isBundle = (dir: string) => [MANIFEST, BASELINE, CHECKSUMS].every((name) => fs.existsSync(path.join(dir, name)));

const unwritable = (dir: string, cause: string) =>
  new InputError(`The report folder ${dir} cannot be written: ${cause}. Name another --report-dir.`);

/** Refuses a folder that cannot take a report, and changes nothing. */
export function checkReportFolder(dir: string): void {
  const full = path.resolve(dir);
  const nearest = upwards(full).find((each) => fs.existsSync(each)) ?? full;
  if (!fs.statSync(nearest).isDirectory()) throw unwritable(dir, `${path.relative('', nearest)} is a file`);
  try {
    fs.accessSync(nearest, fs.constants.W_OK | fs.constants.X_OK);
  } catch (error) {
    throw unwritable(dir, messageOf(error));
  }
  // A pull request can commit a link under the folder's name.
  if (fs.lstatSync(full, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new InputError(`The report folder ${dir} is a symbolic link. Name a real folder.`);
  if (upwards(fs.realpathSync(nearest)).some(isBundle))
    throw new InputError(
      `The report folder ${dir} is inside a bundle, and would break its fingerprint. Name another --report-dir.`,
    );
}

/** Removes an earlier run's report, so that its verdict cannot be taken for this run's. Other files stay. */
export function removeReport(dir: string): void {
  checkReportFolder(dir);
  try {
    for (const name of REPORT_FILES.toReversed()) fs.rmSync(path.join(dir, name), { force: true });
  } catch (error) {
    throw unwritable(dir, messageOf(error));
  }
}

/** Makes a folder for our output, and proves that a file can be written there. */
export function makeReportFolder(dir: string): void {
  checkReportFolder(dir);
  const probe = path.join(dir, `${randomUUID()}.tmp`);
  try {
    // Node's recursive mkdir never returns on a file system that answers ENOENT to every new name.
    for (const each of upwards(path.resolve(dir)).reverse()) if (!fs.existsSync(each)) mkdirUnlessThere(each);
    fs.writeFileSync(probe, '', { flag: 'wx' });
    fs.rmSync(probe);
  } catch (error) {
    throw unwritable(dir, messageOf(error));
  }
}

/** Another run may make the same parent at the same time. */
function mkdirUnlessThere(dir: string): void {
  try {
    fs.mkdirSync(dir);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** The first step of a command that writes a report: before any other input is read, and before any run. */
export function prepareReportFolder(dir: string | undefined): void {
  if (dir === undefined) return;
  if (dir === '') throw new InputError('--report-dir is empty. Name a folder.');
  removeReport(dir);
  makeReportFolder(dir);
}
