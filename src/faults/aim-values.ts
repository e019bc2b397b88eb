import type { Nudge } from '../model/fault.js';
import { isLeaf, lastKey, leavesOf, type Node, nodesOf, pathShape } from '../model/json.js';
import { accepts } from '../model/predicate.js';
import { distinct, same } from '../support/collections.js';
import { shownIn } from '../support/likeness.js';
import { type Call, callsBefore, callsOf } from '../traffic/calls.js';
import { aimAtText } from './aim-text.js';
import type { Seen } from './baseline.js';
import { anchorOf, delayPast, ladder, listAbove, listProbes, type View, valueFault } from './ladder.js';
import { nudge } from './nudge.js';
import type { Probe } from './probe.js';

/** A longer limit on an assertion is patience, not a budget. */
const MAX_BUDGET_MS = 5000;

function statusProbes(view: View, calls: Call[], assertion: Seen, aim: number): Probe[] {
  const { received, subject, selector } = assertion;
  const recent = calls.filter((each) => each.direct).at(-1) ?? calls.at(-1);
  const call = calls.findLast((each) => each.status === received) ?? (received === true ? recent : undefined);
  if (!call || (selector && subject === 'value' && !/STATUS/.test(selector))) return [];
  const near =
    call.status === 200 ? 202 : call.status < 300 ? 200 : call.status === 302 ? 301 : call.status === 400 ? 422 : 400;
  const anchor = anchorOf(call, callsOf(view.run.recording, view.home));
  // A route's own probe tries 500, unless this is a later use of the route.
  return [near, 410, ...(anchor.after ? [500] : [])]
    .filter((status) => status !== call.status && (received === true ? status >= 400 : !accepts(assertion, status)))
    .map((status) => ({
      fault: { kind: 'transport', route: call.route, effect: { type: 'status', status, keepBody: true }, ...anchor },
      aim,
    }));
}

/** Faults for an assertion on a value that the check's own code read. */
export function aimAtValue(view: View, assertion: Seen, aim: number): Probe[] {
  const calls = callsBefore(view.run, assertion.at, view.home).filter((call) => call.status > 0);
  const { received = null, args } = assertion;
  const probes = statusProbes(view, calls, assertion, aim);
  if (assertion.subject === 'response' || /STATUS/.test(assertion.selector ?? '')) return probes;
  const budget = /^toBeLessThan/.test(assertion.matcher) ? Number(args[0]) : 0;
  const last = calls.at(-1);
  if (last && budget >= 50 && budget <= MAX_BUDGET_MS && !leavesOf(last.json).some(({ value }) => value === received)) {
    return [{ fault: { kind: 'transport', route: last.route, effect: delayPast(budget) }, aim }];
  }
  const named = new Set(leavesOf(args).flatMap(({ path, value }) => [lastKey(path), ...String(value).split('.')]));
  const wanted = isLeaf(received)
    ? [{ path: [], value: received }]
    : leavesOf(received).sort((a, b) => Number(named.has(lastKey(b.path))) - Number(named.has(lastKey(a.path))));
  const fits = (leaf: Node, each: Node) =>
    String(leaf.value) === String(each.value) && ['', lastKey(leaf.path)].includes(lastKey(each.path));
  const hinted = (leaf: Node) => Number(!!assertion.selector?.includes(lastKey(leaf.path))) - leaf.path.length / 100;

  // The two latest routes that hold the value are the likely sources.
  let sources = 0;
  for (const call of distinct(calls.toReversed(), ({ route }) => route)) {
    const leaves = leavesOf(call.json).sort((a, b) => hinted(b) - hinted(a));
    const matched = distinct(
      wanted
        .slice(0, 12)
        .flatMap((each) => leaves.filter((leaf) => fits(leaf, each)).slice(0, isLeaf(received) ? 4 : 1)),
      ({ path }) => path.join(),
    );
    const headers = call.responseHeaders.filter(
      ([name, value]) =>
        wanted.some((each) => String(each.value) === value && (isLeaf(received) || named.has(name))) &&
        name !== 'content-length',
    );
    const nodes = nodesOf(call.json).filter(({ value }) =>
      isLeaf(received) ? Array.isArray(value) && value.length === received : same(value, received),
    );
    const lists = isLeaf(received) ? [] : matched.flatMap((leaf) => listAbove(call, leaf) ?? []);
    const found = [
      ...matched.flatMap(({ path, value }) =>
        ladder(valueFault(view, call, { in: 'json', path }, value), assertion, aim),
      ),
      ...headers.flatMap(([name, value]) =>
        ladder(valueFault(view, call, { in: 'header', name }, value), assertion, aim),
      ),
      ...distinct([...nodes, ...lists], ({ path }) => path.join())
        .slice(0, 3)
        .flatMap((node) => listProbes(call, node, ['empty', 'drop', 'double', 'swap', 'extend'], aim)),
      ...aimAtText(view, call, assertion, aim),
    ];
    probes.push(...found);
    if (found.length > 0 && ++sources >= (call.direct && call === last ? 1 : 2)) break;
  }
  return probes;
}

/** Faults in the responses from which a page shows these texts. */
export function aimAtShown(view: View, assertion: Seen, aim: number, texts: string[], count: number): Probe[] {
  const calls = distinct(callsBefore(view.run, assertion.at, view.home).toReversed(), ({ route }) => route);
  const candidates = calls.flatMap((call, age) =>
    leavesOf(call.json).flatMap((leaf) => {
      const { value } = leaf;
      const shown =
        typeof value === 'string' || typeof value === 'number'
          ? texts.flatMap((text) => shownIn(text, value) ?? [])[0]
          : undefined;
      return shown
        ? [{ call, leaf, shown, rank: Math.min(shown.length, 5) + Number(typeof value === 'number') - age / 2 }]
        : [];
    }),
  );
  const best = distinct(
    candidates.sort((a, b) => b.rank - a.rank),
    ({ call, leaf }) => call.route + pathShape(leaf.path),
  ).slice(0, 3);
  const refused = (shown: string, how: Nudge) =>
    texts.length !== 1 ||
    !accepts(
      assertion,
      texts[0]?.replace(shown, () => String(nudge(shown, how))),
    );
  const values = best.flatMap(({ call, leaf, shown }): Probe[] => {
    const how = (['next', 'scramble'] as const).find((each) => refused(shown, each));
    return how
      ? [{ fault: { ...valueFault(view, call, { in: 'json', path: leaf.path }, leaf.value), nudge: how }, aim }]
      : [];
  });
  const many = assertion.matcher === 'toHaveCount' || Array.isArray(assertion.args[0]);
  const lists = calls.flatMap((call) =>
    nodesOf(call.json)
      .filter(({ value }) => Array.isArray(value) && value.length === count)
      .map((node) => ({ call, node })),
  );
  const drops = many
    ? lists.slice(0, 2).flatMap(({ call, node }) => listProbes(call, node, [count === 0 ? 'double' : 'drop'], aim))
    : [];
  // The likeliest source first, and the others only if the page does not take the value from it.
  const chain = ([first, ...rest]: Probe[]): Probe[] => (first ? [{ ...first, ifMissed: chain(rest) }] : []);
  const last = calls[0];
  const budget =
    assertion.statedTimeout && assertion.timeoutMs && assertion.timeoutMs <= MAX_BUDGET_MS ? assertion.timeoutMs : 0;
  const delays: Probe[] =
    last && budget ? [{ fault: { kind: 'transport', route: last.route, effect: delayPast(budget) }, aim }] : [];
  return [...chain(values), ...chain(drops), ...delays];
}
