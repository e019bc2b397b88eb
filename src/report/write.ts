import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { InputError, messageOf } from '../support/errors.js';
import { makeReportFolder, REPORT_FILES } from './folder.js';
import { renderHtml } from './html/page.js';
import { renderJunit } from './junit.js';
import type { AnyReport } from './kinds.js';
import { renderMarkdown } from './markdown.js';
import { renderSarif } from './sarif.js';
import { renderJson } from './text.js';

const FORMATS: Record<(typeof REPORT_FILES)[number], (report: AnyReport, runs: object[]) => string> = {
  'runs.jsonl': (_report, runs) => runs.map((run) => `${JSON.stringify(run)}\n`).join(''),
  'report.md': renderMarkdown,
  'report.sarif': renderSarif,
  'junit.xml': renderJunit,
  'report.html': renderHtml,
  'report.json': renderJson,
};

/** Makes a folder for output other than a report's files. */
export const outputFolder = async (dir: string): Promise<void> => makeReportFolder(dir);

/** Renaming over a name replaces a link that stands there, where writing to it would follow the link. */
export async function replaceFile(file: string, content: string | Buffer): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await fs.writeFile(draft, content, { flag: 'wx' });
    await fs.rename(draft, file);
  } catch (error) {
    await fs.rm(draft, { force: true }).catch(() => {});
    throw new InputError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

/** Writes every format. `scan` sees each before any is written, and throws to refuse them all. */
export async function writeReports(
  report: AnyReport,
  dir: string,
  scan?: (name: string, content: string) => void,
  runs?: object[],
): Promise<void> {
  const names = REPORT_FILES.filter((name) => runs || name !== 'runs.jsonl');
  const files = names.map((name) => ({ name, content: FORMATS[name](report, runs ?? []) }));
  for (const { name, content } of files) scan?.(name, content);
  try {
    makeReportFolder(dir);
    for (const { name, content } of files) await replaceFile(path.join(dir, name), content);
  } catch (error) {
    throw new InputError(`${messageOf(error)}\nThe verdict was ${report.verdict}: ${report.summary.reason}`);
  }
}
