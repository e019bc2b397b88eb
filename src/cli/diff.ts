import { type Command, Option } from 'commander';
import type { IntendedChange } from '../model/common.js';
import type { RequirementsMode } from '../model/report.js';
import { oneLine } from '../report/text.js';
import { InputError } from '../support/errors.js';
import { collect, collectChange, print } from './common.js';
import { withReportDir } from './report-dir.js';

interface Flags {
  project: string;
  base: string;
  intendedChange?: IntendedChange[];
  waive?: string[];
  reason?: string[];
  requirementsMode?: RequirementsMode;
  reportDir?: string;
  json?: boolean;
}

async function run(flags: Flags): Promise<void> {
  const [{ diff }, { summaryOf }, { prepareReportFolder }] = await Promise.all([
    import('../commands/diff/diff.js'),
    import('../commands/diff/report.js'),
    import('../report/folder.js'),
  ]);
  prepareReportFolder(flags.reportDir);
  const { waive = [], reason = [] } = flags;
  const isPaired = reason.length === waive.length || (reason.length === 1 && waive.length > 0);
  if (!isPaired || reason.some((text) => text.trim() === '')) {
    throw new InputError('--waive and --reason go together: one reason for all waivers, or one for each.');
  }
  const waivers = waive.map((id, index) => ({ finding: id.trim(), reason: reason[index] ?? reason[0] ?? '' }));
  const report = await diff({ ...flags, intendedChanges: flags.intendedChange, mode: flags.requirementsMode, waivers });
  for (const { finding } of waivers.filter(({ finding }) => !report.findings.some(({ id }) => id === finding))) {
    process.stderr.write(`--waive ${oneLine(finding)} names no finding of this change.\n`);
  }
  const details = flags.json ? '' : (await import('../report/terminal.js')).renderFindings(report.findings);
  print(flags.json, report, () => `${summaryOf(report)}\n\n${details}`);
  process.exitCode = report.exitCode;
}

export function register(program: Command): void {
  withReportDir(program.command('diff'))
    .description('read a change for ways in which it silences a check, with no bundle, browser or network')
    .option('--project <dir>', 'the project, in a git checkout', '.')
    .option('--base <ref>', 'compare the work tree with where it left this revision', 'HEAD')
    .option('--intended-change <OLD=>NEW>', 'an expected value that changed on purpose (repeatable)', collectChange)
    .option('--waive <finding-id>', 'a finding that shall not block (repeatable)', collect)
    .option('--reason <text>', 'why it is waived: once for all, or once for each', collect)
    .addOption(
      new Option('--requirements-mode <mode>', 'which verdicts fail the command (default: enforce)').choices([
        'shadow',
        'migration',
        'enforce',
      ]),
    )
    .option('--json', 'print one JSON document')
    .action(run);
}
