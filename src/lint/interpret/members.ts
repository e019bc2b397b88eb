import { noteAssignment, sourcesOfMember } from './effects.js';
import type { Machine } from './machine.js';
import { promiseMember } from './promises.js';
import {
  type Constant,
  choice,
  constant,
  fromData,
  isNullish,
  type List,
  list,
  native,
  operation,
  type Pattern,
  primitiveOf,
  type Site,
  show,
  sourcesOf,
  stringOf,
  type Term,
  type Thing,
  term,
  toData,
  truthOf,
  UNDEFINED,
  unknown,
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

export type Model = (args: Value[], site: Site) => Value | undefined;

/** A function that `model` computes where it can, and that is a call of `fallback` otherwise. */
export function modelled(machine: Machine, fallback: Term, model: Model): Thing {
  return native((args, site) => model(args, site) ?? machine.follow.call(fallback, args, site));
}

/** Applies one of JavaScript's own pure functions, where every argument is known. */
export function fold(compute: (...data: never[]) => unknown, args: Value[]): Value | undefined {
  const known = args.map((arg) => toData(arg));
  if (known.includes(undefined)) return undefined;
  try {
    return fromData(compute(...(known.map((each) => each?.data) as never[])));
  } catch {
    return undefined;
  }
}

const PURE_METHODS =
  /^(to(Upper|Lower)Case|trim(Start|End)?|slice|substring|split|replace|includes|startsWith|endsWith|indexOf|charAt|at|toFixed|toString|join)$/;

function foldMethod(receiver: Value, key: string, args: Value[]): Value | undefined {
  const apply = (self: Record<string, (...rest: unknown[]) => unknown>, ...rest: unknown[]) => self[key]?.(...rest);
  return PURE_METHODS.test(key) ? fold(apply, [receiver, ...args]) : undefined;
}

function primitiveMember(machine: Machine, object: Constant | Pattern, key: string): Value {
  const text = stringOf(object);
  if (text !== undefined && key === 'length') return constant(text.length);
  if (object.kind === 'pattern' && key === 'source') return constant(object.source);
  if (isNullish(object)) return unknown(`undefined.${key}`);
  return modelled(machine, memberTerm(object, key), (args) => foldMethod(object, key, args));
}

function iterate(
  machine: Machine,
  items: List,
  key: string,
  [callback, start]: Value[],
  site: Site,
): Value | undefined {
  if (!callback || items.open) return undefined;
  const each = [...items.items];
  const apply = (...args: Value[]) => machine.follow.call(callback, [...args, items], site);
  if (key === 'reduce') {
    const first = start ?? each.shift() ?? UNDEFINED;
    return each.reduce((sum, item, index) => apply(sum, item, constant(index)), first);
  }
  const results = each.map((item, index) => apply(item, constant(index)));
  if (key === 'forEach') return UNDEFINED;
  if (key === 'map') return list(results);
  if (key === 'flatMap' && results.every((result) => result.kind !== 'term')) {
    return list(results.flatMap((result) => (result.kind === 'list' ? result.items : [result])));
  }
  const truths = results.map(truthOf);
  if (truths.includes(undefined) || key === 'flatMap') return operation(key, [list(results)]);
  const kept = each.filter((_, index) => truths[index]);
  if (key === 'filter') return list(kept);
  if (key === 'find') return kept[0] ?? UNDEFINED;
  return constant(key === 'some' ? kept.length > 0 : kept.length === each.length);
}

function listMember(machine: Machine, items: List, key: string): Value {
  if (/^\d+$/.test(key) && !items.open) return items.items[Number(key)] ?? UNDEFINED;
  if (key === 'length' && !items.open) return constant(items.items.length);
  machine.step(items.items.length);
  const fallback = memberTerm(items, key);
  if (/^(\d+|length)$/.test(key)) return fallback;
  return modelled(machine, fallback, (args, site) => {
    if (/^(forEach|map|flatMap|filter|find|some|every|reduce)$/.test(key))
      return iterate(machine, items, key, args, site);
    if (key === 'push') {
      const doubts = machine.doubts(items.born);
      for (const guard of doubts) machine.wroteUnder.add(guard);
      if (doubts.length > 0) items.open = ['external', ...doubts.flatMap((guard) => guard.sources)];
      items.items.push(...args);
      return unknown('length');
    }
    if (/^(pop|shift|unshift|splice|sort|reverse|fill)$/.test(key)) items.open ??= ['external'];
    if (items.open) return undefined;
    if (key === 'entries') return list(items.items.map((item, index) => list([constant(index), item])));
    if (key === 'slice' && toData(list(args)))
      return list(items.items.slice(...args.map((n) => Number(primitiveOf(n)))));
    if (key === 'concat' && args.every((arg) => arg.kind === 'list' && !arg.open)) {
      return list([items, ...args].flatMap((arg) => (arg.kind === 'list' ? arg.items : [])));
    }
    return foldMethod(items, key, args);
  });
}

function functionMember(machine: Machine, target: Thing, key: string): Value | undefined {
  if (key === 'call') return native(([self, ...args], site) => machine.follow.call(target, args, site, self));
  if (key === 'apply') {
    return native(([self, args], site) =>
      machine.follow.call(target, args?.kind === 'list' ? args.items : [], site, self),
    );
  }
  if (key !== 'bind') return undefined;
  return native(([self, ...first]) =>
    native((args, site) => machine.follow.call(target, [...first, ...args], site, self)),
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
