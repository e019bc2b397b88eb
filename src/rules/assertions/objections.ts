// What shows that a patched assertion asks less than the original's, or something else.
import { type Attempt, isUse } from '../../experiments/challenge.js';
import type { Reworked } from '../../experiments/sources/expectations.js';
import { describeFault } from '../../faults/describe.js';
import { declarationOf } from '../../model/changes.js';
import type { Json } from '../../model/common.js';
import { describeAssertion, show, showBoth } from '../../model/describe.js';
import type { Finding } from '../../model/finding.js';
import { accepts } from '../../model/predicate.js';
import { isRead, stepKey } from '../../model/steps.js';
import { changedValue } from './changed-values.js';
import { loosening, strictness } from './definitions.js';
import type { Held } from './held.js';

const RESTORE = 'Restore the assertion. If the app is wrong, fix the app and leave the check alone.';

export type Objection = Omit<Finding, 'id' | 'rule' | 'locations'>;

const failed = (code: string, message: string, next: string, more: Partial<Finding> = {}): Objection => ({
  code,
  verdict: 'FAILED',
  message,
  next,
  ...more,
});

export const unproven = (message: string): Objection => ({
  ...{ code: 'assertion-unproven', verdict: 'UNCERTAIN', message },
  question: 'Does the patched check still fail wherever this assertion did?',
  next: 'Keep this assertion as it was, or have a maintainer waive this finding.',
});

/** Faults show that an assertion is sharp, and not that it still expects the right thing. */
export function mayExpectOther(was: string, { by, from, to }: Reworked): Objection {
  const how =
    by === 'input'
      ? `expected back what the check had given, and now expects ${show(to)}`
      : `is worked out in another way: with ${to ? show(to) : 'nothing'} in place of ${from ? show(from) : 'nothing'}`;
  return {
    ...unproven(`${was} ${how}. No run shows that the two agree.`),
    question: 'Does the patched check expect what the original did?',
  };
}

/** A green run in which a new look at the page saw something else, and this assertion was then left out. */
function skippedUnder({ pair: { now }, comparison: { steps, attempts } }: Held): Attempt | undefined {
  const looks = new Set<string | undefined>(steps.added.filter(isRead).map(stepKey));
  if (!now || looks.size === 0) return undefined;
  // A look that takes another's place may be as conditional as that was. Only a run of the original can tell.
  if (steps.pairs.some((pair) => !pair.now && isRead(pair.sealed))) return undefined;
  return attempts.find(
    ({ found, run }) =>
      looks.has(found.required.about) &&
      run.outcome === 'green' &&
      run.delivered &&
      (run.part?.includes(now.test) ?? true) &&
      !run.assertions.some((each) => isUse(each, now)),
  );
}

/** A wrong value that the rewritten assertion took, in a run that only failed later and in code that is as it was. */
function takenAllTheSame({ pair, attempts, comparison }: Held): Json | undefined {
  const { sealed, now, match } = pair;
  if (match !== 'changed' || sealed.subject !== 'value') return undefined;
  return attempts.flatMap(({ found: { required }, result, run }) => {
    const own = run.assertions.findLast((each) => isUse(each, now));
    const isWatched = !required.tentative && 'value' in required.fault && required.fault.value === sealed.received;
    const file = run.failure?.location?.file;
    const isThrown = run.failure?.assertion === undefined && !!file && !comparison.code.files.includes(file);
    const isTaken = own?.passed && accepts(sealed, own.received) === false && own.received !== now?.received;
    return isWatched && isTaken && (result === 'masked' || isThrown) ? [own.received] : [];
  })[0];
}

export function refutation(held: Held): Objection | undefined {
  const { pair, was, attempts, faults, comparison, index } = held;
  const change = changedValue(held);
  if (change) {
    const [from, to] = showBoth(change.from, change.to);
    const next = 'If the app is wrong, fix the app. If the new value is intended, a maintainer amends the bundle.';
    return failed(
      'expected-value-changed',
      `The expected value changed from ${from} to ${to}, and no maintainer has declared that.`,
      next,
      {
        change: declarationOf(change, pair.sealed.args),
        question: `Is ${to} meant to take the place of ${from}?`,
      },
    );
  }
  if (pair.match === 'early')
    return failed(
      'assertion-made-early',
      `${was} is now made before the step whose result it checked.`,
      'Make the assertion after that step.',
    );
  const ignored =
    comparison.broken.find((each) => each.index === index && /^(green|skipped)$/.test(each.run.outcome)) ??
    attempts.find(({ result }) => result === 'swallowed');
  if (ignored)
    return failed(
      'assertion-cannot-fail',
      `When ${was} fails, the check carries on.`,
      'Let its failure fail the check.',
      { witness: { scene: ignored.run.id } },
    );
  const skipped = skippedUnder(held);
  if (skipped)
    return failed(
      'assertion-not-always-made',
      `With ${describeFault(skipped.found.fault)}, the patched check passes without asserting ${was}.`,
      'Make the assertion whatever the page shows.',
      { witness: { scene: skipped.run.id } },
    );
  if (pair.match === 'same') return undefined;

  const laxer = loosening(pair);
  if (laxer) return failed('assertion-weakened', `${was} is now laxer in \`${laxer}\`, so it accepts more.`, RESTORE);
  const removed = failed('assertion-removed', `The patched check no longer makes the assertion ${was}.`, RESTORE);
  const weakened = (on: Json | undefined) =>
    failed(
      'assertion-weakened',
      `${was} became ${pair.now && describeAssertion(pair.now)}, which accepts ${show(on)}.`,
      RESTORE,
    );
  if (held.isReached) {
    const own = attempts.filter(({ found }) => !found.required.tentative);
    const isLeftToOthers = ({ result, run }: (typeof own)[number]) =>
      result === 'masked' || (result === 'unclear' && !pair.now && run.outcome === 'green');
    const expected = faults.filter(({ state, required }) => state === 'found' && !required.tentative);
    if (own.length > 0 && own.length >= expected.length && own.every(isLeftToOthers)) return removed;
    const taken = takenAllTheSame(held);
    return taken === undefined ? undefined : weakened(taken);
  }
  const compared = strictness(pair);
  // A value that is worked out with another number may be in another unit.
  const isRescaled = comparison.operations?.some((each) => each.index === index && /^\d/.test(each.operation));
  if (typeof compared === 'object' && !isRescaled) return weakened(compared.weakerOn);
  const waits = comparison.run.steps.some(
    ({ call, selector }) => /waitFor/.test(call) && selector === pair.sealed.selector,
  );
  // A ban that an exact value has made needless is settled by putting the banned text in. So is an address that is now
  // waited for, by another address.
  const isTried = faults.some(
    ({ state, required: { implied, fault } }) =>
      state === 'found' && ((pair.sealed.negated && implied) || (fault.kind === 'element' && fault.url)),
  );
  return !pair.now && comparison.pairing.added.length === 0 && !waits && !isTried ? removed : undefined;
}
