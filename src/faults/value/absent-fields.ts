// A field or a header that an assertion wants absent, put where it would stand.
import { isWithin } from '../../model/comparison.js';
import type { JsonPath } from '../../model/fault.js';
import type { SealedAssertion } from '../../model/incident.js';
import { isLeaf, isObject, type Node, nodesOf, pathShape, pathText } from '../../model/json.js';
import { canonical } from '../../model/predicate.js';
import { distinct, same } from '../../support/collections.js';
import { headerOf } from '../../traffic/route.js';
import { on } from '../find/routes.js';
import { caughtBy, type Found, type Ground, tentative } from '../ground.js';
import type { ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';

/** Where the source does not say which object it is, so many are tried, the outermost first. */
const MAX_OBJECTS = 4;
const MAX_FIELDS = 8;

function absentName(sealed: SealedAssertion, { code }: Ground): string | undefined {
  const { matcher, negated, args } = canonical(sealed);
  if (matcher === 'toHaveProperty')
    return negated && args.length === 1 && /^[\w-]+$/.test(String(args[0])) ? String(args[0]) : undefined;
  const isAbsent = isObject(sealed.received) && sealed.received.$undefined === true;
  return isAbsent ? code.fields.find((span) => isWithin(span, sealed.stack.slice(0, 1)))?.name : undefined;
}

/** An object is where its fields are. It has moved only once none of them is left in its place. */
export function placeOfObject(
  { path, value }: Node,
  route: string,
  ground: Ground,
): { route: string; path: JsonPath } | undefined {
  const fields = Object.entries(isObject(value) ? value : {}).filter(([, each]) => isLeaf(each));
  const places = fields.slice(0, MAX_FIELDS).flatMap(([key, each]) => {
    const fault: ValueFault = {
      kind: 'value',
      route,
      field: { in: 'json', path: [...path, key] },
      value: each,
      nudge: 'next',
    };
    const place = relocateValue(tentative(fault, {}).required, fault, ground);
    const now = place.state === 'found' && place.fault.kind === 'value' ? place.fault : undefined;
    return now?.field.in === 'json' ? { route: now.route, path: now.field.path.slice(0, -1) } : [];
  });
  const [only, other] = distinct(places, (each) => each.route + pathText(each.path));
  return (
    places.find((each) => same(each.path, path)) ?? (fields.length === 0 ? { route, path } : other ? undefined : only)
  );
}

/** After a move, such an assertion passes at the old place as it does at the new one, so only this tells them apart. */
export const absentFields = (ground: Ground): Found[] =>
  ground.pairing.pairs.flatMap(({ sealed }, assertion) => {
    const key = sealed.subject === 'value' ? absentName(sealed, ground) : undefined;
    const call = on(ground.traffic.sealed, sealed.after ?? '').at(-1);
    const isOpen = ground.open.has(assertion);
    if (!key || !call || (!isOpen && ground.traffic.originalGreen)) return [];
    const objects = nodesOf(call.json).filter(({ value }) => isObject(value));
    const read = objects.filter(({ value }) => same(value, sealed.received));
    const caught = {
      ...caughtBy(sealed, assertion),
      implied: read.length > 0,
    };
    return distinct(read.length > 0 ? read : objects, ({ path }) => pathShape(path))
      .sort((a, b) => a.path.length - b.path.length)
      .slice(0, MAX_OBJECTS)
      .flatMap((object) => {
        const place = placeOfObject(object, call.route, ground);
        const extra = { kind: 'collection', change: 'extend', key } as const;
        const fault = { ...extra, route: call.route, path: object.path };
        const isNeeded = place && (isOpen || !same(place.path, object.path));
        return isNeeded ? tentative({ ...extra, ...place }, { ...caught, fault }) : [];
      });
  });

/** A run does not show whether a name was looked up in the body or among the headers. The original confirms which. */
export const absentHeaders = (ground: Ground): Found[] =>
  ground.pairing.pairs.flatMap(({ sealed }, assertion) => {
    const name = sealed.subject === 'value' && ground.open.has(assertion) ? absentName(sealed, ground) : undefined;
    const call = on(ground.traffic.sealed, sealed.after ?? '').at(-1);
    const place = ground.routes.get(call?.route ?? '');
    const readsHeaders = ground.code.words.known.includes('headers');
    if (!name || !call || !readsHeaders || place?.state !== 'found' || name !== name.toLowerCase()) return [];
    if (headerOf(call.responseHeaders, name) !== undefined) return [];
    const implied = name.includes('-') && !call.json;
    const added = { kind: 'value', field: { in: 'header', name }, value: null, nudge: 'next', to: 'present' } as const;
    const caught = { ...caughtBy(sealed, assertion), fault: { ...added, route: call.route }, implied };
    return tentative({ ...added, route: place.route }, caught);
  });
