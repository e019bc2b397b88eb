import { groupBy } from '../../support/collections.js';
import { claimKey } from '../interpret/claims.js';
import type { Action, Assertion, Test } from '../interpret/model.js';
import { show, sourcesOf, type Value } from '../interpret/values.js';
import { type Change, type Draft, quoted } from './draft.js';
import { newAllowances, newlyDisabled, newlyFocused } from './marks.js';
import { featuresOf } from './pairing.js';
import { isDisabled, regression, type Standing, standingOf } from './standing.js';
import { implies } from './strength.js';
import { about, type Search, SUCCESSORS } from './successor.js';

export interface Comparison extends Change {
  tests: { before: Test[]; after: Test[] };
  pairs: ReadonlyMap<Test, Test>;
  /** True where some file of `after` could not be read to its end, and may hold what seems to be missing. */
  partial: boolean;
  touchesApp: boolean;
}

/** Waits and actions can stand in for an assertion, but are not required. Nor is a check of the test's own setup. */
const isRequired = ({ assertion: { implicit, claim }, disarmed }: Standing) =>
  !disarmed && (!implicit || (implicit === 'throw' && sourcesOf([claim.subject]).includes('app')));

const standingsOf = (test: Test) => test.assertions.map((assertion) => standingOf(assertion, test));

const momentOf = ({ claim, epoch }: Assertion) => `${claimKey(claim)}\0${epoch}`;

/** Sets aside the assertions that a test still makes as it did. Gives those that it lost, and those that are new. */
function difference(old: Test, now: Test | undefined): { lost: Standing[]; fresh: Standing[] } {
  const fresh = new Set(now ? standingsOf(now) : []);
  const byKey = groupBy([...fresh], ({ assertion }) => claimKey(assertion.claim));
  const stayed: Standing[] = [];
  const missing = new Map<string, Standing>();
  for (const each of standingsOf(old)) {
    const isTwin = (other: Standing) =>
      fresh.has(other) &&
      other.assertion.implicit === each.assertion.implicit &&
      (each.disarmed ? other.disarmed : !regression(each, other));
    const twins = byKey.get(claimKey(each.assertion.claim))?.filter(isTwin) ?? [];
    const twin = twins.find(({ assertion }) => assertion.text === each.assertion.text) ?? twins[0];
    if (twin && fresh.delete(twin)) stayed.push(each);
    else if (isRequired(each)) missing.set(momentOf(each.assertion), each);
  }
  // One that another assertion or an action at the same moment implies was never needed.
  const isImplied = (each: Standing) =>
    stayed.some(
      (other) =>
        other.assertion.epoch === each.assertion.epoch &&
        !regression(each, other) &&
        implies(other.assertion.claim, each.assertion.claim),
    );
  const counts = (each: Standing) =>
    each.assertion.implicit !== 'throw' ||
    sourcesOf([each.assertion.claim.subject, each.assertion.claim.expected]).some(
      (source) => source === 'app' || source === 'external',
    );
  return { lost: [...missing.values()].filter((each) => !isImplied(each)), fresh: [...fresh].filter(counts) };
}

function placeIn(comparison: Comparison, old: Standing, now: Test | undefined) {
  const { location } = old.assertion;
  const lines = comparison.after.get(location.file)?.toString('utf8').trimEnd().split('\n').length;
  if (now && !(lines && comparison.changed.has(location.file))) return now.location;
  return { file: location.file, line: Math.min(location.line, lines ?? location.line) };
}

/** One assertion on a list, an object or a whole region can do the job of several, if it speaks of the same thing. */
function mayCover({ assertion: { claim } }: Standing, old: Standing): boolean {
  if (claim.aspect === 'aria' || claim.aspect === 'screenshot') return claim.aspect !== old.assertion.claim.aspect;
  const { subject, expected } = old.assertion.claim;
  const isPartOf = (part: Value, whole: Value) => show(part).startsWith(`${show(whole)}.`);
  if (isPartOf(claim.subject, subject) || (isPartOf(subject, claim.subject) && claim.expected.kind === 'thing'))
    return true;
  const bare = (text = '') => text.replaceAll('"', '');
  const isFlag = /^(true|false)$/.test(show(expected));
  const telling = bare(isFlag ? show(subject).split('"').at(-2) : show(expected));
  const whole = claim.expected.kind !== 'constant' || claim.relation === 'equal' ? bare(show(claim.expected)) : '';
  return telling !== '' && telling !== whole && whole.includes(telling);
}

