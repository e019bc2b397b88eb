// What the kinds share in making faults for the claims that a patch takes out of an expected list or object.
import { type Claim, claimKey, claimsOf, lostClaims } from '../model/claims.js';
import type { Json } from '../model/common.js';
import type { Nudge, RequiredFault } from '../model/fault.js';
import type { SealedAssertion } from '../model/incident.js';
import { accepts, type Predicate, pinned } from '../model/predicate.js';
import { distinct } from '../support/collections.js';
import { caughtBy, type Ground } from './ground.js';
import { nudge } from './nudge.js';
import { nudged, wordsIn } from './variants.js';

export interface LostClaim {
  /** As it was sealed, without a maintainer's changes. */
  claim: Claim;
  position: number;
  /** What the patch asks in the place of its assertion. */
  successors: Predicate[];
  required: Partial<RequiredFault>;
}

export function lostClaimsIn({ baseline, pairing }: Ground): { assertion: SealedAssertion; lost: LostClaim[] }[] {
  return pairing.pairs.flatMap((pair, index) => {
    const [assertion, positions] = [baseline.assertions[index], lostClaims(pair)];
    if (!assertion || positions.length === 0) return [];
    const successors = [pair.now ?? [], pairing.added].flat().flatMap((each) => [each, ...claimsOf(each)]);
    const caught = caughtBy(pair.sealed, index);
    const lost = claimsOf(assertion).flatMap((claim, position) =>
      positions.includes(position)
        ? { claim, position, successors, required: { ...caught, about: claimKey(index, position) } }
        : [],
    );
    return { assertion, lost };
  });
}

/**
 * Wrong values that a claim refuses. The first shows whether the patched check still looks there.
 * The others are left out where a new assertion on the healthy value refuses them by its definition.
 */
export function missesOf({ claim, successors }: LostClaim, healthy: Json): { nudge: Nudge; part?: string; to: Json }[] {
  const text = typeof healthy === 'string' ? healthy : '';
  if (claim.matcher === 'toBeOfType') return [{ nudge: 'retype', to: nudge(healthy, 'retype') ?? null }];
  const pin = pinned(text, claim.args[0]);
  const misses = [
    ...(['next', 'previous', 'prefix', 'suffix', 'case', 'scramble'] as const).map((how) => ({ how, part: pin })),
    ...wordsIn(pin ?? text).map((part) => ({ how: 'next' as const, part })),
  ].map(({ how, part }) => ({ nudge: how, part, to: part ? nudged(text, how, part) : (nudge(healthy, how) ?? null) }));
  const watchers = successors.filter((each) => accepts(each, healthy));
  return distinct(
    misses.filter(({ to }) => accepts(claim, to) === false),
    ({ to }) => JSON.stringify(to),
  ).filter(({ to }, i) => i === 0 || !watchers.some((each) => accepts(each, to) === false));
}
