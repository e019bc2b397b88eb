import { sighted } from '../faults/aim-elements.js';
import { fieldText, show } from '../faults/describe.js';
import { isLeaf, isObject, leavesOf, same } from '../faults/json.js';
import { shapeOf } from '../faults/likeness.js';
import { pagesAlike, placeElement } from '../faults/place-elements.js';
import { placeField } from '../faults/place-wire.js';
import type { IntendedChange, Json, Location } from '../model/common.js';
import type { Baseline, SealedFailure } from '../model/incident.js';
import type { Run } from '../model/run.js';
import { isStream } from '../scene/route.js';
import { ABANDONED } from '../scene/scene.js';
import { failedAssertion } from './measure.js';
import { accepts, isTextMatcher, withChanges } from './predicate.js';
import { type Call, callsBefore, callsOf, isHealthy } from './traffic.js';

/** Why the original check is red on a target, or that it is not. */
export type Diagnosis =
  | { state: 'fixed' | 'unknown' }
  /** Something moved, and a patch may follow it. `pending`: it read a result that was not ready yet. */
  | { state: 'drift' | 'pending' }
  /** The app is still wrong for its users. */
  | {
      state: 'persists';
      symptom: 'slow' | 'error' | 'value';
      text: string;
      location?: Location;
      change?: { from: Json; to: Json };
    };

const NOT_READY =
  /^$|^(pending|queued|processing|running|started|scheduled|accepted|waiting|in[ _-]?progress|loading|saving|generating|preparing|building|submitted|working|awaiting|requires|needs|unconfirmed|unverified)(?![a-z])|(…|\.\.\.)$/i;

export const isNotReady = (value: Json | undefined): boolean =>
  value === null ||
  value === undefined ||
  (isObject(value) && '$undefined' in value) ||
  (typeof value === 'string' && NOT_READY.test(value));

const accepted = (calls: Call[]) => calls.some(({ status }) => status === 202);
const inProgress = (calls: Call[]) =>
  calls.some(({ json }) =>
    leavesOf(json).some(({ value }) => typeof value === 'string' && value !== '' && NOT_READY.test(value)),
  );

/** True where the app answered that some work is not done yet. */
export const showsWaiting = (calls: Call[]): boolean => accepted(calls) || inProgress(calls);

/** The response that was outstanding when a time limit ran out, or that used up a stated budget. */
export function slownessOf(run: Run, home: string, healthy: Call[]): SealedFailure['slow'] {
  const { failure } = run;
  const failed = run.assertions[failure?.assertion ?? -1];
  const budget = failed && /^toBeLessThan/.test(failed.matcher) ? Number(failed.args[0]) : undefined;
  const limitMs = budget ?? failure?.timeoutMs;
  if (!failure || !limitMs) return undefined;
  const now = failure.at - run.startedAt;
  const waited = (call: Call) => Math.min(call.durationMs, now - call.startMs);
  const longPoll = (call: Call) =>
    isStream(call) || healthy.some((each) => each.route === call.route && each.status === 0);
  const slow = callsBefore(run, failure.at, home)
    .filter(
      (call) =>
        !longPoll(call) &&
        waited(call) >= Math.max(limitMs / 2, 25) &&
        (budget !== undefined || call.startMs + call.durationMs >= now - 50),
    )
    .sort((a, b) => waited(b) - waited(a))[0];
  return slow && { route: slow.route, limitMs };
}

export interface Case {
  baseline: Omit<Baseline, 'accounts'>;
  /** The sealed healthy traffic. Empty where there is none. */
  sealed: Call[];
  /** The traffic of a green run of the patched check, where there is one. */
  patched: Call[];
  home: string;
  changes: IntendedChange[];
}

/** A value that the check asserts, and that the original now gets wrong in the same place. */
function wrongField(run: Run, index: number | undefined, { baseline, sealed, patched, home, changes }: Case) {
  const calls = callsOf(run.recording, home).filter((call) => call.status > 0 && call.status < 300);
  for (const { fault, assertion } of baseline.faults) {
    if (
      fault.kind !== 'value' ||
      fault.volatile ||
      assertion === undefined ||
      !calls.some(({ route }) => route === fault.route)
    )
      continue;
    if (baseline.assertions[assertion]?.volatile) continue;
    const theirs = placeField(fault, sealed, calls, fault.route, changes);
    if (theirs.state !== 'placed' || !theirs.changed) continue;
    // An earlier stage of the flow, such as a draft that is later paid, is not a wrong value.
    const { to } = theirs.changed;
    const ours = placeField(fault, sealed, patched, fault.route, changes);
    const passedThrough = [sealed, patched].some(
      (each) =>
        placeField({ ...fault, value: to }, sealed, each, fault.route, []).state === 'placed' &&
        holdsAt(each, { ...fault, value: to }),
    );
    const askedDifferently = ours.state === 'placed' && !ours.changed && !passedThrough;
    if (assertion === index || askedDifferently)
      return {
        text: `${fieldText(fault.field)} in ${fault.route} is ${show(to)}, not ${show(fault.value)}`,
        change: theirs.changed,
      };
  }
  return undefined;
}

