// What the tests of `review` share.
import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { folder } from './cli.js';
import { freePort, replaced, repository, shopFiles } from './pull-request.js';

export const SHOP = 'tests/shop.spec.ts';
export const STOCK = 'tests/stock.spec.ts';
export const ROUTES = 'app/routes.cjs';
export const SERVER = 'app/server.cjs';
export const CONFIG = 'playwright.config.ts';
export const TIDIED = { [STOCK]: ['toBe(7)', 'toEqual(7)'] };

/** `atBase` edits the repository before its first commit, and `edits` are the pull request, left uncommitted. */
export async function pullRequest(edits, atBase = () => ({})) {
  const port = await freePort();
  const files = shopFiles(port);
  for (const [file, edit] of Object.entries(atBase(port)))
    if (edit === null) delete files[file];
    else files[file] = Array.isArray(edit) ? replaced(files[file], edit) : edit;
  const repo = repository(files);
  const out = folder();
  onTestFinished(() => {
    repo.remove();
    fs.rmSync(out, { recursive: true, force: true });
  });
  repo.edit(edits);
  return { ...repo, port, out };
}

export const rows = ({ checks }) => checks.map(({ title, change, verdict }) => `${title}: ${change}, ${verdict}`);
export const blocking = ({ findings }) => findings.filter(({ verdict }) => verdict !== 'NOTE');
export const codes = (report) => blocking(report).map(({ code }) => code);
