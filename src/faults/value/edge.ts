// A bound on a value that the check works out, such as a sum, a rate or an age. Its number says nothing without its unit.

import { boundKey } from '../../model/claims.js';
import type { Json } from '../../model/common.js';
import { asksTheSame, type Pair } from '../../model/comparison.js';
import { boundOf, isWider, siteKey } from '../../model/predicate.js';
import { assertionThatFailed, type Run } from '../../model/run.js';
import { distinct } from '../../support/collections.js';
import { caughtBy, type Found, type Ground, type Relocated, tentative } from '../ground.js';
import { type ValueFault, wrongValue } from './fault.js';
import { relocateValue } from './relocate.js';

/** How much of the way to the patched bound is gone. The rest leaves room for an age to grow. */
const NEARLY = 0.95;
const DAY_LENGTH = 'YYYY-MM-DD'.length;

export const isDate = (value: Json | undefined): boolean => typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value);

function amountOf(value: Json | undefined): number {
  if (isDate(value)) return Date.parse(String(value));
  return typeof value === 'number' || (typeof value === 'string' && value !== '') ? Number(value) : Number.NaN;
}

/** An amount, written as the healthy value is. */
function written(amount: number, healthy: Json): Json {
  if (isDate(healthy)) return new Date(amount).toISOString();
  const from = Number(healthy);
  const whole = from + Math.trunc(amount - from);
  const rounded = Number.isInteger(from) && whole !== from ? whole : Number(amount.toPrecision(6));
  return typeof healthy === 'string' ? String(rounded) : rounded;
}

/**
 * The healthy run and one that a far miss has failed show how the asserted value follows the field. This gives the
 * fault that the patched bound only just lets through, which the original must let through too.
 */
export function atTheEdge({ required }: Found, fault: ValueFault, { sealed, now }: Pair, run: Run): Found | undefined {
  const [before, after] = [boundOf(sealed), now && boundOf(now)];
  const failed = assertionThatFailed(run);
  const { fault: old } = required;
  if (!before || !after || !now || !failed || siteKey(failed) !== siteKey(now) || old.kind !== 'value')
    return undefined;
  const [x0, x1] = [amountOf(fault.value), amountOf(wrongValue(fault))];
  const [y0, y1] = [amountOf(now.received), amountOf(failed.received)];
  const hasGivenWay = !sealed.volatile && isWider(sealed, now);
  // A field that is asserted as it stands has its own faults at the sealed bound.
  if (x0 === y0 && x1 === y1 && !hasGivenWay) return undefined;
  const from = hasGivenWay ? before.limit : y0;
  const amount = x0 + ((from + (after.limit - from) * NEARLY - y0) * (x1 - x0)) / (y1 - y0);
  if (!Number.isFinite(amount) || (amount - x0) * (amount - x1) >= 0) return undefined;
  // The field may have another unit on the target too.
  const unit = fault.volatile || x0 === 0 ? 1 : amountOf(old.value) / x0;
  return {
    state: 'found',
    fault: { ...fault, once: undefined, to: written(amount, fault.value) },
    required: {
      ...{ ...required, tentative: true, about: boundKey(required.assertion) },
      fault: { ...old, once: undefined, to: written(amount * unit, old.value) },
    },
  };
}

/** A bound on a date's time stamp may be rewritten with dates alone. Each date that it watches gets the nearest that it refuses. */
export const datesAtTheBound = (ground: Ground): Relocated[] =>
  distinct(
    ground.baseline.faults.flatMap(({ fault, assertion = -1 }) => {
      const pair = ground.pairing.pairs[assertion];
      const refused = pair && !asksTheSame(pair) ? boundOf(pair.sealed)?.refused : undefined;
      if (!pair || fault.kind !== 'value' || !isDate(fault.value) || !refused || !/^\d{13}$/.test(String(refused)))
        return [];
      const to = new Date(refused)
        .toISOString()
        .slice(0, String(fault.value).length > DAY_LENGTH ? undefined : DAY_LENGTH);
      const dated: ValueFault = { ...fault, nudge: 'next', to, once: undefined };
      return [relocateValue(tentative(dated, caughtBy(pair.sealed, assertion)).required, dated, ground)];
    }),
    ({ required }) => required.id,
  ).filter(({ state }) => state === 'found');