function holdsAt(calls: Call[], fault: Parameters<typeof placeField>[0]): boolean {
  const place = placeField(fault, calls, calls, fault.route, []);
  return place.state === 'placed' && !place.changed;
}

/** The same element on the same page, showing what the assertion refuses. */
function wrongElement(run: Run, index: number | undefined, { baseline, changes }: Case) {
  const [sealed, failed] = [baseline.assertions[index ?? -1], run.assertions[run.failure?.assertion ?? -1]];
  const [before, now] = [
    baseline.snapshots[sealed?.sighting?.snapshot ?? -1],
    run.snapshots[failed?.sighting?.snapshot ?? -1],
  ];
  if (!sealed || !failed || !before || !now || sealed.volatile || pagesAlike(before, now) < 0.55) return undefined;
  const [old, found] = [sighted(baseline.snapshots, sealed.sighting), sighted(run.snapshots, failed.sighting)];
  const many = Array.isArray(sealed.args[0]) || sealed.matcher === 'toHaveCount';
  if (found.length === 0 || (!many && found.length > 1)) return undefined;
  const read = (elements: typeof old): Json => {
    const texts = elements.map((each) => (sealed.matcher === 'toHaveValue' ? (each.value ?? '') : each.text));
    return sealed.matcher === 'toHaveCount' ? elements.length : many ? texts : (texts[0] ?? '');
  };
  const whole = (page: typeof now) => page.elements.find(({ tag }) => tag === 'body')?.text ?? '';
  const pictured = /Screenshot|Snapshot/.test(sealed.matcher);
  const [from, to] = pictured && sealed.subject === 'page' ? [whole(before), whole(now)] : [read(old), read(found)];
  // A snapshot holds its expected value in a file, so a declared change is looked for in the text itself.
  const declared = (text: string) =>
    changes.reduce((result, change) => result.replaceAll(change.from, () => change.to), text);
  if (from !== to && typeof from === 'string' && declared(from) === to) return undefined;
  if (accepts({ ...sealed, args: withChanges(sealed.args, changes) }, to)) return undefined;
  // Where the selector now finds more or other elements, and the right ones are still there, it is the selector that is stale.
  const isNew = (element: (typeof old)[number]) =>
    !before.elements.some((each) => each.path === element.path && each.text === element.text);
  const elsewhere =
    old.length > 0 &&
    old.every(({ text, tag }) =>
      now.elements.some((each) => each.text === text && each.tag === tag && (many || isNew(each))),
    );
  const kinds = (elements: typeof old) => new Set(elements.map(({ path }) => path.replace(/:\d+$/, ''))).size;
  if (elsewhere && (!many || kinds(found) > kinds(old))) return undefined;
  if (
    !many &&
    !isTextMatcher(sealed.matcher) &&
    sealed.matcher !== 'toHaveValue' &&
    (from === to || /^to(Be|Have|Match)/.test(sealed.matcher))
  ) {
    return sealed.matcher === 'toHaveURL'
      ? undefined
      : { text: `the element still fails ${sealed.negated ? 'not.' : ''}${sealed.matcher}` };
  }
  const [first = from, second = to] =
    Array.isArray(from) && Array.isArray(to) && from.length === to.length
      ? [from.find((each, i) => each !== to[i]), to.find((each, i) => each !== from[i])]
      : [];
  return { text: `the page shows ${show(to)}, not ${show(from)}`, change: { from: first, to: second } };
}

/** An element whose text the failed assertion reads in some other way, and that shows another text in the same place. */
function wrongText(run: Run, index: number | undefined, { baseline, changes }: Case) {
  const now = run.snapshots.slice(-2);
  for (const { fault, sighting, assertion } of baseline.faults) {
    if (
      assertion !== index ||
      fault.kind !== 'element' ||
      fault.effect.type !== 'text' ||
      !fault.element ||
      fault.element.volatile ||
      !sighting
    )
      continue;
    const place = placeElement({ sealed: baseline.snapshots, sighting, now, changes });
    const page = baseline.snapshots[sighting.snapshot];
    if (
      place.state !== 'placed' ||
      !page ||
      place.element.path !== fault.element.path ||
      pagesAlike(page, place.page) < 0.55
    )
      continue;
    const [from, to] = [fault.element.text, place.element.text];
    if (!to.includes(from) && to !== withChanges(from, changes))
      return { text: `the page shows ${show(to)}, not ${show(from)}`, change: { from, to } };
  }
  return undefined;
}

