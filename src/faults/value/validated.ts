// A schema, a custom matcher or a throw does not show which values it takes. Where a patch edits such code, each field
// that the code names gets a value of every wrong sort, and the two versions' answers are compared.

import { claimsOf } from '../../model/claims.js';
import type { Json } from '../../model/common.js';
import type { RequiredFault } from '../../model/fault.js';
import { isObject, lastKey, leavesOf, nodesOf, pathShape } from '../../model/json.js';
import { accepts } from '../../model/predicate.js';
import { distinct, same } from '../../support/collections.js';
import { memo } from '../../support/memo.js';
import type { Call } from '../../traffic/calls.js';
import { on } from '../find/routes.js';
import { type Found, type Ground, pairOf, tentative } from '../ground.js';
import { nudge } from '../nudge.js';
import { placeOfObject } from './absent-fields.js';
import type { ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';

const MAX_FIELDS = 24;
const MAX_OBJECTS = 6;
const MAX_NAMED = 3;

function isCaughtUnseen(required: RequiredFault, ground: Ground): boolean {
  const { fault, assertion } = required;
  if (fault.kind !== 'value' || fault.field.in !== 'json' || fault.part) return false;
  // A made-up value is mostly one that the check carries on, and then it is the app that refuses it.
  if (fault.volatile) return false;
  if (assertion === undefined) return true;
  const sealed = ground.open.has(assertion) ? pairOf(required, ground)?.sealed : undefined;
  const isPlain = !!sealed && same(sealed.received, fault.value) && accepts(sealed, fault.value) !== undefined;
  return sealed?.subject === 'value' && !isPlain && claimsOf(sealed).length === 0;
}

const namesIn = (calls: Call[]) =>
  new Set(calls.flatMap(({ json, url }) => [new URL(url).pathname, ...nodesOf(json).map(({ path }) => lastKey(path))]));

function wrongSorts(value: Json, lost: string[], texts: string[]): Json[] {
  const limits = lost.map(Number).filter(Number.isFinite).slice(0, MAX_NAMED);
  const ofItsType =
    typeof value === 'number'
      ? [nudge(value, 'fraction'), nudge(value, 'far-above'), 0, -1, ...limits.flatMap((each) => [each - 1, each + 1])]
      : typeof value === 'string'
        ? ['', nudge(value, 'scramble'), nudge(value, 'suffix'), ...texts.slice(0, MAX_NAMED)]
        : [];
  return [...new Set([null, nudge(value, 'retype'), ...ofItsType])].flatMap((each) =>
    each === undefined || each === value ? [] : [each],
  );
}

/** A header that the sources name less often may have been looked for, in a way that showed no value. */
export function unnamedHeaders(ground: Ground): Found[] {
  const lost = ground.code.words.lost.map((word) => word.toLowerCase());
  const headers = ground.traffic.sealed.flatMap(({ route, direct, responseHeaders }) =>
    responseHeaders.flatMap(([name, value]) => (direct && lost.includes(name) ? { route, name, value } : [])),
  );
  return distinct(headers, ({ name }) => name).flatMap(({ route, name, value }) => {
    const fault: ValueFault = {
      kind: 'value',
      route,
      field: { in: 'header', name },
      value,
      nudge: 'absent',
      volatile: true,
    };
    const place = relocateValue(tentative(fault, {}).required, fault, ground);
    return place.state === 'found' ? place : [];
  });
}

/** The words that a patch takes out and puts in, but for the fields and routes that have other names now. */
export const beyondRenames = memo(({ traffic, code }: Ground): { lost: string[]; gained: string[] } => {
  const [before, now] = [namesIn(traffic.sealed), namesIn(traffic.patched)];
  return {
    lost: code.words.lost.filter((word) => now.has(word) || !before.has(word)),
    gained: code.words.gained.filter((word) => before.has(word) || !now.has(word)),
  };
});

export function validatedFields(ground: Ground): Found[] {
  const { baseline, traffic, code } = ground;
  if (code.outline) return [];
  const { lost, gained } = beyondRenames(ground);
  if (lost.length + gained.length === 0) return [];

  const texts = code.words.texts.filter((text) => gained.includes(text) && !text.includes('/'));
  const catches = baseline.faults.filter((each) => isCaughtUnseen(each, ground));
  const routeOf = ({ fault }: RequiredFault) => ('route' in fault ? fault.route : '');
  return distinct(catches, routeOf).flatMap((required) => {
    const call = on(traffic.sealed, routeOf(required)).findLast(({ direct, json }) => direct && json !== undefined);
    const successor = ground.routes.get(call?.route ?? '');
    if (!call || successor?.state !== 'found') return [];
    const { route, json } = call;
    const caught = { assertion: required.assertion, caughtAt: required.caughtAt, caughtBy: required.caughtBy };
    const fields = distinct(leavesOf(json), ({ path }) => pathShape(path))
      .filter(({ path }) => code.words.known.includes(lastKey(path)))
      .slice(0, MAX_FIELDS)
      .flatMap(({ path, value }) => {
        // It holds whatever stands there, since a run may make the value up.
        const fault: ValueFault = {
          kind: 'value',
          route,
          field: { in: 'json', path },
          value,
          nudge: 'next',
          volatile: true,
        };
        const place = relocateValue(tentative(fault, caught).required, fault, ground);
        if (place.state !== 'found' || place.fault.kind !== 'value') return [];
        const moved = place.fault;
        const isNamesake = moved.field.in === 'json' && lastKey(moved.field.path) === lastKey(path);
        const isItself = moved.value === value || (isNamesake && typeof moved.value === typeof value);
        if (moved.route !== successor.route || !isItself) return [];
        return wrongSorts(value, lost, texts).map((to) =>
          tentative({ ...moved, to }, { ...caught, fault: { ...fault, to } }),
        );
      });
    const objects = distinct(
      nodesOf(json).filter(({ value }) => isObject(value)),
      ({ path }) => pathShape(path),
    );
    const extra = { kind: 'collection', change: 'extend' } as const;
    return fields.concat(
      objects.slice(0, MAX_OBJECTS).flatMap((object) => {
        const place = placeOfObject(object, route, ground);
        return place?.route === successor.route
          ? tentative({ ...extra, ...place }, { ...caught, fault: { ...extra, route, path: object.path } })
          : [];
      }),
    );
  });
}
