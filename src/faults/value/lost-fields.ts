// Faults for the parts of a large expected value that the sealed faults leave out.
import { lastKey, leavesOf, type Node } from '../../model/json.js';
import { accepts } from '../../model/predicate.js';
import { same } from '../../support/collections.js';
import { on } from '../find/routes.js';
import { type Ground, type Relocated, tentative } from '../ground.js';
import { lostClaimsIn, missesOf } from '../lost-claims.js';
import { anchorOf } from '../sources.js';
import type { ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';

/** Each claim that the patched check no longer makes as strictly, on the answer that the assertion read. */
export function lostFields(ground: Ground): Relocated[] {
  const { baseline, traffic } = ground;
  return lostClaimsIn(ground).flatMap(({ assertion: { subject, after, received, volatile, echo }, lost }) => {
    if (subject !== 'value' || !after) return [];
    const read = new Set(leavesOf(received).map(({ value }) => value));
    const answers = on(traffic.sealed, after)
      .toReversed()
      .map((call) => ({ call, leaves: leavesOf(call.json).filter(({ value }) => read.has(value)) }));
    return lost.flatMap((each) => {
      const { claim, required } = each;
      const fits = ({ path, value }: Node) => ['', lastKey(path)].includes(claim.field) && accepts(claim, value);
      const { call, leaves = [] } = answers.find((answer) => answer.leaves.some(fits)) ?? {};
      const [leaf, ...others] = leaves.filter(fits);
      if (!call || !leaf || others.length > 0) return [];
      const field = { in: 'json', path: leaf.path } as const;
      const isSealed = baseline.faults.some(
        ({ fault, assertion }) =>
          assertion === required.assertion && fault.kind === 'value' && same(fault.field, field),
      );
      const isType = claim.matcher === 'toBeOfType';
      return (isSealed && !isType ? [] : missesOf(each, leaf.value)).map(({ nudge, part }) => {
        const fault: ValueFault = {
          ...{ kind: 'value', route: call.route, field, value: leaf.value, nudge, part },
          ...(volatile || echo || isType ? { volatile: true } : {}),
          ...anchorOf(call, traffic.sealed),
        };
        return relocateValue(tentative(fault, required).required, fault, ground);
      });
    });
  });
}
