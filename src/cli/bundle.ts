import type { Command } from 'commander';
import type { IntendedChange } from '../model/common.js';
import type { SealOptions } from '../model/options.js';
import { oneLine } from '../report/text.js';
import { counted } from '../support/text.js';
import { collectChange, configOption, print, type RunFlags, runOptions, withRunFlags } from './common.js';

type Flags = RunFlags & Omit<SealOptions, keyof RunFlags> & { intendedChange?: IntendedChange[] };

export function register(program: Command): void {
  const command = program
    .command('bundle')
    .description('seal an incident into a fingerprinted bundle')
    .requiredOption('--check <name>', 'a spec path, a Checkly logical ID, or a Checkly check ID')
    .requiredOption('--out <path>', 'write the folder PATH and the archive PATH.tar.gz')
    .option('--grep <pattern>', 'only the tests of the spec whose title matches')
    .addOption(configOption())
    .option('--target <url>', 'record the failure on this deployment')
    .option('--pass-target <url>', 'record the healthy run on this deployment')
    .option('--trace <file>', 'the failure, as a Playwright trace or a HAR file')
    .option('--pass-trace <file>', 'the healthy run, as a Playwright trace or a HAR file')
    .option('--result <id>', 'the failing Checkly result (default: the newest failure)')
    .option('--pass-result <id>', 'the passing Checkly result (default: the last pass before it)')
    .option('--intended-change <OLD=>NEW>', 'a value that changed on purpose (repeatable)', collectChange)
    .option('--force', 'replace an existing bundle');
  withRunFlags(command).action(async (flags: Flags) => {
    const [{ seal }, options] = await Promise.all([import('../commands/seal/seal.js'), runOptions(flags)]);

    const sealed = await seal({ ...flags, ...options, env: options.env, intendedChanges: flags.intendedChange });
    if (flags.json) for (const note of sealed.notes) options.progress?.(`Note: ${note}`);
    print(flags.json, sealed, () =>
      [
        ...sealed.notes.map((note) => `Note: ${oneLine(note)}`),
        `Sealed ${oneLine(flags.check)}, with ${counted(sealed.owedFaults, 'required fault')}.`,
        'verify may count others: it adds the variants that a patch calls for, and skips what a digest proves.',
        `  bundle   ${sealed.bundle}`,
        `  archive  ${sealed.archive}`,
        `  digest   ${sealed.digest}`,
      ].join('\n'),
    );
  });
}
