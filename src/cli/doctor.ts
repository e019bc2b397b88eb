import type { Command } from 'commander';
import { oneLine } from '../report/text.js';
import { configOption, print } from './common.js';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check Node, git, the project, the browser, isolation and our hooks into Playwright')
    .option('--project <dir>', 'the project (default: this folder, or the only one below it)')
    .addOption(configOption())
    .option('--json', 'print one JSON document')
    .action(async (flags: { project?: string; config?: string; json?: boolean }) => {
      const { doctor } = await import('../commands/setup/doctor.js');
      const checks = await doctor(flags.project, flags.config);
      const ok = checks.every((check) => check.status !== 'problem');
      process.exitCode = ok ? 0 : 3;
      print(flags.json, { ok, checks }, () =>
        checks.map(({ id, status, detail }) => `${status.padEnd(7)}  ${id.padEnd(9)}  ${oneLine(detail)}`).join('\n'),
      );
    });
}
