import { type Command, Option } from 'commander';
import type { RepairResult } from '../commands/repair/outcome.js';
import type { RepairOptions } from '../commands/repair/repair.js';
import type { RunOptions } from '../model/options.js';
import { oneLine, renderJson } from '../report/text.js';
import { shellLine } from '../support/shell.js';
import { positiveInteger, type RunFlags, runOptions, withRunFlags } from './common.js';

interface Flags extends RunFlags, Omit<RepairOptions, keyof RunOptions | 'agentTimeoutSeconds' | 'mode'> {
  agentTimeout?: number;
  requirementsMode?: RepairOptions['mode'];
}

function render({ verdict, reason, patch, handover, attempts, reportDir }: RepairResult): string {
  const next = patch
    ? `read the patch, then at the root of your repository: ${shellLine(['git', 'apply', '--allow-empty', patch])}`
    : `read ${handover}`;
  return [
    `${verdict}: ${oneLine(reason)}`,
    `  Next: ${oneLine(next)}`,
    '',
    ...attempts.map((attempt) => {
      const review = attempt.review ? ` Review: ${attempt.review.decision}.` : '';
      return `Attempt ${attempt.number}: ${attempt.verdict}. ${oneLine(attempt.reason)}${review}`;
    }),
    `Every attempt is kept in ${oneLine(reportDir)}\n`,
  ].join('\n');
}

export function register(program: Command): void {
  const command = program
    .command('repair')
    .description('let an agent propose patches, grade each, and feed the findings back')
    .requiredOption('--bundle <path>', 'the sealed incident, a folder or a .tar.gz')
    .requiredOption('--target <url>', 'the deployment to run the check on')
    .requiredOption('--agent <command>', 'a shell command that edits its working folder, with the prompt on stdin')
    .option('--reviewer <command>', 'a shell command that may send a passed patch back, or to a person')
    .option('--max-attempts <n>', 'how often the agent may try (default: 3)', positiveInteger)
    .option('--agent-timeout <seconds>', 'the time limit of each agent or reviewer run (default: 900)', positiveInteger)
    .option('--bundle-digest <digest>', 'refuse any other bundle')
    .option('--repetitions <n>', 'healthy runs on the target (default: 20)', positiveInteger)
    .addOption(
      new Option('--requirements-mode <mode>', 'which verdicts block').choices(['shadow', 'migration', 'enforce']),
    )
    .option('--report-dir <dir>', 'where every attempt is kept (default: a new temporary folder)');
  withRunFlags(command).action(async (flags: Flags) => {
    const { repair } = await import('../commands/repair/repair.js');
    const result = await repair({
      ...(await runOptions(flags)),
      bundle: flags.bundle,
      bundleDigest: flags.bundleDigest,
      target: flags.target,
      agent: flags.agent,
      reviewer: flags.reviewer,
      maxAttempts: flags.maxAttempts,
      agentTimeoutSeconds: flags.agentTimeout,
      repetitions: flags.repetitions,
      mode: flags.requirementsMode,
      reportDir: flags.reportDir,
    });
    process.exitCode = result.exitCode;
    process.stdout.write(flags.json ? renderJson(result) : render(result));
  });
}
