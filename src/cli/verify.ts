import { type Command, Option } from 'commander';
import type { VerifyOptions } from '../model/options.js';
import type { RequirementsMode } from '../model/report.js';
import { prepareReportFolder } from '../report/folder.js';
import { oneLine } from '../report/text.js';
import { InputError } from '../support/errors.js';
import { duration, positiveInteger, print, type RunFlags, runOptions, withRunFlags } from './common.js';
import { withReportDir } from './report-dir.js';

export type VerifyFlags = RunFlags &
  Omit<VerifyOptions, keyof RunFlags> & { requirementsMode?: RequirementsMode; dryRun?: boolean; maxTime?: number };

/** Adds the flags that say what to grade, and against what. */
export function withVerifyFlags(command: Command): Command {
  return withRunFlags(
    command
      .requiredOption('--bundle <path>', 'the sealed incident: its folder or archive')
      .option('--bundle-digest <digest>', 'refuse any other bundle')
      .option('--patch <file>', 'a unified diff of the sealed sources, or - for standard input')
      .option('--candidate-project <dir>', 'the project in a git checkout, in place of a patch')
      .option('--base <ref>', 'the branch that the candidate would be merged into')
      .option('--candidate-revision <sha>', 'grade this revision, and not the work tree')
      .option('--target <url>', 'the deployment to run the check against')
      .option('--target-revision <sha>', 'the revision that the target runs')
      .option('--target-metadata <file>', 'a JSON description of the deployment')
      .addOption(
        new Option('--executor <name>', 'where the live runs happen (default: playwright)').choices([
          'playwright',
          'checkly',
          'hybrid',
        ]),
      )
      .option('--repetitions <n>', 'live runs that must all be green (default: 20)', positiveInteger)
      .option('--max-time <duration>', 'give up as UNCERTAIN after this long, such as 90s or 10m', duration),
  );
}

export async function verifyOptions(flags: VerifyFlags): Promise<VerifyOptions> {
  const options = await runOptions(flags);
  return { ...flags, ...options, env: options.env, mode: flags.requirementsMode, maxTimeMs: flags.maxTime };
}

async function checkInputs(flags: VerifyFlags): Promise<void> {
  const { dryRun } = await import('../commands/verify/dry-run.js');
  const problems: string[] = [];
  const options = await verifyOptions(flags).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    problems.push(error.message);
    return verifyOptions({ ...flags, env: [], envFile: undefined, targetHeader: [] });
  });
  const result = await dryRun(options, problems);
  const lines = result.problems.flatMap((problem) =>
    problem.split('\n').map((line, i) => `${i === 0 ? '  - ' : '    '}${oneLine(line)}`),
  );
  print(flags.json, result, () =>
    result.sound ? `The inputs are sound. Bundle ${result.digest}` : ['The inputs are not sound:', ...lines].join('\n'),
  );
  if (flags.json && !result.sound) process.stderr.write(`${lines.join('\n')}\n`);
  process.exitCode = result.sound ? 0 : 2;
}

export function register(program: Command): void {
  const command = program.command('verify').description('grade a candidate: PASS (0), FAILED (1) or UNCERTAIN (2)');
  withReportDir(withVerifyFlags(command))
    .addOption(
      new Option('--requirements-mode <mode>', 'which verdicts fail the command (default: enforce)').choices([
        'shadow',
        'migration',
        'enforce',
      ]),
    )
    .option('--dry-run', 'only check the inputs: no browser, no network, no report')
    .action(async (flags: VerifyFlags) => {
      if (flags.dryRun) return checkInputs(flags);
      // Reading the variables can fail too.
      prepareReportFolder(flags.reportDir);
      const [{ verify }, { renderTerminal }] = await Promise.all([
        import('../commands/verify/verify.js'),
        import('../report/terminal.js'),
      ]);
      const report = await verify(await verifyOptions(flags));
      print(flags.json, report, () => renderTerminal(report));
      process.exitCode = report.exitCode;
    });
}
