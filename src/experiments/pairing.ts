import { sighted } from '../faults/aim-elements.js';
import { actionKey, assertionsOf, type Seen } from '../faults/baseline.js';
import type { IntendedChange } from '../model/common.js';
import type { Baseline, SealedAssertion } from '../model/incident.js';
import { canonical, predicateKey, withChanges } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { same } from '../support/collections.js';
import { alike, shapeOf } from '../support/likeness.js';
import { callsOf } from '../traffic/calls.js';

/**
 * - `same`: it asks the same of the same subject.
 * - `moved`: it asks the same through another selector or path.
 * - `changed`: something else stands in its place.
 * - `early`: it asks the same of a page, but before the step whose result it was there to check.
 * - `removed`: nothing does.
 */
export type Match = 'same' | 'moved' | 'changed' | 'early' | 'removed';

export interface Pair {
  /** The sealed assertion, with a maintainer's declared changes applied. */
  sealed: SealedAssertion;
  now?: Seen;
  match: Match;
}

export interface Pairing {
  /** One for each sealed assertion, in order. */
  pairs: Pair[];
  added: Seen[];
  /** How many tests the healthy run skipped. */
  skipped: number;
}

export const skippedIn = ({ tests }: Run): number => tests.filter(({ status }) => status === 'skipped').length;

export const isTwin = (pair: Pair | undefined): boolean => pair?.match === 'same' || pair?.match === 'moved';

function declared(assertion: SealedAssertion, changes: IntendedChange[]): SealedAssertion {
  const { args, received, selector } = assertion;
  return {
    ...assertion,
    args: withChanges(args, changes),
    received: withChanges(received, changes),
    selector: withChanges(selector, changes),
  };
}

function asksSame(sealed: SealedAssertion, now: Seen): boolean {
  if (predicateKey(sealed) === predicateKey(now)) return true;
  // A value that the check makes or types itself may differ, as long as it is asked for in the same way.
  const [a, b] = [canonical(sealed), canonical(now)];
  const form = (args: Seen['args']) =>
    JSON.stringify(args, (_key, value) => (typeof value === 'string' ? '' : typeof value === 'number' ? 0 : value));
  const free = sealed.volatile || (sealed.echo && now.echo);
  return (
    !!free &&
    a.matcher === b.matcher &&
    a.negated === b.negated &&
    form(a.args) === form(b.args) &&
    !/\$regex/.test(JSON.stringify(a.args))
  );
}

/** Pairs the sealed assertions one to one with those of a run of the patched check. */
export function pairAssertions(
  baseline: Pick<Baseline, 'assertions' | 'snapshots'>,
  run: Run,
  home: string,
  changes: IntendedChange[],
): Pairing {
  const seen = assertionsOf(run, home);
  const firstUse = (route: string | undefined) => callsOf(run.recording, home).find((call) => call.route === route);
  const tooEarly = (sealed: SealedAssertion, now: Seen) => {
    const used = run.startedAt + (firstUse(sealed.after)?.startMs ?? -Infinity);
    if (sealed.subject !== 'locator' && sealed.subject !== 'page') return used > now.at;
    // A page makes requests by itself too, so it takes a step of the check's own to make an assertion early.
    const actions = run.steps.filter((step) => actionKey(step) && step.at > now.at);
    const first = run.steps.find((step) => sealed.afterAction && actionKey(step) === sealed.afterAction);
    return first ? first.at > now.at : used > now.at && actions.some((step) => step.at <= used + 200);
  };
  const subjectText = (assertion: SealedAssertion, snapshots: Baseline['snapshots']) =>
    assertion.sighting
      ? sighted(snapshots, assertion.sighting)
          .map(({ text }) => shapeOf(text))
          .join()
      : JSON.stringify(assertion.received);

  const options = baseline.assertions.flatMap((raw, index) =>
    seen.map((now) => {
      const changed = declared(raw, changes);
      const sealed = !asksSame(changed, now) && asksSame(raw, now) ? raw : changed;
      const onPage = ({ subject }: SealedAssertion) => subject === 'locator' || subject === 'page';
      const twin = asksSame(sealed, now) && onPage(sealed) === onPage(now) && !tooEarly(sealed, now);
      const [here, there] = [sealed.stack[0], now.stack[0]];
      const text = subjectText(raw, baseline.snapshots);
      const score =
        Number(twin) * 20 +
        (sealed.selector === now.selector
          ? sealed.selector
            ? 6
            : 0.5
          : alike(sealed.selector ?? '', now.selector ?? '') * 2) +
        Number(!!text && text === subjectText(now, run.snapshots)) * 4 +
        Number(sealed.after === now.after) * 2 +
        Number(sealed.afterAction === now.afterAction) +
        Number(canonical(sealed).matcher === canonical(now).matcher) +
        Number(same(sealed.args, now.args)) +
        Number(sealed.test === now.test) / 2 +
        (here && here.file === there?.file ? 1 / (1 + Math.abs(here.line - there.line)) : 0);
      return { index, sealed, now, twin, score };
    }),
  );

  const pairs = baseline.assertions.map((raw): Pair => ({ sealed: declared(raw, changes), match: 'removed' }));
  const taken = new Set<Seen>();
  for (const { index, sealed, now, twin, score } of options.sort((a, b) => b.score - a.score)) {
    if (pairs[index]?.now || taken.has(now) || score < 3.5) continue;
    taken.add(now);
    const free = sealed.volatile || sealed.echo;
    const sameSubject =
      sealed.selector === now.selector || (!!free && shapeOf(sealed.selector ?? '') === shapeOf(now.selector ?? ''));
    const early =
      sealed.subject !== 'value' && sealed.subject !== 'response' && asksSame(sealed, now) && tooEarly(sealed, now);
    pairs[index] = { sealed, now, match: early ? 'early' : !twin ? 'changed' : sameSubject ? 'same' : 'moved' };
  }
  // Two tests that were merged now make an assertion once that each of them made.
  for (const { index, sealed, now, twin } of options) {
    const repeats = twin && sealed.selector === now.selector && (sealed.selector || sealed.after === now.after);
    const shared = pairs.some((pair) => pair.now === now && pair.sealed.test !== sealed.test);
    if (repeats && shared && pairs[index]?.match === 'removed') pairs[index] = { sealed, now, match: 'same' };
  }
  return { pairs, skipped: skippedIn(run), added: seen.filter((each) => !taken.has(each)) };
}
