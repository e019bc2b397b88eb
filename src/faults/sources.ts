// Where in the responses an asserted value may come from.
import type { Seen } from '../model/comparison.js';
import { isLeaf, lastKey, leavesOf, type Node, nodesOf, valueAt } from '../model/json.js';
import { type PageElement, sighted } from '../model/page.js';
import { canonical, isTextMatcher, pinned, quotedIn, siteKey } from '../model/predicate.js';
import type { Header } from '../model/recording.js';
import type { Assertion, Step } from '../model/run.js';
import { gestureOf } from '../model/steps.js';
import { distinct, same } from '../support/collections.js';
import { type Call, callsBefore, callsOf, isHealthy, isMock } from '../traffic/calls.js';
import type { View } from './probe.js';

/** A longer limit on an assertion is patience, not a budget. */
export const MAX_BUDGET_MS = 5000;

const MAX_PARTS = 12;
const MAX_EARLIER = 2;

export const isOnValue = ({ subject }: Seen): boolean => subject === 'value' || subject === 'response';

export const answeredBefore = (view: View, { at }: Seen): Call[] =>
  callsBefore(view.run, at, view.home).filter(({ status }) => status > 0);

/** The last call on each route before an assertion, latest first. */
export const latestCalls = (view: View, assertion: Seen): Call[] =>
  distinct(answeredBefore(view, assertion).toReversed(), ({ route }) => route);

/** The limit that an assertion puts on a time that the check measured itself. */
export function budgetOf(view: View, assertion: Seen): number | undefined {
  const budget = /^toBeLessThan/.test(assertion.matcher) ? Number(assertion.args[0]) : 0;
  const last = answeredBefore(view, assertion).at(-1);
  const isServed = () => leavesOf(last?.json).some(({ value }) => value === assertion.received);
  return last && budget >= 50 && budget <= MAX_BUDGET_MS && !isServed() ? budget : undefined;
}

/** A number within a budget that another run has too was more likely read out of an answer, as text. */
function isTiming(view: View, assertion: Seen): boolean {
  const isAgain = (each: Assertion) => siteKey(each) === siteKey(assertion) && each.received === assertion.received;
  const isSteady = () => view.others.length > 0 && view.others.every(({ assertions }) => assertions.some(isAgain));
  return !!budgetOf(view, assertion) && !isSteady();
}

/** The route after which this call comes, where its own route was used earlier too and a fault must skip that use. */
export function anchorOf(
  call: Call,
  calls: Call[],
  alike: (earlier: Call) => boolean = () => true,
): { after?: string } {
  const before = calls.slice(0, calls.indexOf(call));
  const last = before.findLastIndex(
    (each, i) =>
      each.route === call.route &&
      alike(each) &&
      before.slice(i).some((later) => later.write && later.route !== call.route),
  );
  const isNewWrite = (each: Call) => each.write && !before.slice(0, last + 1).some(({ route }) => route === each.route);
  const anchor = last < 0 ? undefined : before.slice(last + 1).find(isNewWrite);
  return anchor ? { after: anchor.route } : {};
}

/** What one response holds of an asserted value. */
export interface Source {
  call: Call;
  leaves: Node[];
  headers: Header[];
  /** The lists and objects that it is, counts or stands in. */
  containers: Node[];
}

function listAbove(call: Call, leaf: Node): Node[] {
  const position = leaf.path.findLastIndex((key) => typeof key === 'number');
  const path = leaf.path.slice(0, Math.max(position, 0));
  const value = valueAt(call.json, path);
  return Array.isArray(value) ? [{ path, value }] : [];
}

/**
 * The places of what an object holds under names of the check's own making. Those names may be values of the answer
 * too, as in a table by key.
 */
function regrouped(call: Call, { received }: Seen): Node[] {
  const leaves = leavesOf(call.json);
  const known = new Set(leaves.map(({ path }) => lastKey(path)));
  const own = leavesOf(received).filter(({ path }) => lastKey(path) !== '' && !known.has(lastKey(path)));
  const wanted = own.slice(0, MAX_PARTS).flatMap(({ path, value }) => [String(value), lastKey(path)]);
  return [...new Set(wanted)].flatMap((text) => leaves.filter(({ value }) => String(value) === text).slice(0, 2));
}

