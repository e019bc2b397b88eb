import { type Command, InvalidArgumentError, Option } from 'commander';
import type { IntendedChange } from '../model/common.js';
import type { RequirementsMode } from '../model/report.js';
import type { ReviewOptions, ReviewReport, Shard } from '../model/review.js';
import { prepareReportFolder } from '../report/folder.js';
import { renderJson } from '../report/text.js';
import { InputError } from '../support/errors.js';
import {
  collect,
  collectChange,
  configOption,
  positiveInteger,
  type RunFlags,
  runOptions,
  withRunFlags,
} from './common.js';
import { withReportDir } from './report-dir.js';

type ReviewFlags = RunFlags &
  Partial<Omit<ReviewOptions, keyof RunFlags>> & {
    requirementsMode?: RequirementsMode;
    intendedChange?: IntendedChange[];
    waive?: string[];
    reason?: string;
    merge?: string[];
  };

const WITH_MERGE = ['merge', 'approve', 'requirementsMode', 'reportDir', 'json'];

function parseShard(text: string): Shard {
  const [, index, count] = /^([1-9]\d{0,3})\/([1-9]\d{0,3})$/.exec(text)?.map(Number) ?? [];
  if (!index || !count || index > count) throw new InvalidArgumentError('Write it as I/N, with I from 1 to N.');
  return { index, count };
}

async function reportOf(flags: ReviewFlags): Promise<ReviewReport> {
  const { merge, approve, requirementsMode: mode, reportDir, base, waive = [], reason = '' } = flags;
  if (merge) {
    if (Object.keys(flags).some((name) => !WITH_MERGE.includes(name)))
      throw new InputError(
        '--merge runs nothing. It takes only --approve, --requirements-mode, --report-dir and --json.',
      );
    return (await import('../commands/review/merge.js')).mergeReviews(merge, { approve, mode, reportDir });
  }
  prepareReportFolder(reportDir);
  if (base === undefined)
    throw new InputError('review needs --base REF, the branch that the change would be merged into.');
  if (waive.length > 0 !== (reason.trim() !== '')) throw new InputError('--waive and --reason go together.');
  const [{ review }, options] = await Promise.all([import('../commands/review/review.js'), runOptions(flags)]);
  const waivers = waive.map((finding) => ({ finding, reason }));
  return review({ ...flags, ...options, env: options.env, base, mode, waivers, intendedChanges: flags.intendedChange });
}

export function register(program: Command): void {
  withRunFlags(
    withReportDir(program.command('review'))
      .description('grade the tests that a pull request changes: PASS (0), FAILED (1) or UNCERTAIN (2)')
      .option('--base <ref>', 'the branch that the change would be merged into')
      .option('--head <ref>', 'grade this revision (default: the work tree, with uncommitted files)')
      .addOption(configOption())
      .option('--start <command>', "start each revision's app with this (default: Playwright's webServer)")
      .option('--url <url>', 'where the app answers after --start')
      .option('--base-target <url>', 'a deployment of the base, in place of starting it')
      .option('--target <url>', 'a deployment of the head, in place of starting it')
      .option('--repetitions <n>', 'live runs of each test that must all be green (default: 20)', positiveInteger),
  )
    .option(
      '--intended-change <OLD=>NEW>',
      "a maintainer's word that a value changed on purpose (repeatable)",
      collectChange,
    )
    .option('--approve <id>', "a maintainer's approval of the list with this id (repeatable)", collect)
    .option('--waive <finding-id>', "a maintainer's waiver of one finding (repeatable)", collect)
    .option('--reason <text>', 'why it is waived')
    .option('--shard <I/N>', 'grade one share of the tests', parseShard)
    .option('--merge <paths...>', 'join the reports of all shards, or conclude one report anew')
    .option('--seal <dir>', 'keep a bundle there for each incident found')
    .option('--bundles <dir>', 'hold each changed test to the incidents sealed there too')
    .addOption(
      new Option('--requirements-mode <mode>', 'which verdicts fail the command (default: enforce)').choices([
        'shadow',
        'migration',
        'enforce',
      ]),
    )
    .action(async (flags: ReviewFlags) => {
      const report = await reportOf(flags);
      process.stdout.write(
        flags.json ? renderJson(report) : (await import('../report/terminal.js')).renderTerminal(report),
      );
      process.exitCode = report.exitCode;
    });
}
