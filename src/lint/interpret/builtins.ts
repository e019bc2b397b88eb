import { posix as path } from 'node:path';
import { textOf } from '../../project/imports/parse.js';
import { resolverOf } from '../../project/imports/resolve.js';
import type { Machine, Scope } from './machine.js';
import { fold, getMember, keysOf, type Model, memberTerm, modelled, setMember, spreadInto } from './members.js';
import { keyFrom } from './patterns.js';
import { promiseGlobal } from './promises.js';
import {
  constant,
  fieldOf,
  list,
  native,
  operation,
  show,
  stringOf,
  type Term,
  type Thing,
  term,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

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
        ...native(([specifier = UNDEFINED], site) => machine.follow.module(specifier, site)),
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
      return library(machine, term(name, ['date']), {}, (args) => (args[0] ? operation('Date', args) : undefined));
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
