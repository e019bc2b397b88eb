// One field, header or piece of text changed to a near miss.
import type { Json } from '../../model/common.js';
import { asksTheSame } from '../../model/comparison.js';
import { show } from '../../model/describe.js';
import type { Fault, Nudge } from '../../model/fault.js';
import { isLeaf, valueAt, withValue } from '../../model/json.js';
import { accepts, pinned } from '../../model/predicate.js';
import type { Header } from '../../model/recording.js';
import type { Answer } from '../../proxy/upstream.js';
import { same } from '../../support/collections.js';
import { headerOf, parseJson } from '../../traffic/route.js';
import { on } from '../find/routes.js';
import { type Found, type Ground, pairOf } from '../ground.js';
import type { FaultKind } from '../kind.js';
import { nudge } from '../nudge.js';
import { failing, neverAdvancing } from '../transport.js';
import { doubtAbout, impliedBy, NEAR_MISSES, nudged, wordsIn } from '../variants.js';
import { aimAtValues } from './aim.js';
import { atTheEdge } from './edge.js';
import { fieldText, type ValueFault, wrongValue } from './fault.js';
import { lostFields } from './lost-fields.js';
import { relocateValue } from './relocate.js';
import { sweep } from './sweep.js';

function changed(fault: ValueFault, answer: Answer): Answer | undefined {
  const { field } = fault;
  const json = field.in === 'json' ? parseJson(answer.body) : undefined;
  const text = field.in === 'text' ? answer.body.toString() : '';
  let found: Json | undefined;
  if (field.in === 'json') found = valueAt(json, field.path);
  else if (field.in === 'header') found = headerOf(answer.headers, field.name);
  else if (text.includes(field.before + field.text)) found = field.text;
  if (found === undefined || !isLeaf(found)) return undefined;
  if (fault.volatile ? found === null : !same(found, fault.value)) return undefined;
  const wrong = wrongValue(fault, found);
  if (same(wrong, found)) return undefined;

  if (field.in === 'header') {
    const header: Header[] = wrong === undefined || wrong === null ? [] : [[field.name, String(wrong)]];
    return { ...answer, headers: [...answer.headers.filter(([name]) => name !== field.name), ...header] };
  }
  const body =
    field.in === 'json'
      ? JSON.stringify(withValue(json ?? null, field.path, wrong))
      : text.replace(field.before + field.text, () => field.before + String(wrong ?? ''));
  return { ...answer, body: Buffer.from(body) };
}

function nearMisses(found: Found, { value, part: cut }: ValueFault, ground: Ground): Json[] {
  const doubt = doubtAbout(found, ground);
  const read = doubt?.sealed.received;
  if (!doubt || read === undefined || asksTheSame(doubt.pair) || !(same(read, value) || read === cut)) return [];
  const part = typeof read === 'string' ? pinned(read, doubt.sealed.args[0]) : undefined;
  const within = (piece: string, how: Nudge) => String(read).replace(part ?? '', (all) => nudged(all, how, piece));
  return [
    ...doubt.named.filter((each) => typeof each === typeof read),
    ...(typeof read === 'string' ? doubt.leaks(read, part).map(({ wrong }) => wrong) : []),
    ...NEAR_MISSES.map((how) => nudge(read, how) ?? null),
    ...(part ? [part, ...wordsIn(part).slice(0, 4)].map((piece) => within(piece, 'next')) : []),
  ]
    .filter(doubt.mayLeak)
    .map((wrong) => (same(read, value) ? wrong : String(value).replace(String(read), () => String(wrong))));
}

/** A wrong value that the patch's author could not know, against a check that fails only on the faults it expects. */
function unforeseen({ required }: Found, { value }: ValueFault, ground: Ground): Json[] {
  const { sealed, now } = pairOf(required, ground) ?? {};
  const { files, seed } = ground.code;
  if (!sealed || !now?.stack.some(({ file }) => files.includes(file))) return [];
  const to = typeof value === 'number' ? value + 2 + (seed % (Math.ceil(Math.abs(value)) + 10)) : seed.toString(36);
  return typeof to === typeof value && same(sealed.received, value) && accepts(sealed, to) === false ? [to] : [];
}

/** Where a value now comes from another request, or only after waiting, it must not be all right that it never comes. */
function neverComing({ required }: Found, { route, value, field }: ValueFault, { traffic, pending }: Ground): Fault[] {
  if (field.in !== 'json' || !('route' in required.fault)) return [];
  const [first] = on(traffic.patched, route);
  const late = pending && first !== undefined && !same(valueAt(first.json, field.path), value);
  const moved = route !== required.fault.route;
  return [...(moved ? [failing(route)] : []), ...(late ? [neverAdvancing(route)] : [])];
}

export const value: FaultKind<ValueFault> = {
  kind: 'value',
  aim: aimAtValues,
  sweep,
  change: (fault) => async (real) => changed(fault, await real()),
  relocate: relocateValue,
  propose: lostFields,
  closer: atTheEdge,

  describe(fault) {
    const healthy = fault.to === undefined ? (fault.part ?? fault.value) : fault.value;
    const wrong = wrongValue(fault, healthy);
    const change = wrong === undefined ? 'left out' : `changed from ${show(healthy)} to ${show(wrong)}`;
    return `${fieldText(fault.field)} ${change} in ${fault.route}`;
  },

  variants(found, fault, ground) {
    const values = [...nearMisses(found, fault, ground), ...unforeseen(found, fault, ground)];
    return [
      ...values.filter((to) => !same(to, fault.value)).map((to) => ({ ...fault, once: undefined, to })),
      ...neverComing(found, fault, ground),
    ].map((each) => impliedBy(found, each));
  },
};
