import type { IntendedChange } from '../model/common.js';
import type { Waiver } from '../model/incident.js';
import { InputError } from '../support/errors.js';
import { openBundle } from './open.js';
import { type WrittenBundle, writeBundle } from './write.js';

export interface AmendOptions {
  bundle: string;
  bundleDigest?: string;
  out: string;
  intendedChanges?: IntendedChange[];
  moves?: IntendedChange[];
  waivers?: Waiver[];
  force?: boolean;
}

/** A later word on the same thing takes the place of an earlier one. */
const merged = <T>(items: T[], keyOf: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

/** Seals a copy of a bundle that carries a maintainer's decisions, and names the original as its parent. */
export async function amendBundle(options: AmendOptions): Promise<WrittenBundle & { parent: string }> {
  const { intendedChanges = [], moves = [], waivers = [] } = options;
  if (intendedChanges.length + moves.length + waivers.length === 0) {
    throw new InputError(
      "There is nothing to amend. Give --intended-change 'OLD=>NEW', --moved 'OLD=>NEW', or --waive with --reason.",
    );
  }
  const same = [...intendedChanges, ...moves].find(({ from, to }) => from === to);
  if (same)
    throw new InputError(`The intended change of ${JSON.stringify(same.from)} has the same value on both sides.`);
  const { digest: parent, ...incident } = await openBundle(options.bundle, options.bundleDigest);
  const allMoves = merged([...(incident.manifest.moves ?? []), ...moves], ({ from }) => from);
  const manifest = {
    ...incident.manifest,
    intendedChanges: merged([...incident.manifest.intendedChanges, ...intendedChanges], ({ from }) => from),
    waivers: merged([...incident.manifest.waivers, ...waivers], ({ finding }) => finding),
    ...(allMoves.length > 0 ? { moves: allMoves } : {}),
    parent,
  };
  return { ...(await writeBundle({ ...incident, manifest }, options.out, { force: options.force })), parent };
}
