import { parseArgs } from 'node:util';
import type { Command } from 'commander';
import { removeReport } from '../report/folder.js';
import { InputError } from '../support/errors.js';

/** Commander stops at the first wrong flag, which may come before `--report-dir`, so the words are read again. */
function removeNamedReport(): void {
  const { values } = parseArgs({ options: { 'report-dir': { type: 'string' } }, strict: false });
  const dir = values['report-dir'];
  // A dry run writes nothing, and a merge may be reading that very report.
  if (typeof dir !== 'string' || dir === '' || values['dry-run'] || values.merge) return;
  try {
    removeReport(dir);
  } catch (error) {
    // The wrong flag is the error to show.
    if (!(error instanceof InputError)) throw error;
  }
}

/** Adds `--report-dir`. Even where the flags cannot be parsed, no earlier verdict stays in that folder. */
export function withReportDir(command: Command): Command {
  return command.option('--report-dir <dir>', 'write the report there in every format').exitOverride((error) => {
    if (error.exitCode !== 0) removeNamedReport();
    throw error;
  });
}
