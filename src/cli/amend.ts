import type { Command } from 'commander';
import type { IntendedChange } from '../model/common.js';
import type { Waiver } from '../model/incident.js';
import { InputError } from '../support/errors.js';
import { collect, collectChange, print } from './common.js';

interface Flags {
  out: string;
  bundleDigest?: string;
  intendedChange?: IntendedChange[];
  moved?: IntendedChange[];
  waive?: string[];
  reason?: string[];
  force?: boolean;
  json?: boolean;
}

function waiversOf({ waive = [], reason = [] }: Flags): Waiver[] {
  if (waive.length === 0 && reason.length > 0)
    throw new InputError('--reason belongs to a --waive, and there is none.');
  const isPaired = reason.length === 1 || reason.length === waive.length;
  if (!isPaired || [...waive, ...reason].some((text) => text.trim() === '')) {
    throw new InputError("--waive needs a finding's id and a --reason: one for all waivers, or one for each.");
  }
  return waive.map((finding, index) => ({ finding: finding.trim(), reason: reason[index] ?? reason[0] ?? '' }));
}

export function register(program: Command): void {
  program
    .command('amend')
    .description("seal a copy of a bundle with a maintainer's intended change, move or waiver")
    .argument('<bundle>', "the bundle's folder or archive")
    .requiredOption('--out <path>', 'the folder to write, with <path>.tar.gz beside it')
    .option('--intended-change <OLD=>NEW>', 'an expected value that changed on purpose (repeatable)', collectChange)
    .option('--moved <OLD=>NEW>', 'where a route, field or element went, as a report asks (repeatable)', collectChange)
    .option('--waive <finding-id>', 'a finding that shall not block (repeatable)', collect)
    .option('--reason <text>', 'why it is waived: once for all, or once for each', collect)
    .option('--bundle-digest <digest>', 'refuse a bundle that has another digest')
    .option('--force', 'replace a bundle at --out')
    .option('--json', 'print one JSON document')
    .action(async (bundle: string, flags: Flags) => {
      const { amendBundle } = await import('../bundle/amend.js');
      const { out, bundleDigest, force, intendedChange: intendedChanges } = flags;
      const result = await amendBundle({
        bundle,
        bundleDigest,
        out,
        force,
        intendedChanges,
        moves: flags.moved,
        waivers: waiversOf(flags),
      });
      print(flags.json, result, () =>
        [
          `Sealed ${result.bundle} and ${result.archive}`,
          `Digest  ${result.digest}`,
          `Amends  ${result.parent}`,
          'Pin the new digest wherever the old one is pinned.',
        ].join('\n'),
      );
    });
}