/** The value that the check's own code read, where it is a value of the right kind and only the wrong one. */
function wrongRead(run: Run, index: number | undefined, { baseline, changes }: Case) {
  const [sealed, failed] = [baseline.assertions[index ?? -1], run.assertions[run.failure?.assertion ?? -1]];
  if (!sealed || failed?.subject !== 'value' || sealed.volatile) return undefined;
  const [from = sealed.args[0] ?? null, to = null] = [sealed.received, failed.received];
  const shape = (value: Json) =>
    [
      ...new Set(
        leavesOf(value).map(({ path, value: leaf }) => `${shapeOf(path.join())} ${leaf === null ? null : typeof leaf}`),
      ),
    ].sort();
  const isStatus = baseline.faults.some(
    ({ fault, assertion }) =>
      assertion === index && fault.kind === 'transport' && fault.effect.type === 'status' && fault.effect.keepBody,
  );
  const empty = to === 0 || to === false || same(to, []);
  if (
    isStatus ||
    empty ||
    !same(shape(from), shape(to)) ||
    same(to, withChanges(from, changes)) ||
    accepts({ ...sealed, args: withChanges(sealed.args, changes) }, to)
  )
    return undefined;
  return { text: `it reads ${show(to)}, not ${show(from)}`, change: isLeaf(to) ? { from, to } : undefined };
}

/** Tells drift, which a patch may follow, from a fault that is still there for users. */
export function diagnose(run: Run, facts: Case): Diagnosis {
  const { failure } = run;
  if (run.outcome === 'green') return { state: 'fixed' };
  if (run.outcome !== 'red' || !failure) return { state: 'unknown' };
  const { baseline, sealed, home } = facts;
  const { location } = failure;
  const slow = slownessOf(run, home, sealed);
  if (slow)
    return { state: 'persists', symptom: 'slow', text: `${slow.route} takes longer than ${slow.limitMs} ms`, location };

  const calls = callsBefore(run, failure.at, home);
  const watched = (route: string) =>
    baseline.faults.length === 0 ||
    baseline.faults.some(({ fault }) => fault.kind !== 'element' && fault.route === route);
  const broken = calls.find(
    (call) =>
      (call.status >= 500 || (call.status === 0 && call.error !== ABANDONED)) &&
      watched(call.route) &&
      !sealed.some((each) => each.route === call.route && each.status === call.status),
  );
  if (broken)
    return {
      state: 'persists',
      symptom: 'error',
      text: `${broken.route} ${broken.status ? `answers ${broken.status}` : 'drops the connection'}`,
      location,
    };

  const index = failedAssertion(run, baseline.assertions);
  const failed = run.assertions[failure.assertion ?? -1];
  // A request that the app now turns down, as it does a moved route or a missing field, explains what follows.
  const turnedDown = calls.some(
    (call) =>
      call.status >= 400 &&
      call.status < 500 &&
      watched(call.route) &&
      sealed.some((each) => each.route === call.route && isHealthy(each)),
  );
  // Where the flow stopped before the request that the assertion follows, the app has not yet been asked for the value.
  const after = baseline.assertions[index ?? -1]?.after;
  const stalled =
    after !== undefined &&
    !calls.some(({ route }) => route === after) &&
    calls.filter(({ write }) => write).every((call) => sealed.some(({ route }) => route === call.route));
  const wrong: { text: string; change?: { from: Json; to: Json } } | undefined =
    turnedDown || stalled
      ? undefined
      : (wrongElement(run, index, facts) ??
        wrongField(run, index, facts) ??
        wrongRead(run, index, facts) ??
        wrongText(run, index, facts));

  const newlyAsync = (accepted(calls) && !accepted(sealed)) || (inProgress(calls) && !inProgress(sealed));
  const oneShot = failed !== undefined && failed.timeoutMs === undefined;
  const early = wrong
    ? wrong.change !== undefined && wrong.change.to !== null && isNotReady(wrong.change.to)
    : isNotReady(failed?.received) && inProgress(calls.slice(-1));
  if (newlyAsync ? early || !wrong?.change || isNotReady(wrong.change.to) : early && oneShot)
    return { state: 'pending' };
  // A page that was read once, while a response was still on its way, was only read too soon.
  const racing =
    oneShot &&
    calls.some(
      (call) => !call.direct && !isStream(call) && run.startedAt + call.startMs + call.durationMs >= failure.at - 30,
    );
  if (racing) return { state: 'pending' };
  return wrong ? { state: 'persists', symptom: 'value', location, ...wrong } : { state: 'drift' };
}
