// What shows that a patched assertion is as strict as the original's, and which parts of it nothing shows.
import { type Attempt, isUse } from '../../experiments/challenge.js';
import { describeFault } from '../../faults/describe.js';
import { lineKey } from '../../faults/element/aria-lines.js';
import { findElement } from '../../faults/find/elements.js';
import { ariaLinesOf, lostLines } from '../../model/aria.js';
import { boundKey, type Claim, claimKey, claimsOf, lostClaims } from '../../model/claims.js';
import { asksTheSame, isWithin, type Pair } from '../../model/comparison.js';
import { describeBoth, show } from '../../model/describe.js';
import { expectsMadeValue } from '../../model/incident.js';
import { valueAt } from '../../model/json.js';
import type { Proof } from '../../model/obligation.js';
import { isOn, sighted } from '../../model/page.js';
import { boundOf, isTextMatcher, isWider, predicateKey, siteKey } from '../../model/predicate.js';
import { same } from '../../support/collections.js';
import { catches, experiment } from '../ledger.js';
import { strictness } from './definitions.js';
import { type Held, losesAnswer } from './held.js';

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

/** A field of a script's result that the patch works out anew, and that no fault was seen to change. */
function untriedField({ index, pair: { now }, attempts, comparison }: Held): string | undefined {
  const results = attempts.flatMap(({ run }) => run.assertions.filter((each) => isUse(each, now)));
  const isChanged = (name: string) =>
    results.some(({ received }) => !same(valueAt(received, [name]), valueAt(now?.received, [name])));
  return comparison.scriptFields?.find((each) => each.index === index && !isChanged(each.name))?.name;
}

/** A bound, a line of a snapshot, or a claim of a list or an object that has given way needs a fault of its own. */
export function unprovenPart(held: Held): string | undefined {
  const { pair, index, attempts, faults } = held;
  if (readsLostScript(held)) return `The script whose result ${held.was} checks was changed`;
  const field = untriedField(held);
  if (field) return `The script that gives \`${field}\` to ${held.was} was changed`;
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
export function unconfirmedMiss({ pair, was, attempts }: Held): string | undefined {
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

export function proofOf(held: Held): Proof[] {
  const { pair, attempts, comparison, index } = held;
  const { sealed, now, match } = pair;
  const caught = catches(attempts);
  if (held.ownAttempts.some(({ found, result }) => held.tells(found) && (result === 'caught' || result === 'masked')))
    return caught;
  const [before, after] = describeBoth(sealed, now ?? sealed);
  const moved = held.isReached ? [] : catchesOfSameMove(held);
  const isAsStrict =
    comparison.restated?.includes(index) ||
    (!held.isReached && (strictness(pair) === 'stricter' || isNowOnThePage(held) || hasSameElements(held)));
  if (match !== 'same' && !isLikeStandIn(held) && moved.length === 0 && !isAsStrict) return [];
  const broken = comparison.broken.filter((each) => each.index === index && each.run.outcome === 'red');
  return [
    { by: 'comparison', sealed: before, now: after },
    ...caught,
    ...moved,
    ...broken.map(({ run }) => experiment('made to fail', [run])),
  ];
}
