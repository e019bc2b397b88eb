import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Report } from '../model/report.js';
import { InputError, messageOf } from '../support/errors.js';
import { renderHtml } from './html/page.js';
import { renderJunit } from './junit.js';
import { renderMarkdown } from './markdown.js';
import { renderSarif } from './sarif.js';
import { renderJson } from './text.js';

/** report.json comes last, so that whoever finds it finds the others too. */
const FORMATS: Record<string, (report: Report) => string> = {
  'report.md': renderMarkdown,
  'report.sarif': renderSarif,
  'junit.xml': renderJunit,
  'report.html': renderHtml,
  'report.json': renderJson,
};

/** Creates a folder for our output. A pull request can commit a link under its name, so a link is refused. */
export async function outputFolder(dir: string): Promise<void> {
  const found = await fs.lstat(path.resolve(dir)).catch(() => undefined);
  if (found?.isSymbolicLink()) throw new InputError(`The report folder ${dir} is a symbolic link. Name a real folder.`);
  await fs.mkdir(dir, { recursive: true }).catch((error) => {
    throw new InputError(`Cannot make the report folder ${dir}: ${messageOf(error)}`);
  });
}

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
  report: Report,
  dir: string,
  scan?: (name: string, content: string) => void,
): Promise<void> {
  const files = Object.entries(FORMATS).map(([name, render]) => ({ name, content: render(report) }));
  for (const { name, content } of files) scan?.(name, content);
  await outputFolder(dir);
  for (const { name, content } of files) await replaceFile(path.join(dir, name), content);
}
