import type { Command } from 'commander';
import { oneLine } from '../report/text.js';
import { print } from './common.js';
import { type VerifyFlags, verifyOptions, withVerifyFlags } from './verify.js';

export function register(program: Command): void {
  withVerifyFlags(
    program
      .command('witness')
      .description('show one finding again: 1 if it is FAILED, else 2')
      .argument('<finding>', 'its id'),
  )
    .option('--fault <id>', 'inject only this required fault')
    .action(async (id: string, flags: VerifyFlags & { fault?: string }) => {
      const [{ verify }, { renderFindings }] = await Promise.all([
        import('../commands/verify/verify.js'),
        import('../report/terminal.js'),
      ]);
      const report = await verify({ ...(await verifyOptions(flags)), onlyFault: flags.fault });
      const finding = report.findings.find((each) => each.id === id);
      const scene = report.scenes.find((each) => each.id === finding?.witness?.scene);
      const requests =
        scene?.requests.map(
          ({ method, url, status }) => `  ${oneLine(`${method} ${url}`)} -> ${status || 'no answer'}`,
        ) ?? [];
      const run = scene
        ? [oneLine(`${scene.title}: expected ${scene.expected}, observed ${scene.observed}.`), ...requests]
        : [];
      print(flags.json, { reproduced: !!finding, finding, scene }, () =>
        finding
          ? [renderFindings([finding]), ...run].join('\n')
          : `${oneLine(id)} did not show again. Run verify for a verdict.`,
      );
      // Only `verify` can say PASS.
      process.exitCode = finding?.verdict === 'FAILED' ? 1 : 2;
    });
}
