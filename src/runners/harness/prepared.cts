// Signing in once: what one run's setup wrote is given to later runs, which then skip the setup.
import fs from 'node:fs';
import path from 'node:path';
import type { Prepared } from '../../model/run.js';
import { overlayOf } from './overlay.cjs';

/** The files travel with each run's job. A setup that writes more than this is run every time. */
const MAX_BYTES = 5_000_000;

export function writtenFiles(folder: string): Prepared['files'] | undefined {
  const root = overlayOf(folder);
  const names = fs.existsSync(root) ? fs.readdirSync(root, { recursive: true, encoding: 'utf8' }) : [];
  const files = names
    .map((name) => ({ name, stats: fs.lstatSync(path.join(root, name)) }))
    .filter(({ stats }) => stats.isFile());
  if (files.reduce((bytes, { stats }) => bytes + stats.size, 0) > MAX_BYTES) return undefined;
  return Object.fromEntries(files.map(({ name }) => [name, fs.readFileSync(path.join(root, name), 'latin1')]));
}

export function restoreFiles(folder: string, files: Prepared['files']): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(overlayOf(folder), name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content, 'latin1');
  }
}
