// More faults in a value that an assertion watches, where a patch may have changed what that assertion accepts.
import type { Json } from '../../model/common.js';
import { asksTheSame } from '../../model/comparison.js';
import type { Fault, Nudge } from '../../model/fault.js';
import { isObject, valueAt } from '../../model/json.js';
import { accepts, boundOf, literalsOf, pinned } from '../../model/predicate.js';
import { same } from '../../support/collections.js';
import { on } from '../find/routes.js';
import { type Found, type Ground, pairOf } from '../ground.js';
import { nudge } from '../nudge.js';
import { failing, neverAdvancing } from '../transport.js';
import { doubtAbout, impliedBy, NEAR_MISSES, nudged, varied, wordsIn } from '../variants.js';
import { decoded, type ValueFault } from './fault.js';
import { sumsAbove } from './sums.js';

const MAX_NAMED = 3;
const MAX_PIECES = 12;

function nearMisses(found: Found, { value, part: cut }: ValueFault, ground: Ground): Json[] {
  const doubt = doubtAbout(found, ground);
  const read = doubt?.sealed.received;
  if (!doubt || read === undefined || asksTheSame(doubt.pair) || !(same(read, value) || read === cut)) return [];
  const part = typeof read === 'string' ? pinned(read, doubt.sealed.args[0]) : undefined;
  const within = (piece: string, how: Nudge) => String(read).replace(part ?? '', (all) => nudged(all, how, piece));
  const { now } = doubt.pair;
  return [
    ...(now && (read === null || typeof read === 'string') && accepts(now, '') ? [''] : []),
    ...doubt.named.filter((each) => typeof each === typeof read),
    ...(typeof read === 'string' ? doubt.leaks(read, part).map(({ wrong }) => wrong) : []),
    ...NEAR_MISSES.map((how) => nudge(read, how) ?? null),
    ...(part ? [part, ...wordsIn(part).slice(0, 4)].map((piece) => within(piece, 'next')) : []),
  ]
    .filter(doubt.mayLeak)
    .map((wrong) => (same(read, value) ? wrong : String(value).replace(String(read), () => String(wrong))));
}

/** The marks that a patch newly spells out, by themselves or in a pattern. */
function separatorsIn({ code }: Ground): string[] {
  const patterns = code.literals.flatMap((each) => (isObject(each) ? String(each.$regex).replace(/\\s/g, ' ') : []));
  const texts = code.literals.filter((each) => typeof each === 'string');
  const marks = [...code.words.texts, ...texts, ...patterns.flatMap((each) => each.match(/[ ,;]/g) ?? [])];
  return code.outline ? [] : [...new Set(marks.filter((each) => /^[^\p{L}\d]{1,2}$/u.test(each)))].slice(0, MAX_NAMED);
}

/** A wrong value that the patch's author could not know, against a check that fails only on the faults it expects. */
function unforeseen({ required }: Found, { value }: ValueFault, ground: Ground): Json[] {
  const { sealed, now } = pairOf(required, ground) ?? {};
  const { files, seed } = ground.code;
  if (!sealed || !now?.stack.some(({ file }) => files.includes(file))) return [];
  const to = typeof value === 'number' ? value + 2 + (seed % (Math.ceil(Math.abs(value)) + 10)) : seed.toString(36);
  // No near miss gets past a check that has come to drop the sign.
  const signs = typeof value === 'number' && !ground.code.outline ? [-value] : [];
  // Nor past one that has come to cut a text at a mark and look at one piece, or to put one mark for another.
  const marks = typeof value === 'string' ? separatorsIn(ground) : [];
  const pieces = marks.flatMap((mark) => [
    `${value}${mark}${to}`,
    `${to}${mark}${value}`,
    ...marks.map((other) => String(value).replace(other, () => mark)),
  ]);
  // A bundle holds no number that a bound was put on, since that may be a timing. A count of 0 equals its rate too,
  // so the original must also have caught the field just past the bound.
  const isHeldToIt = ground.baseline.faults.some(
    ({ assertion, fault }) => assertion === required.assertion && fault.kind === 'value' && fault.nudge === 'next',
  );
  const isRead =
    boundOf(sealed) && !sealed.volatile ? isHeldToIt && same(now.received, value) : same(sealed.received, value);
  return [to, ...signs, ...pieces].filter(
    (each) => typeof each === typeof value && isRead && accepts(sealed, each) === false,
  );
}

