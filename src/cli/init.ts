import type { Command } from 'commander';
import type { InitOptions } from '../commands/setup/init.js';
import { oneLine } from '../report/text.js';
import { print } from './common.js';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a GitHub workflow that grades pull requests in shadow mode')
    .option('--project <dir>', 'the monitoring project (default: this folder, or the only one below it)')
    .option('--bundle <path>', 'the bundle, inside the repository (default: .verify-fix/incident at its root)')
    .option('--target <url>', "the deployment to check; {number} and {sha} are the pull request's")
    .option('--action <OWNER/REPOSITORY@REVISION>', 'your copy of verify-fix on GitHub')
    .option('--force', 'replace an existing workflow')
    .option('--json', 'print one JSON document')
    .action(async (flags: InitOptions & { json?: boolean }) => {
      const { init } = await import('../commands/setup/init.js');
      const result = await init(flags);
      print(flags.json, result, () =>
        [
          `Found a project for ${result.runners.join(' and ')} in ${oneLine(result.project)}.`,
          `${result.written ? 'Wrote' : 'Kept'} ${oneLine(result.workflow)}, in shadow mode.`,
          '',
          'Next:',
          ...result.next.map((step, index) => `  ${index + 1}. ${oneLine(step)}`),
        ].join('\n'),
      );
    });
}
