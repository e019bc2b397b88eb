import { ariaLinesOf, lostLines } from '../model/aria.js';
import type { IntendedChange } from '../model/common.js';
import type { Pair, Pairing, Seen } from '../model/comparison.js';
import { type Baseline, expectsMadeValue, type SealedAssertion } from '../model/incident.js';
import { isInside, isOn, type PageElement, type PageSnapshot, sighted } from '../model/page.js';
import { canonical, changedTowards, predicateKey, siteKey, withChanges } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { actionKey } from '../model/steps.js';
import { groupBy, same } from '../support/collections.js';
import { shapeOf } from '../support/likeness.js';
import { escapeRegExp } from '../support/regexp.cjs';
import { callsOf } from '../traffic/calls.js';
import { affinityBetween, type Side } from './affinity.js';
import { everyAssertionOf } from './baseline.js';
import { onceEach, questionKey } from './repeats.js';

const LONG = 100;

export const skippedIn = ({ tests }: Run): number => tests.filter(({ status }) => status === 'skipped').length;

/** A selector holds a text as it is, or as a pattern. */
const changedSelector = (selector: string, changes: IntendedChange[]) =>
  changes.reduce(
    (text, { from, to }) =>
      text.includes('/') && escapeRegExp(from) !== from
        ? text.replaceAll(escapeRegExp(from), () => escapeRegExp(to))
        : text,
    withChanges(selector, changes),
  );

function declared(assertion: SealedAssertion, changes: IntendedChange[], now?: Seen): SealedAssertion {
  const { args, received, selector } = assertion;
  const partly = changedTowards(args, now?.args, changes);
  const isInPart = !!now && !same(partly, args) && same(partly, now.args);
  return {
    ...assertion,
    args: isInPart ? partly : withChanges(args, changes),
    received: isInPart ? changedTowards(received, now.received, changes) : withChanges(received, changes),
    selector: selector && changedSelector(selector, changes),
    template: withChanges(assertion.template, changes),
  };
}

/** A selector may hold an id that each run makes up. */
export const hasSameSelector = (sealed: SealedAssertion, now: Seen): boolean =>
  sealed.selector === now.selector ||
  (!!(sealed.volatile || sealed.echo) && shapeOf(sealed.selector ?? '') === shapeOf(now.selector ?? ''));

function asksSame(sealed: SealedAssertion, now: Seen): boolean {
  const [before, after] = [ariaLinesOf(sealed), ariaLinesOf(now)];
  if (before && after && !expectsMadeValue(sealed) && !sealed.echo) return lostLines(before, after).length === 0;
  if (predicateKey(sealed) === predicateKey(now)) return true;
  // A value that the check makes or types itself may differ, as long as it is asked for in the same way.
  const [a, b] = [canonical(sealed), canonical(now)];
  const form = (args: Seen['args']) =>
    JSON.stringify(args, (_key, value) => (typeof value === 'string' ? '' : typeof value === 'number' ? 0 : value));
  const free = expectsMadeValue(sealed) || (sealed.echo && now.echo);
  return (
    !!free &&
    a.matcher === b.matcher &&
    a.negated === b.negated &&
    form(a.args) === form(b.args) &&
    !/\$regex/.test(JSON.stringify(a.args))
  );
}

/** A count of rows may now take in the head that stood above them all along, as a count by role does. */
function withTheHead(sealed: SealedAssertion, now: Seen, pages: PageSnapshot[], run: Run): SealedAssertion {
  const isCount = ({ matcher, negated }: SealedAssertion) => matcher === 'toHaveCount' && !negated;
  const [olds, page] = [sighted(pages, sealed.sighting), pages[sealed.sighting?.snapshot ?? -1]];
  if (!isCount(sealed) || !isCount(now) || !page || sealed.selector === now.selector) return sealed;
  const others = { ...page, elements: page.elements.filter((each) => !olds.some(({ text }) => text === each.text)) };
  const more = sighted(run.snapshots, now.sighting).filter((each) => each.tag === olds[0]?.tag && isOn([others], each));
  const isHead = ({ path }: PageElement) =>
    run.snapshots[now.sighting?.snapshot ?? -1]?.elements.some(
      (each) => isInside(each, path) && (each.attributes.role ?? each.tag).match(/^(th|columnheader)$/),
    );
  return olds.length + more.length === now.args[0] && more.every(isHead) ? { ...sealed, args: now.args } : sealed;
}