/** Where a value now comes from another request, or only after waiting, it must not be all right that it never comes. */
function neverComing({ required }: Found, { route, value, field }: ValueFault, { traffic, pending }: Ground): Fault[] {
  if (field.in !== 'json' || !('route' in required.fault)) return [];
  const [first] = on(traffic.patched, route);
  const late = pending && first !== undefined && !same(valueAt(first.json, field.path), value);
  const moved = route !== required.fault.route;
  return [...(moved ? [failing(route)] : []), ...(late ? [neverAdvancing(route)] : [])];
}

/**
 * An assertion on what the check makes of a value does not show which values it takes. Of the texts that the patch
 * newly names, those are tried that are written as the healthy one is. One on `typeof` gets a value of another type.
 */
function unseenMisses({ required }: Found, { value }: ValueFault, ground: Ground): Partial<ValueFault>[] {
  const pair = pairOf(required, ground);
  if (pair?.sealed.subject !== 'value' || same(pair.sealed.received, value)) return [];
  if (pair.sealed.received === typeof value) return asksTheSame(pair) ? [] : [{ nudge: 'retype', to: undefined }];
  const styleOf = (text: Json) =>
    String(text)
      .replace(/\p{Ll}[\p{Ll}_ -]*/gu, 'a')
      .replace(/\p{Lu}[\p{Lu}_]*/gu, 'A');
  return literalsOf({
    args: typeof value === 'string' && typeof pair.sealed.received !== 'string' ? ground.code.literals : [],
  })
    .filter((each) => each !== value && styleOf(each) === styleOf(value))
    .slice(0, MAX_NAMED)
    .map((to) => ({ to }));
}

/** An assertion on a text that has become a list may no longer mind which pieces there are. */
function otherPieces({ value, separator }: ValueFault): Partial<ValueFault>[] {
  if (!separator) return [];
  const pieces = String(value).split(separator);
  const lists = [
    [...pieces, 'unexpected'],
    ...[...pieces.keys()].slice(-MAX_PIECES).map((i) => pieces.toSpliced(i, 1)),
  ];
  return lists.map((each) => ({ to: each.join(separator) }));
}

/** Where code has changed, an assertion on a total may have come to stand in for one on its part. */
function withItsTotals({ field, route, value }: ValueFault, { traffic, code }: Ground): Partial<ValueFault>[] {
  if (field.in !== 'json' || typeof value !== 'number' || code.files.length === 0) return [];
  const call = on(traffic.patched, route).find(({ json }) => valueAt(json, field.path) === value);
  return sumsAbove(call?.json, field.path).length > 0 ? [{ summed: true, nudge: 'next', to: undefined }] : [];
}

export function valueVariants(found: Found, fault: ValueFault, ground: Ground): Found[] {
  // What an encoded field holds beside the part that is read may be a secret, and must not be spelled out.
  const plain = fault.encoded ? { ...decoded(fault), part: undefined } : fault;
  const values = [...nearMisses(found, plain, ground), ...unforeseen(found, plain, ground)];
  const implied = [
    ...values.filter((to) => !same(to, fault.value)).map((to) => ({ ...fault, once: undefined, to })),
    ...neverComing(found, fault, ground),
  ].map((each) => impliedBy(found, each));
  const unseen = found.changed
    ? []
    : [...unseenMisses(found, fault, ground), ...otherPieces(fault), ...withItsTotals(fault, ground)];
  return [...implied, ...unseen.map((miss) => varied(found, fault, { ...miss, once: undefined }))];
}
