import { posix as path } from 'node:path';
import { textOf } from '../../project/imports/parse.js';
import { resolverOf } from '../../project/imports/resolve.js';
import { callValue } from './calls.js';
import type { Machine, Scope } from './machine.js';
import { getMember, keysOf, memberTerm, setMember, spreadInto } from './members.js';
import { requireModule } from './modules.js';
import { keyFrom } from './patterns.js';
import { promiseGlobal } from './promises.js';
import {
  type Constant,
  constant,
  fieldOf,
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

type Model = (args: Value[], site: Site) => Value | undefined;

/** A function that `model` computes where it can, and that is a call of `fallback` otherwise. */
export function modelled(machine: Machine, fallback: Term, model: Model): Thing {
  return native((args, site) => model(args, site) ?? callValue(machine, fallback, args, site));
}

/** Applies one of JavaScript's own pure functions, where every argument is known. */
function fold(compute: (...data: never[]) => unknown, args: Value[]): Value | undefined {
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

export function primitiveMember(machine: Machine, object: Constant | Pattern, key: string): Value {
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
  const apply = (...args: Value[]) => callValue(machine, callback, [...args, items], site);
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

export function listMember(machine: Machine, items: List, key: string): Value {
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

/** A global or module of which some functions are modelled. The rest of it stays a term. */
function library(machine: Machine, root: Term, models: Record<string, Model>, call?: Model): Thing {
  const lookup = (key: string) => {
    const model = Object.hasOwn(models, key) && models[key];
    return model ? modelled(machine, memberTerm(root, key), model) : memberTerm(root, key);
  };
  return { ...modelled(machine, root, call ?? (() => undefined)), lookup, label: root.text };
}

const pure =
  (compute: (...data: never[]) => unknown): Model =>
  (args) =>
    fold(compute, args);

function objectModels(machine: Machine): Record<string, Model> {
  const eachKey =
    (pick: (key: Value, value: Value) => Value): Model =>
    ([object = UNDEFINED], site) => {
      const keys = keysOf(object);
      if (keys.kind !== 'list' || keys.open) return undefined;
      return list(keys.items.map((key) => pick(key, getMember(machine, object, keyFrom(key), site))));
    };
  return {
    keys: eachKey((key) => key),
    values: eachKey((_, value) => value),
    entries: eachKey((key, value) => list([key, value])),
    freeze: ([object]) => object,
    fromEntries: pure(Object.fromEntries),
    assign: ([target, ...others], site) => {
      for (const other of others) {
        if (target?.kind === 'thing') spreadInto(target, other);
        else if (target && other.kind === 'thing') {
          for (const [key, value] of other.props) setMember(machine, target, key, value, site);
        }
      }
      return target;
    },
    defineProperty: ([target, key, descriptor], site) => {
      if (target && key)
        setMember(machine, target, keyFrom(key), fieldOf(descriptor, 'value') ?? unknown('getter'), site);
      return target;
    },
  };
}

/** A proxy can do anything with its target, so what goes through it is unread. */
const proxy: Model = () => unknown('import(a Proxy)');

export function globalNamed(name: string, scope: Scope): Value {
  const { machine, file } = scope;
  const root = term(name, []);
  switch (name) {
    case 'undefined':
      return UNDEFINED;
    case 'Infinity':
    case 'NaN':
      return constant(Number(name));
    case '__dirname':
      return constant(path.join('/', path.dirname(file)));
    case '__filename':
      return constant(path.join('/', file));
    case 'require':
      return {
        ...native(([specifier = UNDEFINED], site) => requireModule(machine, specifier, site)),
        parent: unknown(name),
      };
    case 'Promise':
      return promiseGlobal(machine);
    case 'Proxy':
      return library(machine, root, {}, proxy);
    case 'Object':
      return library(machine, root, objectModels(machine));
    case 'JSON':
      return library(machine, root, { parse: pure(JSON.parse), stringify: pure(JSON.stringify) });
    case 'Math':
      return library(machine, root, { round: pure(Math.round), min: pure(Math.min), max: pure(Math.max) });
    case 'String':
      return library(machine, root, {}, pure(String));
    case 'Number':
      return library(machine, root, {}, pure(Number));
    case 'Boolean':
      return library(machine, root, {}, pure(Boolean));
    case 'Array':
      return library(machine, root, {
        isArray: ([value]) => (value?.kind === 'term' ? undefined : constant(value?.kind === 'list')),
        from: (args) => (args.length === 1 && args[0]?.kind === 'list' ? args[0] : undefined),
      });
    case 'RegExp':
      return library(machine, root, {}, ([pattern, flags]) => {
        const source = stringOf(pattern);
        return source === undefined ? undefined : { kind: 'pattern', source, flags: stringOf(flags) ?? '' };
      });
    case 'Date':
      return {
        ...library(machine, term(name, ['date']), {}, (args) => (args[0] ? operation('Date', args) : undefined)),
      };
    case 'fetch':
      return term(name, ['app']);
    default:
      return unknown(name);
  }
}

/** Node's `path` and `fs`, as far as they lead to a data file of the project. */
export function fileLibrary(machine: Machine, name: 'path' | 'fs'): Thing {
  if (name === 'path') {
    const join = pure((...parts: string[]) => path.join(...parts));
    return library(machine, term(name, []), { join, resolve: join, dirname: pure(path.dirname) });
  }
  const read: Model = ([where], site) => {
    if (where && machine.downloads.has(show(where))) return term(`download(${show(where)})`, ['app']);
    const literal = stringOf(where);
    const [file] = literal ? resolverOf(machine.files).data(site.location.file, literal.replace(/^\//, '')) : [];
    return file === undefined ? undefined : constant(textOf(machine.files, file));
  };
  return library(machine, term(name, ['file']), { readFileSync: read, readFile: read });
}