/**
 * What an element shows at one moment of a test can have only one exact value. Where both versions ask for that as
 * often and after the same actions, each such assertion has its counterpart, also where values have changed places.
 */
function counterparts(olds: SealedAssertion[], news: Seen[]): Map<SealedAssertion, Seen | undefined> {
  const questions = <T extends SealedAssertion>(all: T[]) =>
    groupBy(
      all.filter(
        ({ matcher, negated, args }) =>
          /^toHave(Count|Text|Value)$/.test(matcher) && !negated && !/"\$regex"/.test(JSON.stringify(args)),
      ),
      ({ test, selector, matcher }) => JSON.stringify([test, selector, matcher]),
    );
  const asked = questions(news);
  const momentsOf = (all: SealedAssertion[]) => all.map(({ afterAction = '' }) => afterAction);
  return new Map(
    [...questions(olds)].flatMap(([key, before]) => {
      const after = asked.get(key) ?? [];
      return same(momentsOf(before), momentsOf(after)) ? before.map((each, i) => [each, after[i]] as const) : [];
    }),
  );
}

/** Pairs the sealed assertions one to one with those of a run of the patched check. */
export function pairAssertions(
  baseline: Side & Pick<Baseline, 'assertions'>,
  run: Run,
  home: string,
  changes: IntendedChange[],
  subjectsAlike?: (sealed: SealedAssertion, now: Seen) => number,
): Pairing {
  const every = everyAssertionOf(run, home);
  const seen = onceEach(every);
  const firstUse = (route: string | undefined) => callsOf(run.recording, home).find((call) => call.route === route);
  const tooEarly = (sealed: SealedAssertion, now: Seen) => {
    const used = run.startedAt + (firstUse(sealed.after)?.startMs ?? -Infinity);
    if (sealed.subject !== 'locator' && sealed.subject !== 'page') return used > now.at;
    // A page makes requests by itself too, so it takes a step of the check's own to make an assertion early.
    const own = run.steps.filter(({ test = now.test }) => test === now.test);
    const actions = own.filter((step) => actionKey(step) && step.at > now.at);
    const first = run.steps.find((step) => sealed.afterAction && actionKey(step) === sealed.afterAction);
    const causes = used > now.at ? actions.filter((step) => step.at <= used + 200) : [];
    if (!first) return causes.length > 0;
    // A click that is not awaited may end after the assertion that sees its result. One that is made twice may send
    // its request only the second time.
    return (
      (first.began ?? first.at) > now.at ||
      causes.some((step) => step !== first && actionKey(step) === sealed.afterAction)
    );
  };
  const affinity = affinityBetween(baseline, run);

  // In a long check, most assertions have one exact copy, and need not be weighed against all the others.
  const copyKey = (each: SealedAssertion) =>
    JSON.stringify([predicateKey(each), each.selector, each.after, each.afterAction]);
  const [olds, copies] = [groupBy(baseline.assertions, copyKey), groupBy(seen, copyKey)];
  const hasCopy = (key: string) => seen.length > LONG && olds.get(key)?.length === 1 && copies.get(key)?.length === 1;
  const rest = seen.filter((each) => !hasCopy(copyKey(each)));

  const inPlace = counterparts(baseline.assertions, seen);
  const options = baseline.assertions.flatMap((raw, index) => {
    const candidates = hasCopy(copyKey(raw)) ? (copies.get(copyKey(raw)) ?? []) : rest;
    const isAskedAgain = candidates.some((now) => asksSame(raw, now));
    return candidates.map((now) => {
      const changed = withTheHead(declared(raw, changes, now), now, baseline.snapshots, run);
      const sealed = !asksSame(changed, now) && asksSame(raw, now) ? raw : changed;
      const onPage = ({ subject }: SealedAssertion) => subject === 'locator' || subject === 'page';
      const asksAlike = asksSame(sealed, now) && onPage(sealed) === onPage(now) && !tooEarly(sealed, now);
      const byCode = raw.subject === 'value' && now.subject === 'value' ? subjectsAlike?.(raw, now) : undefined;
      const kinds = { asksAlike, isAskedAgain, byCode };
      const score = Number(inPlace.get(raw) === now) * 60 + affinity(raw, sealed, now, kinds);
      return { index, sealed, now, asksAlike, score, byCode };
    });
  });

  const pairs = baseline.assertions.map((raw): Pair => ({ sealed: declared(raw, changes), match: 'removed' }));
  const taken = new Set<Seen>();
  for (const { index, sealed, now, asksAlike, score, byCode } of options.sort((a, b) => b.score - a.score)) {
    if (pairs[index]?.now || taken.has(now) || score < 3.5) continue;
    taken.add(now);
    const early =
      sealed.subject !== 'value' && sealed.subject !== 'response' && asksSame(sealed, now) && tooEarly(sealed, now);
    pairs[index] = {
      sealed,
      now,
      ...(byCode === 0 && typeof sealed.args[0] === 'boolean' && { unrelated: true }),
      match: early ? 'early' : !asksAlike ? 'changed' : hasSameSelector(sealed, now) ? 'same' : 'moved',
    };
  }
  // What was asked of an element again after other steps may now be another round of a loop.
  const kept = new Set(seen);
  const rounds = groupBy(
    every.filter((each) => !kept.has(each) && each.selector),
    (each) => `${siteKey(each)} ${questionKey(each)}`,
  );
  const repeats = groupBy(
    pairs.filter(({ sealed }) => sealed.selector),
    ({ sealed }) => questionKey(sealed),
  );
  for (const [index, { sealed, now }] of pairs.entries()) {
    const like = now ? undefined : repeats.get(questionKey(sealed))?.find((each) => each.now);
    const round = like?.now && rounds.get(`${siteKey(like.now)} ${questionKey(like.now)}`)?.shift();
    if (like && round) pairs[index] = { sealed, now: round, match: like.match };
  }
  // Two tests that were merged now make an assertion once that each of them made.
  for (const { index, sealed, now, asksAlike } of options) {
    if (pairs[index]?.match !== 'removed' || !asksAlike || sealed.selector !== now.selector) continue;
    const isAlone = sealed.selector ? repeats.get(questionKey(sealed))?.length === 1 : sealed.after === now.after;
    const shared = pairs.some((pair) => pair.now === now && pair.sealed.test !== sealed.test);
    if (isAlone && shared) pairs[index] = { sealed, now, match: 'same' };
  }
  // Where requests now go out together, the assertions on their answers all follow the last one, and look like one.
  const spare = groupBy(
    every.filter((each) => !kept.has(each) && !each.selector),
    predicateKey,
  );
  for (const [index, { sealed, now }] of pairs.entries()) {
    const twin = now || sealed.selector ? undefined : spare.get(predicateKey(sealed))?.shift();
    if (twin) pairs[index] = { sealed, now: twin, match: 'same' };
  }
  // A loop that now reads each item and asserts on the value makes assertions that look like one.
  for (const [index, { sealed, now }] of pairs.entries()) {
    const like =
      now || !sealed.selector ? undefined : pairs.find((each) => each.now && siteKey(each.sealed) === siteKey(sealed));
    const twins = (like?.now && spare.get(predicateKey(like.now))) ?? [];
    const at = twins.findIndex((each) => like?.now && siteKey(each) === siteKey(like.now));
    if (at >= 0) pairs[index] = { sealed, now: twins.splice(at, 1)[0], match: 'changed' };
  }
  return { pairs, skipped: skippedIn(run), added: seen.filter((each) => !taken.has(each)) };
}
