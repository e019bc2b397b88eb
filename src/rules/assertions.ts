// One obligation for each assertion of the original: the patched check catches what it caught.

import { type Attempt, isUse } from '../experiments/challenge.js';
import type { Comparison } from '../experiments/compare.js';
import type { Reworked } from '../experiments/expectations.js';
import { describeFault } from '../faults/describe.js';
import { lineKey } from '../faults/element/aria-lines.js';
import { findElement } from '../faults/find/elements.js';
import { ariaLinesOf, lostLines } from '../model/aria.js';
import { declarationOf } from '../model/changes.js';
import { boundKey, type Claim, claimKey, claimsOf, lostClaims } from '../model/claims.js';
import type { Json } from '../model/common.js';
import { asksTheSame, isWithin, type Pair } from '../model/comparison.js';
import { describeAssertion, describeBoth, show, showBoth } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import { expectsMadeValue } from '../model/incident.js';
import type { Proof } from '../model/obligation.js';
import { isOn, sighted } from '../model/page.js';
import { accepts, boundOf, isTextMatcher, isWider, predicateKey, siteKey } from '../model/predicate.js';
import { isRead, stepKey } from '../model/steps.js';
import { same } from '../support/collections.js';
import { changedValue } from './changed-values.js';
import { loosening, strictness } from './definitions.js';
import { Held, losesAnswer } from './held.js';
import { catches, type Entry, experiment } from './ledger.js';
import { locationsOf, subjectOf } from './names.js';
import { witnessesOf } from './witnesses.js';

const RESTORE = 'Restore the assertion. If the app is wrong, fix the app and leave the check alone.';