/** Why the loss of an assertion that has no successor is not proven, if it is not. */
function doubtAbout(comparison: Comparison, { old, near, taken }: Search, now: Test | undefined): string | undefined {
  const other = near.find(
    (each) => !each.disarmed && each.assertion.implicit !== 'action' && (!taken.has(each) || mayCover(each, old)),
  );
  if (other) return `${quoted(other.assertion.text)} may or may not do its job`;
  if (now?.partial || comparison.partial) return 'not all of the test could be followed';
  const known = new Set(old.test.actions.map(({ text }) => text));
  if (now?.actions.some(({ text, unread }) => unread && !known.has(text)))
    return 'the test now calls code that could not be read';
  const isStrict = ({ text }: Action) => !known.has(text) && text.includes('failOnStatusCode: true');
  if (/\b(ok|status)\(\)|toBeOK/.test(old.assertion.text) && now?.actions.some(isStrict))
    return 'a request now fails on an error status';
  if (old.assertion.implicit) return 'it may only have guarded the code after it';
  if (old.conditions.length > 0 || old.handlers.length > 0) return 'it did not decide every run';
  const key = claimKey(old.assertion.claim);
  return now?.assertions.some((each) => claimKey(each.claim) === key)
    ? 'the test still says the same at another point'
    : undefined;
}

function lostAssertion(comparison: Comparison, search: Search): Draft {
  const { old } = search;
  const now = comparison.pairs.get(old.test);
  const doubt = doubtAbout(comparison, search, now);
  const what = `no longer runs in ${quoted(old.test.title)}, ${doubt ? `though ${doubt}` : 'and nothing takes its place'}`;
  const location = placeIn(comparison, old, now);
  return about(old, undefined, { code: 'assertion-removed', verdict: doubt ? 'UNCERTAIN' : 'FAILED', what, location });
}

function lostTest(old: Test, isReplaced: boolean): Draft {
  return {
    code: isReplaced ? 'test-replaced' : 'test-removed',
    verdict: isReplaced ? 'UNCERTAIN' : 'FAILED',
    subject: `${old.entry} ${old.title}`,
    message: `The test ${quoted(old.title)} is gone, and ${isReplaced ? 'no new test is clearly its successor' : 'nothing takes its place'}.`,
    locations: [old.location],
    sealed: old.title,
    entries: [old.entry],
  };
}

/** Compares what each test asserts with what it, or whatever took over from it, asserts now. */
export function compareTests(comparison: Comparison): Draft[] {
  const { tests, pairs, intended, touchesApp } = comparison;
  const drafts = newlyFocused(tests.before, tests.after);
  const paired = new Set(pairs.values());
  const added = tests.after.filter((test) => !paired.has(test));
  const fresh = new Map(added.map((test) => [test, standingsOf(test)]));
  const lost = new Map<Test, Standing[]>();
  for (const old of tests.before) {
    const now = pairs.get(old);
    if (isDisabled(old)) {
      if (now && !isDisabled(now)) fresh.set(now, standingsOf(now));
      continue;
    }
    const disabled = now && newlyDisabled(old, now);
    if (now) drafts.push(...(disabled ? [disabled] : newAllowances(old, now)));
    if (disabled?.verdict === 'FAILED') continue;
    const result = difference(old, now);
    if (now) fresh.set(now, result.fresh);
    if (!now || result.lost.length > 0) lost.set(old, result.lost);
  }

  const far = [...fresh.values()].flat();
  const entries = new Set(tests.before.map((test) => test.entry));
  for (const [old, assertions] of lost) {
    const now = pairs.get(old);
    // A test that is split leaves parts in new tests, and one that is merged leaves them in old ones.
    const heirs = [...fresh.keys()].filter(
      (test) =>
        test !== now &&
        (paired.has(test) ? !now && test.entry === old.entry : test.entry === old.entry || !entries.has(test.entry)),
    );
    const near = [...(now ? [now] : []), ...heirs].flatMap((test) => fresh.get(test) ?? []);
    const taken = new Set<Standing>();
    let searches = assertions.map((each): Search => ({ old: each, near, far, taken, intended, touchesApp }));
    const found: Draft[] = [];
    for (const successor of now ? SUCCESSORS : SUCCESSORS.slice(0, -1)) {
      searches = searches.filter((search) => {
        const succession = successor(search);
        if (succession) taken.add(succession.now);
        if (succession?.draft) found.push(succession.draft);
        return !succession;
      });
    }
    if (!now) {
      const own = featuresOf(old);
      const isDuplicate = tests.after.some((test) => {
        const theirs = featuresOf(test);
        return (
          !isDisabled(test) &&
          [...own].every((feature) => theirs.has(feature)) &&
          (own.size > 0 || test.title === old.title)
        );
      });
      if (taken.size === 0) {
        const isReplaced =
          comparison.partial ||
          added.some((test) => !isDisabled(test)) ||
          near.some((each) => each.assertion.implicit === 'action');
        if (!isDuplicate) drafts.push(lostTest(old, isReplaced));
        continue;
      }
      // What the test shared with the one that it was merged into is asserted once now.
      const shared = new Set([...taken].flatMap(({ test }) => [...featuresOf(test)]));
      searches = searches.filter((search) => !shared.has(claimKey(search.old.assertion.claim)));
    }
    drafts.push(...found, ...searches.map((search) => lostAssertion(comparison, search)));
  }
  return drafts;
}
