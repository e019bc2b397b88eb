// The ways to see that a red run got the wrong value in the right place.

import { findElement, pagesAlike } from '../../faults/find/elements.js';
import { on } from '../../faults/find/routes.js';
import { fieldText } from '../../faults/value/fault.js';
import { findValue } from '../../faults/value/relocate.js';
import type { IntendedChange, Json } from '../../model/common.js';
import { show } from '../../model/describe.js';
import { type Baseline, expectsMadeValue } from '../../model/incident.js';
import { isLeaf, nodesOf } from '../../model/json.js';
import { looksAsItDid, type PageElement, sighted } from '../../model/page.js';
import { accepts, isTextMatcher, withChanges } from '../../model/predicate.js';
import { assertionThatFailed, type Run } from '../../model/run.js';
import { same } from '../../support/collections.js';
import { shapeOf } from '../../support/likeness.js';
import { type Call, callsOf } from '../../traffic/calls.js';
import { parseJson } from '../../traffic/route.js';

/** What the original got in place of the sealed value. */
export interface Wrong {
  text: string;
  change?: { from: Json; to: Json };
  /** It is a smaller count or a shorter list. */
  fewer?: boolean;
}

const sizeOf = (value: Json) => (Array.isArray(value) ? value.length : typeof value === 'number' ? value : Number.NaN);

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
export function wrongField(run: Run, index: number | undefined, { baseline, sealed, patched, home, changes }: Case) {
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
    const findIn = (each: Call[], sought = fault) =>
      findValue(sought, on(sealed, fault.route), on(each, fault.route), { changes, moves: [] });
    const theirs = findIn(calls);
    if (theirs.state !== 'found' || !theirs.changed) continue;
    const { to } = theirs.changed;
    const asked = baseline.assertions[assertion];
    const isAllowed =
      asked?.received === fault.value && accepts({ ...asked, args: withChanges(asked.args, changes) }, to);
    if (isAllowed && !accepts(asked, to)) continue;
    const holds = (each: Call[], value: Json) => {
      const place = findIn(each, { ...fault, value });
      return place.state === 'found' && !place.changed;
    };
    // An earlier stage of the flow, such as a draft that is later paid, is not a wrong value.
    const askedDifferently = holds(patched, fault.value) && !holds(sealed, to) && !holds(patched, to);
    if (assertion === index || askedDifferently)
      return {
        text: `${fieldText(fault.field)} in ${fault.route} is ${show(to)}, not ${show(fault.value)}`,
        change: theirs.changed,
      };
  }
  return undefined;
}

const isSilentRegion = ({ text, attributes }: PageElement) =>
  text === '' && (/^(alert|status|log)$/.test(attributes.role ?? '') || 'aria-live' in attributes);

/** The same element on the same page, showing what the assertion refuses. */
export function wrongElement(run: Run, index: number | undefined, { baseline, changes }: Case) {
  const [sealed, failed] = [baseline.assertions[index ?? -1], assertionThatFailed(run)];
  const [before, now] = [
    baseline.snapshots[sealed?.sighting?.snapshot ?? -1],
    run.snapshots[failed?.sighting?.snapshot ?? -1],
  ];
  if (!sealed || !failed || !before || !now || expectsMadeValue(sealed) || pagesAlike(before, now) < 0.55)
    return undefined;
  const [old, found] = [sighted(baseline.snapshots, sealed.sighting), sighted(run.snapshots, failed.sighting)];
  const many = Array.isArray(sealed.args[0]) || sealed.matcher === 'toHaveCount';
  if (found.length === 0 || (!many && found.length > 1)) return undefined;
  if (!many && old[0] && found[0] && looksAsItDid(old[0], found[0], now)) return undefined;
  // A live region waits empty on the page until there is something to say.
  if (old.length === 0 && found.every(isSilentRegion)) return undefined;
  const read = (elements: typeof old): Json => {
    const texts = elements.map((each) => (sealed.matcher === 'toHaveValue' ? (each.value ?? each.text) : each.text));
    return sealed.matcher === 'toHaveCount' ? elements.length : many ? texts : (texts[0] ?? '');
  };
  const whole = (page: typeof now) => page.elements.find(({ tag }) => tag === 'body')?.text ?? '';
  const pictured = /Screenshot|Snapshot/.test(sealed.matcher);
  const [from, to] = pictured && sealed.subject === 'page' ? [whole(before), whole(now)] : [read(old), read(found)];
  // A sibling that was red before has only the patched check's page to go by.
  const wanted = same(from, to) ? (sealed.args[0] ?? from) : from;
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
  return {
    text: `the page shows ${show(to)}, not ${show(wanted)}`,
    change: { from: first, to: second },
    fewer: sizeOf(to) < sizeOf(from),
  };
}

/** An element whose text the failed assertion reads in some other way, and that shows another text in the same place. */
export function wrongText(run: Run, index: number | undefined, { baseline, changes }: Case) {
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
    const place = findElement({ sealed: baseline.snapshots, sighting, now, changes });
    const page = baseline.snapshots[sighting.snapshot];
    if (
      place.state !== 'found' ||
      !page ||
      place.element.path !== fault.element.path ||
      pagesAlike(page, place.page) < 0.55
    )
      continue;
    const [from, to] = [fault.element.text, place.element.text];
    // What stands beside the part that is asked for may be another in each run.
    const sealed = baseline.assertions[index ?? -1];
    const isAccepted = !!sealed && fault.effect.part !== undefined && !sealed.negated && accepts(sealed, to) === true;
    if (!isAccepted && !to.includes(from) && to !== withChanges(from, changes))
      return { text: `the page shows ${show(to)}, not ${show(from)}`, change: { from, to } };
  }
  return undefined;
}

/** The value that the check's own code read, where it is a value of the right kind and only the wrong one. */
export function wrongRead(run: Run, index: number | undefined, { baseline, changes, sealed: traffic }: Case) {
  const [sealed, failed] = [baseline.assertions[index ?? -1], assertionThatFailed(run)];
  if (!sealed || failed?.subject !== 'value' || sealed.volatile) return undefined;
  // A sibling that was red before has only what the patched check read, which the original may refuse.
  const healthy = accepts(sealed, sealed.received) === false ? undefined : sealed.received;
  const [from = sealed.args[0] ?? null, to = null] = [healthy, failed.received];
  // A text that holds JSON, as a snapshot does, has the shape of that.
  const opened = (value: Json) => (typeof value === 'string' ? (parseJson(Buffer.from(value)) ?? value) : value);
  const shape = (value: Json) =>
    [
      ...new Set(
        nodesOf(opened(value)).map(
          (node) => `${shapeOf(node.path.join())} ${node.value === null ? null : typeof node.value}`,
        ),
      ),
    ].sort();
  // A route that has moved or turns the request down, or that now answers later, has no wrong value.
  const isStatus =
    traffic.some(({ status }) => status === from) &&
    run.recording.some(({ status }) => status === to && (status >= 300 || status === 202));
  // A number that stands in a response is a value of its own, and no length of a list.
  const isCount = !baseline.faults.some(
    ({ fault, assertion }) => assertion === index && fault.kind === 'value' && fault.value === from,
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
  return {
    text: `it reads ${show(to)}, not ${show(from)}`,
    change: isLeaf(to) ? { from, to } : undefined,
    fewer: isCount && sizeOf(to) < sizeOf(from),
  };
}
