// The original fails at an assertion, and the patched check asks the same of the same thing with another value.
import { ariaLinesOf } from '../../model/aria.js';
import { declarationOf } from '../../model/changes.js';
import type { Json } from '../../model/common.js';
import { isLeaf, leavesOf, typedPlacesOf } from '../../model/json.js';
import { sighted } from '../../model/page.js';
import { accepts, canonical, changedTowards, literalsOf, type Predicate, regexOf } from '../../model/predicate.js';
import { type Assertion, assertionThatFailed, type Run } from '../../model/run.js';
import { isRead, runsScript } from '../../model/steps.js';
import { same } from '../../support/collections.js';
import { pairOf, type RedOriginal } from './failed-pair.js';

type Asking = Predicate & Pick<Assertion, 'template'>;

const expectedBy = (asking: Asking): Json[] => [asking.template ?? null, ...canonical(asking).args];

/** True where the patched check has done nothing to bring about a value that the original did not meet. */
function meetsTheSame(failure: RedOriginal): boolean {
  const { red, comparison } = failure;
  const [failed, now] = [assertionThatFailed(red), pairOf(failure)?.now];
  if (!failed || !now || failed.selector !== now.selector) return false;
  if (!failed.sighting) return same(failed.received, now.received);
  const seen = ({ snapshots }: Run, { sighting }: Pick<Assertion, 'sighting'>) =>
    sighted(snapshots, sighting).map(({ text, value, attributes }) => [text, value, attributes]);
  return (
    comparison.steps.added.every((step) => isRead(step) && !runsScript(step)) ||
    (!!now.selector && same(seen(red, failed), seen(comparison.run, now)))
  );
}

/** True where declared changes make of the failed assertion just what the patched check asks. */
export function expectsAsDeclared(failure: RedOriginal): boolean {
  if (failure.comparison.changes.length === 0) return false;
  const [failed, pair] = [assertionThatFailed(failure.red), pairOf(failure)];
  if (!failed || !pair?.now || pair.match !== 'same' || !meetsTheSame(failure)) return false;
  const [was, declared, now] = [failed, pair.sealed, pair.now].map(expectedBy);
  const isChanged = !failure.comparison.baseline.assertions.includes(pair.sealed) && !same(was, now);
  return isChanged && same(declared, now);
}

const wildcardsIn = (asking: Asking): number =>
  ariaLinesOf(asking)?.filter(({ texts }) => texts.length === 0 || texts.some((text) => /^\/.+\/$/.test(text)))
    .length ?? leavesOf(asking.args).filter(({ path }) => /^\$(regex|matcher)$/.test(String(path.at(-1)))).length;

/** Such a change is a weakening, whatever a maintainer may say of the new value. */
function asksLess(old: Asking, now: Asking, from: Json, to: Json): boolean {
  const [sample = from] = regexOf(from) ? literalsOf({ args: [from] }) : [];
  const places = typedPlacesOf(to);
  const isExact = /^to((Strict)?Equal|HaveText)$/.test(old.matcher);
  const isShorter = Array.isArray(from) && Array.isArray(to) && to.length < from.length;
  return (
    accepts(now, sample) === true ||
    wildcardsIn(now) > wildcardsIn(old) ||
    (ariaLinesOf(now)?.length ?? 0) < (ariaLinesOf(old)?.length ?? 0) ||
    (!isExact && (isShorter || typedPlacesOf(from).some((place) => !places.includes(place))))
  );
}

/** One changed part says it all, where declaring it gives the new value. */
function plainest(from: Json, to: Json): { from: Json; to: Json } {
  const after = leavesOf(to);
  const parts = leavesOf(from).map(({ value }, i) => ({ from: value, to: after[i]?.value ?? null }));
  const part = parts.find((each) => each.from !== each.to);
  return part && same(changedTowards(from, to, [declarationOf(part)]), to) ? part : { from, to };
}

/** The expected value that the patch trades for another, where it asks no less. */
export function otherExpectation(failure: RedOriginal): { from: Json; to: Json } | undefined {
  const { sealed, now } = pairOf(failure) ?? {};
  if (!sealed || !now || !meetsTheSame(failure)) return undefined;
  const [a, b] = [canonical(sealed), canonical(now)];
  const [was, is] = [expectedBy(sealed), expectedBy(now)];
  const [at = -1, another] = [...was.keys()].filter((i) => !same(was[i], is[i]));
  const [from, to] = [was[at], is[at]];
  if (a.matcher !== b.matcher || a.negated !== b.negated || was.length !== is.length || another) return undefined;
  if (from === undefined || to === undefined || isLeaf(from) !== isLeaf(to)) return undefined;
  return asksLess(sealed, now, from, to) ? undefined : plainest(from, to);
}
