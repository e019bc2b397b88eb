import type { Seen } from '../../model/comparison.js';
import { isLeaf, leavesOf, pathShape, valueAt } from '../../model/json.js';
import { accepts } from '../../model/predicate.js';
import { distinct, same } from '../../support/collections.js';
import { shownIn } from '../../support/likeness.js';
import { callsOf } from '../../traffic/calls.js';
import { on } from '../find/routes.js';
import { nudge } from '../nudge.js';
import { inTurn, type Probe, type View } from '../probe.js';
import { latestCalls, shownTo, sourcesOf } from '../sources.js';
import { aimAtText } from './aim-text.js';
import type { ValueFault } from './fault.js';
import { ladder, valueFault } from './ladder.js';

/** Faults in the values that the check's own code read. */
const read = (view: View, assertion: Seen, aim: number): Probe<ValueFault>[] =>
  sourcesOf(view, assertion).flatMap(({ call, leaves, headers }, age) => [
    ...leaves.flatMap(({ path, value }) => ladder(valueFault(view, call, { in: 'json', path }, value), assertion, aim)),
    ...headers.flatMap(([name, value]) =>
      ladder(valueFault(view, call, { in: 'header', name }, value), assertion, aim),
    ),
    ...(age < 4 ? aimAtText(view, call, assertion, aim) : []),
  ]);

/** Faults in the responses from which a page shows these texts. */
function behind(view: View, assertion: Seen, aim: number, texts: string[]): Probe<ValueFault>[] {
  const candidates = latestCalls(view, assertion).flatMap((call, age) =>
    leavesOf(call.json).flatMap((leaf) => {
      const { value } = leaf;
      if (typeof value !== 'string' && typeof value !== 'number') return [];
      const [shown] = texts.flatMap((text) => shownIn(text, value) ?? []);
      return shown
        ? [{ call, leaf, shown, rank: Math.min(shown.length, 5) + Number(typeof value === 'number') - age / 2 }]
        : [];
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
  if (!incident || field.in !== 'json' || fault.volatile || fault.nudge !== 'next') return [];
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
