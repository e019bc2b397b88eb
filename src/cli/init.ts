import { type Command, Option } from 'commander';
import type { InitOptions } from '../commands/setup/init.js';
import { oneLine } from '../report/text.js';
import { positiveInteger, print } from './common.js';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a GitHub workflow that grades pull requests in shadow mode')
    .option('--project <dir>', 'the project (default: this folder, or the only one below it)')
    .option('--action <OWNER/REPOSITORY@REVISION>', 'verify-fix on GitHub (default: where this copy came from)')
    .option('--private', 'check that repository out with the secret VERIFY_FIX_TOKEN')
    .addOption(
      new Option('--command <name>', 'what the workflow runs (default: review, or verify for a bundle)').choices([
        'review',
        'verify',
      ]),
    )
    .option('--config <file>', "review: Playwright's config (default: the usual one, or the only one)")
    .option('--shards <n>', 'review: spread the tests over this many machines (default: 1)', positiveInteger)
    .option('--start <command>', "review: start the app with this, in place of Playwright's webServer")
    .option('--url <url>', 'review: where the app then answers')
    .option('--base-target <url>', "review: the base's deployment, with --target")
    .option('--target <url>', "the pull request's deployment; {number} and {sha} are filled in")
    .option('--bundle <path>', 'verify: the bundle, inside the repository (default: .verify-fix/incident at its root)')
    .option('--force', 'replace an existing workflow')
    .option('--json', 'print one JSON document')
    .action(async (flags: InitOptions & { json?: boolean }) => {
      const { init } = await import('../commands/setup/init.js');
      const result = await init(flags);
      print(flags.json, result, () =>
        [
          `Found a project for ${result.runners.join(' and ')} in ${oneLine(result.project)}.`,
          ...result.files.map((file) => `${result.written ? 'Wrote' : 'Kept'} ${oneLine(file)}`),
          `The workflow runs ${result.command} in shadow mode${result.action ? `, from ${result.action}` : ''}.`,
          ...(result.action && !flags.private
            ? ['If that repository is private, repeat this with --force --private.']
            : []),
          '',
          'Next:',
          ...result.next.map((step, index) => `  ${index + 1}. ${oneLine(step)}`),
        ].join('\n'),
      );
    });
}
