import type { Seen } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import { isLeaf, leavesOf, pathShape, valueAt } from '../../model/json.js';
import { accepts, pinned } from '../../model/predicate.js';
import { distinct, same } from '../../support/collections.js';
import { shownIn } from '../../support/likeness.js';
import { type Call, callsOf } from '../../traffic/calls.js';
import { parseJson } from '../../traffic/route.js';
import { on } from '../find/routes.js';
import { nudge } from '../nudge.js';
import { inTurn, type Probe, type View } from '../probe.js';
import { latestCalls, shownTo, sourcesOf } from '../sources.js';
import { aimAtText } from './aim-text.js';
import { encodedIn } from './encoded.js';
import type { ValueFault } from './fault.js';
import { ladder, valueFault } from './ladder.js';

/** A shorter text stands in many others by chance. */
const MIN_PART = 4;
const MAX_NUMBERS = 4;

/** Faults inside a longer text: in the part that the assertion pins down, or that the check cut out of it. */
function inside(view: View, call: Call, assertion: Seen, aim: number): Probe<ValueFault>[] {
  const { received, args, negated } = assertion;
  if (typeof received !== 'string' || received.length < MIN_PART || negated) return [];
  const texts = leavesOf(call.json).filter(({ value }) => typeof value === 'string' && value.includes(received));
  const whole = texts.filter(({ value }) => value === received);
  const part = whole.length > 0 ? pinned(received, args[0]) : received;
  return (part ? (whole.length > 0 ? whole : texts) : [])
    .slice(0, 2)
    .flatMap(({ path, value }) =>
      ladder({ ...valueFault(view, call, { in: 'json', path }, value), part }, assertion, aim),
    );
}

/** Where in a decoded text an asserted value may come from. A number may be worked out of any, as a lifetime is. */
function placesIn(text: string, { received, args }: Seen): NonNullable<ValueFault['encoded']>[] {
  if (typeof received === 'number')
    return leavesOf(parseJson(Buffer.from(text)))
      .flatMap(({ path, value }) => (typeof value === 'number' ? { path } : []))
      .slice(0, MAX_NUMBERS);
  const isIn = typeof received === 'string' && received.length >= MIN_PART && text.includes(received);
  return isIn ? [{ part: pinned(received, args[0]) ?? pinned(text, received) }] : [];
}

/** Faults in a text that the check decoded from a field. */
function inEncoded(view: View, call: Call, assertion: Seen, aim: number): Probe<ValueFault>[] {
  if (assertion.negated || assertion.received === call.status) return [];
  return leavesOf(call.json).flatMap(({ path, value }) =>
    placesIn(encodedIn(value)?.text ?? '', assertion).flatMap((encoded) => {
      const fault = { ...valueFault(view, call, { in: 'json', path }, value), encoded };
      const hows: Nudge[] = encoded.path ? ['previous'] : ['truncate', 'prefix', 'suffix'];
      return { fault, aim, ifCaught: hows.map((how) => ({ fault: { ...fault, nudge: how }, aim })) };
    }),
  );
}

/** Faults in the values that the check's own code read. */
const read = (view: View, assertion: Seen, aim: number): Probe<ValueFault>[] =>
  sourcesOf(view, assertion).flatMap(({ call, leaves, headers }, age) => [
    ...leaves.flatMap(({ path, value }) => ladder(valueFault(view, call, { in: 'json', path }, value), assertion, aim)),
    ...headers.flatMap(([name, value]) =>
      ladder(valueFault(view, call, { in: 'header', name }, value), assertion, aim),
    ),
    ...(age < 4 ? [inside, inEncoded, aimAtText].flatMap((each) => each(view, call, assertion, aim)) : []),
  ]);

/** Faults in the responses from which a page shows these texts. */
function behind(view: View, assertion: Seen, aim: number, texts: string[]): Probe<ValueFault>[] {
  const candidates = latestCalls(view, assertion).flatMap((call, age) =>
    leavesOf(call.json).flatMap((leaf) => {
      const { value } = leaf;
      if (typeof value !== 'string' && typeof value !== 'number') return [];
      const [shown] = texts.flatMap((text) => shownIn(text, value) ?? []);
      if (!shown) return [];
      // A text that shows a value beside the key above it, as "Errors: 3" does, has more from there than from elsewhere.
      const keys = leaf.path.filter((key) => typeof key === 'string' && texts.some((text) => shownIn(text, key)));
      const rank = Math.min(shown.length, 5) + Number(typeof value === 'number') + (keys.length > 0 ? 5 : 0) - age / 2;
      return [{ call, leaf, shown, rank }];
    }),
  );
  const likeliest = distinct(
    candidates.sort((a, b) => b.rank - a.rank),
    ({ call, leaf }) => call.route + pathShape(leaf.path),
  );
  const probes = likeliest.slice(0, 3).flatMap(({ call, leaf, shown }) => {
    const how = (['next', 'scramble'] as const).find(
      (each) =>
        texts.length !== 1 ||
        !accepts(
          assertion,
          texts[0]?.replace(shown, () => String(nudge(shown, each))),
        ),
    );
    return how
      ? [{ fault: { ...valueFault(view, call, { in: 'json', path: leaf.path }, leaf.value), nudge: how }, aim }]
      : [];
  });
  return inTurn(probes);
}

/** The wrong value that the incident itself had in the place of an asserted one. */
function symptom({ home, incident }: View, { fault, aim }: Probe<ValueFault>): Probe<ValueFault>[] {
  const { field } = fault;
  if (!incident || field.in !== 'json' || fault.volatile || fault.part || fault.nudge !== 'next') return [];
  const values = on(callsOf(incident.run.recording, home), fault.route).map(({ json }) => valueAt(json, field.path));
  const to = values.at(-1);
  if (to === undefined || !isLeaf(to) || values.some((each) => same(each, fault.value))) return [];
  return [
    { fault: { ...fault, to }, aim },
    { fault: { ...fault, to, once: true }, aim },
  ];
}

export function aimAtValues(view: View): Probe[] {
  const aimed = view.targets.flatMap(([assertion, aim]) => [
    ...read(view, assertion, aim),
    ...shownTo(view, assertion).flatMap(({ texts }) => behind(view, assertion, aim, texts)),
  ]);
  return [...aimed.flatMap((probe) => symptom(view, probe)), ...aimed];
}
