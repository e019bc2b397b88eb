import type { Command } from 'commander';
import { print } from './common.js';

export function register(program: Command): void {
  program
    .command('inspect')
    .description('show what a bundle seals, and its digest')
    .argument('<bundle>', "the bundle's folder or archive")
    .option('--bundle-digest <digest>', 'refuse a bundle that has another digest')
    .option('--json', 'print one JSON document')
    .action(async (bundle: string, flags: { bundleDigest?: string; json?: boolean }) => {
      const [{ openBundle }, { summarize, summaryText }] = await Promise.all([
        import('../bundle/open.js'),
        import('../report/bundle-summary.js'),
      ]);
      const summary = summarize(await openBundle(bundle, flags.bundleDigest));
      print(flags.json, summary, () => summaryText(summary));
    });
}