function sourceIn(call: Call, { received = null, args, selector }: Seen): Source {
  const single = isLeaf(received);
  const named = new Set(leavesOf(args).flatMap(({ path, value }) => [lastKey(path), ...String(value).split('.')]));
  const isNamed = (node: Node) => Number(named.has(lastKey(node.path)));
  const wanted = single
    ? [{ path: [], value: received }]
    : leavesOf(received).toSorted((a, b) => isNamed(b) - isNamed(a));
  const fits = (leaf: Node, each: Node) =>
    String(leaf.value) === String(each.value) && ['', lastKey(leaf.path)].includes(lastKey(each.path));
  const hinted = (leaf: Node) => Number(!!selector?.includes(lastKey(leaf.path))) - leaf.path.length / 100;
  const placesOf = (each: Node) =>
    leavesOf(call.json)
      .filter((leaf) => fits(leaf, each))
      .sort((a, b) => hinted(b) - hinted(a))
      .slice(0, single ? 4 : 1);
  const byPath = ({ path }: Node) => path.join();
  const leaves = distinct(wanted.slice(0, MAX_PARTS).flatMap(placesOf), byPath);
  const whole = nodesOf(call.json).filter(({ value }) =>
    single ? Array.isArray(value) && value.length === received : same(value, received),
  );
  return {
    call,
    leaves,
    headers: call.responseHeaders.filter(
      ([name, value]) =>
        wanted.some((each) => String(each.value) === value && (single || named.has(name))) && name !== 'content-length',
    ),
    containers: distinct([...whole, ...(single ? [] : leaves.flatMap((leaf) => listAbove(call, leaf)))], byPath).slice(
      0,
      3,
    ),
  };
}

/** For an assertion on a value that the check's own code read, the responses back to the second that holds it. */
export function sourcesOf(view: View, assertion: Seen): Source[] {
  if (assertion.subject !== 'value' || /STATUS/.test(assertion.selector ?? '') || isTiming(view, assertion)) return [];
  const sources: Source[] = [];
  let holding = 0;
  for (const [age, call] of latestCalls(view, assertion).entries()) {
    const source = sourceIn(call, assertion);
    // A value alone may stand anywhere by chance, so it does not end the search.
    sources.push({ ...source, leaves: [...source.leaves, ...(age < 2 ? regrouped(call, assertion) : [])] });
    if (source.leaves.length + source.headers.length + source.containers.length === 0) continue;
    if (++holding >= (call.direct && age === 0 ? 1 : 2)) break;
  }
  return sources;
}

/** The last reads of a page before an assertion on a value. */
export function readsBefore({ run }: View, assertion: Seen): Step[] {
  const earlier = run.assertions.findLast((each) => each.at < assertion.at - 2 && each.subject !== 'value')?.at ?? 0;
  return run.steps
    .filter((step) => step.sighting && !gestureOf(step) && step.at >= earlier && step.at <= assertion.at)
    .slice(-3);
}

/** What a page showed to an assertion, or to a read before it. */
export interface Shown {
  texts: string[];
  count: number;
}

export function shownTo(view: View, assertion: Seen): Shown[] {
  const { snapshots } = view.run;
  if (isOnValue(assertion)) {
    return readsBefore(view, assertion)
      .filter(({ call }) => !/is(Visible|Hidden|Enabled|Disabled)|waitFor/.test(call))
      .map(({ sighting }) => sighted(snapshots, sighting))
      .map((elements) => ({ texts: elements.map(({ text }) => text), count: elements.length }));
  }
  const { matcher, negated } = canonical(assertion);
  if (!assertion.sighting || negated) return [];
  const elements = sighted(snapshots, assertion.sighting);
  const read = ({ text, value = '' }: PageElement) =>
    matcher === 'toHaveValue' ? value : (pinned(text, assertion.args[0]) ?? text);
  const byText = isTextMatcher(matcher) || !matcher.startsWith('toBe');
  const texts = byText ? elements.map(read) : quotedIn(assertion.selector).slice(-1);
  return [{ texts: /^toHave(Count|URL)$/.test(matcher) ? [] : texts, count: elements.length }];
}

/** The refusals that these assertions come right after. A check's client may have made an error of such an answer. */
export const refusalsBefore = (view: View, assertions: Seen[]): Call[] => [
  ...new Set(
    assertions.filter(isOnValue).flatMap((each) =>
      answeredBefore(view, each)
        .slice(-1)
        .filter(({ direct, status }) => direct && status >= 400),
    ),
  ),
];

/**
 * The responses in which to look for values that no assertion points to. `deep` ones are searched whole: those
 * that feed a value which the check works out itself, or an assertion that no fault has reached.
 */
export function sweptCalls(view: View, unreached: Seen[]): { call: Call; deep: boolean }[] {
  const { run, targets } = view;
  const thorough =
    view.thorough ||
    targets.length === 0 ||
    run.snapshots.length === 0 ||
    unreached.some(({ subject }) => subject === 'value') ||
    targets.some(([{ received }]) => typeof received === 'boolean');
  const calls = distinct(callsOf(run.recording, view.home).filter(isHealthy).toReversed(), ({ route }) => route);
  // One route may be asked several things, and the last answer says nothing of an earlier one.
  const earlier = unreached
    .filter(({ subject }) => subject === 'value')
    .flatMap((each) => answeredBefore(view, each).slice(-1))
    .filter((call) => call.direct && isHealthy(call) && !calls.includes(call));
  return [
    ...[...new Set(earlier)].slice(-MAX_EARLIER).map((call) => ({ call, deep: true })),
    ...calls.map((call, age) => ({ call, deep: isMock(call) || (thorough && (call.direct || age === 0)) })),
    ...refusalsBefore(view, unreached).map((call) => ({ call, deep: true })),
  ];
}