type Objection = Omit<Finding, 'id' | 'rule' | 'locations'>;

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
function mayExpectOther(was: string, { by, from, to }: Reworked): Objection {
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

function refutation(held: Held): Objection | undefined {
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
  // A ban that an exact value has made needless is settled by putting the banned text in.
  const isTried = pair.sealed.negated && faults.some(({ state, required }) => state === 'found' && required.implied);
  return !pair.now && comparison.pairing.added.length === 0 && !waits && !isTried ? removed : undefined;
}

/** True for an assertion that no fault reaches, and that is the first after a script which the patch has rewritten. */
function readsLostScript({ pair: { sealed }, comparison: { baseline, code }, ownAttempts }: Held): boolean {
  if (sealed.subject !== 'value' || !sealed.breakable || ownAttempts.some(({ result }) => result === 'caught'))
    return false;
  const lineOf = ({ stack }: Pick<typeof sealed, 'stack'>) => stack.at(-1)?.line ?? 0;
  const own = baseline.assertions.filter(({ test }) => test === sealed.test).map(lineOf);
  return baseline.steps
    .filter(({ test, stack }) => test === sealed.test && code.lostScripts.some((span) => isWithin(span, stack)))
    .some((step) => own.find((line) => line >= lineOf(step)) === lineOf(sealed));
}

/** What the patch newly does to a value that no fault has changed. Any assertion fails when its whole answer is lost. */
function untriedOperation({ index, ownAttempts, comparison }: Held): string | undefined {
  const isTried = ownAttempts.some(({ found, result }) => result !== 'unclear' && !losesAnswer(found.fault));
  return isTried ? undefined : comparison.operations?.find((each) => each.index === index)?.operation;
}

/** True where the patch takes a claim's value out of the sources, and no fault in that value is left to try. */
function isStruckOut(claim: Claim | undefined, { pair, faults, comparison }: Held): boolean {
  const isWatched = faults.some(({ required: { fault } }) => !/^(transport|storage)$/.test(fault.kind));
  const isMadeUp = expectsMadeValue(pair.sealed) || pair.sealed.echo;
  return !isWatched && !isMadeUp && comparison.code.words.lost.includes(String(claim?.args[0]));
}

/** A bound, a line of a snapshot, or a claim of a list or an object that has given way needs a fault of its own. */
function unprovenPart(held: Held): string | undefined {
  const { pair, index, attempts, faults } = held;
  if (readsLostScript(held)) return `The script whose result ${held.was} checks was changed`;
  const operation = untriedOperation(held);
  if (operation) return `The value that ${held.was} checks is now worked out with \`${operation}\``;
  const isShown = (about: string) =>
    attempts.some(({ found, result }) => found.required.about === about && result !== 'unclear');
  if (asksTheSame(pair)) return undefined;
  const [was, is] = [boundOf(pair.sealed), pair.now && boundOf(pair.now)];
  if (was && is && !pair.sealed.volatile && isWider(pair.sealed, pair.now) && !isShown(boundKey(index)))
    return `The bound has moved from ${was.limit} to ${is.limit}`;
  const [before = [], after = []] = [ariaLinesOf(pair.sealed), ariaLinesOf(pair.now)];
  const line = lostLines(before, after).find((each) => !isShown(lineKey(index, each)));
  if (line) return `The snapshot no longer has the line \`${line.source}\``;
  // A value that the check works out has no place of its own in which to be broken.
  const hasPlace = (about: string) =>
    pair.sealed.subject !== 'value' ||
    faults.some(({ required, state }) => required.about === about && state !== 'idle');
  const claims = claimsOf(pair.sealed);
  const needsProof = (at: number) => hasPlace(claimKey(index, at)) || isStruckOut(claims[at], held);
  const claim = claims[lostClaims(pair).find((at) => needsProof(at) && !isShown(claimKey(index, at))) ?? -1];
  return claim && `The assertion no longer asks for ${show(claim.args[0])} as it did`;
}

/** A fault that a rewritten assertion lets through stays in doubt where the original can no longer be run under it. */
function unconfirmedMiss({ pair, was, attempts }: Held): string | undefined {
  const missed = attempts.find(({ result, run }) => result === 'unclear' && run.delivered && run.outcome === 'green');
  if (!missed || asksTheSame(pair)) return undefined;
  return `${was} was changed. With ${describeFault(missed.found.fault)}, the patched check passes, and the original could not be run to compare.`;
}

/** True where an assertion trades its selector, or the start of it, for what another one trades its own for. */
function makesSameMove({ sealed, now }: Pair, other: Pair): boolean {
  const [mine, from, to] = [sealed, other.sealed, other.now].map((each) => `${each?.selector} >> `) as [
    string,
    string,
    string,
  ];
  return mine.startsWith(from) && to + mine.slice(from.length) === `${now?.selector} >> `;
}

/**
 * A fault in an element is caught by the first assertion that looks at it. A later one that asks the same as before,
 * through the same new selector, is shown right by that catch.
 */
function catchesOfSameMove({ pair, comparison }: Held): Proof[] {
  const showsMove = ({ found: { fault, required }, result }: Attempt) => {
    const other = comparison.pairing.pairs[required.assertion ?? -1];
    return result === 'caught' && 'element' in fault && other?.match === 'moved' && makesSameMove(pair, other);
  };
  return pair.match === 'moved' ? catches(comparison.attempts.filter(showsMove)).slice(0, 1) : [];
}

/** True where a text that came from outside the page, as a dialog's does, is now asked of an element that is new. */
function isNowOnThePage({ pair: { sealed, now }, comparison: { baseline, run } }: Held): boolean {
  const [element] = sighted(run.snapshots, now?.sighting);
  const asksForIt = !!now && isTextMatcher(now.matcher) && !now.negated && same(now.args, sealed.args);
  return sealed.subject === 'value' && !sealed.negated && asksForIt && !!element && !isOn(baseline.snapshots, element);
}

/** True where a new selector resolves to just the elements that the old ones are found to have become. */
function hasSameElements({ pair: { sealed, now, match }, comparison: { baseline, run, changes } }: Held): boolean {
  const [old, elements] = [sealed.sighting, sighted(run.snapshots, now?.sighting)];
  if (match !== 'moved' || !old?.elements.length || old.elements.length !== elements.length) return false;
  const moment = run.snapshots[now?.sighting?.snapshot ?? -1];
  return old.elements.every((index, i) => {
    const sighting = { ...old, elements: [index] };
    const place = findElement({ sealed: baseline.snapshots, sighting, now: moment ? [moment] : [], changes });
    return place.state === 'found' && place.element === elements[i];
  });
}

/** True for an item of a loop that has changed just as the item whose faults stand for it. */
function isLikeStandIn({ pair, comparison }: Held): boolean {
  const { sealed, now, match } = pair;
  const other = comparison.pairing.pairs[sealed.sameAs ?? -1];
  if (!now || !other?.now || siteKey(other.now) !== siteKey(now) || match !== other.match) return false;
  return asksTheSame(pair) || same([sealed, now].map(predicateKey), [other.sealed, other.now].map(predicateKey));
}

function proofOf(held: Held): Proof[] {
  const { pair, attempts, comparison, index } = held;
  const { sealed, now, match } = pair;
  const caught = catches(attempts);
  if (held.ownAttempts.some(({ found, result }) => held.tells(found) && (result === 'caught' || result === 'masked')))
    return caught;
  const [before, after] = describeBoth(sealed, now ?? sealed);
  const moved = held.isReached ? [] : catchesOfSameMove(held);
  const isAsStrict =
    !held.isReached && (strictness(pair) === 'stricter' || isNowOnThePage(held) || hasSameElements(held));
  if (match !== 'same' && !isLikeStandIn(held) && moved.length === 0 && !isAsStrict) return [];
  const broken = comparison.broken.filter((each) => each.index === index && each.run.outcome === 'red');
  return [
    { by: 'comparison', sealed: before, now: after },
    ...caught,
    ...moved,
    ...broken.map(({ run }) => experiment('made to fail', [run])),
  ];
}

export function assertionFinding(comparison: Comparison, pair: Pair, objection: Objection): Finding {
  const [sealed, now] = describeBoth(pair.sealed, pair.now ?? pair.sealed);
  const snapshots = [pair.sealed, pair.now].map((each) =>
    ariaLinesOf(each) ? (each?.template ?? each?.args[0]) : undefined,
  );
  const witness = snapshots.every(Boolean)
    ? { sealed: snapshots[0], now: snapshots[1] }
    : { sealed, now: pair.now ? now : null };
  return finding(subjectOf(comparison, pair), {
    rule: 'assertion-identity',
    locations: locationsOf(pair),
    witness,
    ...objection,
  });
}

export function assertionEntry(comparison: Comparison, index: number): Entry {
  const held = new Held(comparison, index);
  const { pair, was } = held;
  const { scope, complete, check } = comparison;
  const entry = (proof: Proof[], findings: Finding[] = []): Entry => ({
    ...{ kind: 'assertion', check: check.id, key: subjectOf(comparison, pair), subject: was, proof, findings },
    locations: pair.now?.stack.slice(0, 2) ?? [],
    formerLocations: pair.sealed.stack.slice(0, 2),
  });
  if (scope.digest && !scope.assertions.includes(index) && held.faults.length === 0 && !held.reworked)
    return entry([{ by: 'digest', digest: scope.digest }]);
  if (held.couldNeverFail)
    return entry([
      {
        by: 'comparison',
        sealed: `${was}, which could never fail the check`,
        now: pair.now ? describeAssertion(pair.now) : 'nothing',
      },
    ]);

  const objection = refutation(held) ?? (held.reworked && mayExpectOther(was, held.reworked));
  const findings = [
    ...(objection ? [assertionFinding(comparison, pair, objection)] : []),
    ...witnessesOf(comparison, ({ assertion }) => assertion === index),
  ];
  if (!complete || findings.some(({ verdict }) => verdict !== 'NOTE')) return entry([], findings);
  const miss = unconfirmedMiss(held);
  if (miss) return entry([], [...findings, assertionFinding(comparison, pair, unproven(miss))]);
  const part = unprovenPart(held);
  const proof = part ? [] : proofOf(held);
  if (proof.length > 0) return entry(proof, findings);
  const message = part
    ? `${part}, and no fault shows that the check still watches it.`
    : `${was} was changed, and no fault reaches it to show that it is as strict.`;
  return entry([], [...findings, assertionFinding(comparison, pair, unproven(message))]);
}
