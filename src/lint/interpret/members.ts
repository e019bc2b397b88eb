import { listMember, primitiveMember } from './builtins.js';
import { callValue } from './calls.js';
import { noteAssignment, sourcesOfMember } from './effects.js';
import type { Machine } from './machine.js';
import { promiseMember } from './promises.js';
import {
  choice,
  constant,
  isNullish,
  list,
  native,
  operation,
  type Site,
  show,
  sourcesOf,
  type Term,
  type Thing,
  term,
  UNDEFINED,
  type Value,
} from './values.js';

export function memberTerm(object: Value, key: string): Term {
  const owner = show(object);
  const text = owner === 'globalThis' || owner === 'global' ? key : `${owner}${key.startsWith('[') ? '' : '.'}${key}`;
  return term(text, sourcesOfMember(text, sourcesOf([object])), { op: '.', key, parts: [object] });
}

/** Stands for any one item of a collection that is not fully known. */
export function elementOf(collection: Value): Value {
  const only = collection.kind === 'list' && collection.items.length === 1 && collection.items[0];
  return only && only.kind !== 'constant'
    ? only
    : term(`${show(collection)}[*]`, ['external', ...sourcesOf([collection])]);
}

export function keysOf(value: Value): Value {
  if (value.kind === 'list')
    return list(
      value.items.map((_, index) => constant(String(index))),
      value.open,
    );
  if (value.kind === 'thing' && !value.lookup && value.parent?.kind !== 'term') {
    return list([...value.props.keys()].map(constant));
  }
  return term(`Object.keys(${show(value)})`, sourcesOf([value]));
}

export function spreadInto(target: Thing, source: Value): void {
  if (source.kind === 'term') target.parent = source;
  // What the app answers may hold any field, and then replaces the default.
  if (source.kind === 'term' && source.sources.includes('app')) {
    for (const [key, value] of target.props) target.props.set(key, operation('??', [memberTerm(source, key), value]));
  }
  if (source.kind !== 'thing') return;
  for (const [key, value] of source.props) target.props.set(key, value);
  if (source.parent?.kind === 'term') target.parent = source.parent;
  if (source.lookup) target.parent = source;
}

function functionMember(machine: Machine, target: Thing, key: string): Value | undefined {
  if (key === 'call') return native(([self, ...args], site) => callValue(machine, target, args, site, self));
  if (key === 'apply') {
    return native(([self, args], site) =>
      callValue(machine, target, args?.kind === 'list' ? args.items : [], site, self),
    );
  }
  if (key !== 'bind') return undefined;
  return native(([self, ...first]) =>
    native((args, site) => callValue(machine, target, [...first, ...args], site, self)),
  );
}

function thingMember(machine: Machine, object: Thing, key: string, site: Site): Value {
  let owner: Value | undefined = object;
  for (; owner?.kind === 'thing'; owner = owner.parent) {
    machine.step();
    const found = owner.props.get(key) ?? owner.getters?.get(key)?.(object, site) ?? owner.lookup?.(key);
    if (found) return machine.narrowed(found);
  }
  if (owner) return getMember(machine, owner, key, site);
  if (object.call) return functionMember(machine, object, key) ?? memberTerm(object, key);
  // A field that was set under a name that is not known may be this one.
  const isOpen = key in Object.prototype || [...object.props.keys()].some((name) => name.startsWith('['));
  return isOpen ? { ...memberTerm(object, key), sources: ['external'] } : UNDEFINED;
}

export function getMember(machine: Machine, object: Value, key: string, site: Site): Value {
  machine.step();
  switch (object.kind) {
    case 'thing':
      return thingMember(machine, object, key, site);
    case 'list':
      return listMember(machine, object, key);
    case 'promise':
      return promiseMember(machine, object, key) ?? memberTerm(object, key);
    case 'constant':
    case 'pattern':
      return primitiveMember(machine, object, key);
    case 'term': {
      const [first, second] = object.parts;
      if (object.op !== '?' || !object.when || !first || !second) return memberTerm(object, key);
      if (isNullish(first) || isNullish(second))
        return getMember(machine, isNullish(first) ? second : first, key, site);
      if (first.kind !== 'thing' && second.kind !== 'thing' && first.kind !== 'promise') return memberTerm(object, key);
      return choice(object.when, getMember(machine, first, key, site), getMember(machine, second, key, site));
    }
  }
}

export function setMember(machine: Machine, object: Value, key: string, value: Value, site: Site): void {
  noteAssignment(machine, object, key, value, site);
  if (object.kind === 'thing') {
    object.props.set(key, machine.merged(object.props.get(key) ?? UNDEFINED, value, object.born));
  } else if (object.kind === 'list' && key === 'length' && value.kind === 'constant' && value.value === 0) {
    if (machine.doubts(object.born).length === 0 && !object.open) object.items = [];
  } else if (object.kind === 'list') {
    object.items.push(value);
    object.open = ['external'];
  }
}
