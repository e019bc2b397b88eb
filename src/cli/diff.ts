import type { Command } from 'commander';
import type { IntendedChange } from '../model/common.js';
import { collectChange, print } from './common.js';

interface Flags {
  project: string;
  base: string;
  intendedChange?: IntendedChange[];
  json?: boolean;
}

const SUMMARIES = {
  FAILED: 'FAILED: this change makes a check quieter.',
  UNCERTAIN: 'UNCERTAIN: this change may make a check quieter.',
  none: 'Nothing found that makes a check quieter. Only `verify-fix verify` can show that a repair holds.',
};

async function diff(flags: Flags): Promise<void> {
  const [{ before, after }, { compareSources }] = await Promise.all([
    import('../project/sources/git.js').then(({ readGitChange }) => readGitChange(flags.project, flags.base)),
    import('../lint/compare.js'),
  ]);
  const findings = compareSources(before, after, { changes: flags.intendedChange });
  const verdict =
    (['FAILED', 'UNCERTAIN'] as const).find((each) => findings.some((one) => one.verdict === each)) ?? null;
  const exitCode = verdict === null ? 0 : verdict === 'FAILED' ? 1 : 2;
  const details = flags.json ? '' : (await import('../report/terminal.js')).renderFindings(findings);
  print(flags.json, { verdict, exitCode, findings }, () => `${SUMMARIES[verdict ?? 'none']}\n\n${details}`);
  process.exitCode = exitCode;
}

export function register(program: Command): void {
  program
    .command('diff')
    .description('read a change for ways in which it silences a check, with no bundle, browser or network')
    .option('--project <dir>', 'the project, in a git checkout', '.')
    .option('--base <ref>', 'compare the work tree with where it left this revision', 'HEAD')
    .option('--intended-change <OLD=>NEW>', 'an expected value that changed on purpose (repeatable)', collectChange)
    .option('--json', 'print one JSON document')
    .action(diff);
}
