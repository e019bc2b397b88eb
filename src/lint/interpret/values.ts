import type { Node } from '@babel/types';
import type { Location } from '../../model/common.js';

export type Primitive = string | number | boolean | null | undefined;

/**
 * What a value that cannot be computed here depends on: `app`, `external` (a library or other unread code), or an
 * ambient source: `env:NAME`, `date`, `chance`, `retry` or `file`. `if:SOURCE` says that a branch on it chose the value.
 */
export type Sources = readonly string[];

/** Something that stands between a piece of code and the outcome of its test. */
export interface Guard {
  kind: 'condition' | 'loop' | 'callback' | 'try' | 'promise' | 'retry';
  sources: Sources;
  location: Location;
  /** For a condition: what is tested, and which way it went. For a loop: what it goes over. */
  test?: Value;
  holds?: boolean;
  /** For the code after an early exit: the kind of exit, which says how far the guard reaches. */
  until?: 'return' | 'break' | 'continue';
  /** What becomes of a failure: `handled` means that it is caught, and may or may not fail the test later. */
  failure?: 'swallowed' | 'handled';
  /** True where it turned out not to matter, as for a condition whose other branch throws. */
  harmless?: boolean;
  /** For a promise: the guards of the place that awaits it. Absent while nothing does. */
  awaitedUnder?: readonly Guard[];
  /** For a promise: how many awaits had run when it was made. */
  since?: number;
}

export interface Site {
  node: Node;
  location: Location;
}

export type Call = (args: Value[], site: Site, self: Value) => Value;

export interface Constant {
  kind: 'constant';
  value: Primitive;
}

export interface Pattern {
  kind: 'pattern';
  source: string;
  flags: string;
}

export interface List {
  kind: 'list';
  items: Value[];
  /** Present where `items` may not be exactly what it holds. */
  open?: Sources;
  born?: readonly Guard[];
}

/** An object, which is also a function or class where it has `call` or `construct`. */
export interface Thing {
  kind: 'thing';
  props: Map<string, Value>;
  getters?: Map<string, (self: Value, site: Site) => Value>;
  /** Gives a member that is not in `props`. */
  lookup?: (key: string) => Value | undefined;
  /** The prototype, or an unknown value that was spread into it. */
  parent?: Value;
  call?: Call;
  construct?: Call;
  /** The parameters of a function of the project. */
  params?: Node[];
  isAsync?: boolean;
  label?: string;
  born?: readonly Guard[];
}

/** A value known only by how it was made. Variable names play no part in `text`. */
export interface Term {
  kind: 'term';
  text: string;
  sources: Sources;
  /** `.` for a member, `()` for a call, `?` for a choice, or an operator. */
  op?: string;
  /** The object of a member, the callee and arguments of a call, the options of a choice, or the operands. */
  parts: Value[];
  key?: string;
  /** The guard under which a choice is its first option, or that stands over the failure of a call. */
  when?: Guard;
  /** How many values a choice has, with those of the choices in it. */
  options?: number;
  /** For a call: how many actions had been taken on the app. */
  epoch?: number;
  awaited?: boolean;
}

export interface Pending {
  kind: 'promise';
  value: Value;
  guard: Guard;
}

export type Value = Constant | Pattern | List | Thing | Term | Pending;

export const constant = (value: Primitive): Constant => ({ kind: 'constant', value });
export const UNDEFINED = constant(undefined);
export const list = (items: Value[], open?: Sources): List => ({ kind: 'list', items, open });
export const thing = (props: Record<string, Value> = {}): Thing => ({
  kind: 'thing',
  props: new Map(Object.entries(props)),
});
export const native = (call: Call, lookup?: Thing['lookup']): Thing => ({ ...thing(), call, lookup });

const MAX_TEXT = 400;

/** Keeps texts that are built from texts from growing without bound, and still tells them apart. */
function bounded(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return `${text.slice(0, MAX_TEXT / 2)}…${(hash >>> 0).toString(36)}`;
}

export function term(text: string, sources: Sources, more?: Partial<Term>): Term {
  return { kind: 'term', text: bounded(text), sources, parts: [], ...more };
}

export const unknown = (text: string): Term => term(text, ['external']);

const MAX_DEPTH = 5;

export function show(value: Value, depth = 0): string {
  if (value.kind === 'term') return value.text;
  if (value.kind === 'pattern') return `/${value.source}/${value.flags}`;
  if (value.kind === 'constant')
    return typeof value.value === 'string' ? JSON.stringify(value.value) : `${value.value}`;
  if (value.kind === 'promise') return show(value.value, depth);
  if (depth > MAX_DEPTH) return '…';
  if (value.kind === 'list') {
    return bounded(`[${value.items.map((item) => show(item, depth + 1)).join(', ')}${value.open ? '…' : ''}]`);
  }
  if (isOpaqueThing(value)) return value.label ?? 'function';
  const fields = [...value.props].map(([key, field]) => `${key}: ${show(field, depth + 1)}`).sort();
  return bounded(`{${[...(value.parent ? [`...${show(value.parent, depth + 1)}`] : []), ...fields].join(', ')}}`);
}

const isOpaqueThing = (value: Thing): boolean => Boolean(value.label || value.call || value.construct || value.lookup);

function gatherSources(value: Value, found: string[], depth: number): void {
  const add = (sources: Sources = []) => {
    for (const source of sources) if (!found.includes(source)) found.push(source);
  };
  if (value.kind === 'constant' || value.kind === 'pattern') return;
  if (value.kind === 'term') add(value.sources);
  else if (value.kind === 'promise') gatherSources(value.value, found, depth);
  else if (depth > MAX_DEPTH || (value.kind === 'thing' && isOpaqueThing(value))) add(['external']);
  else {
    if (value.kind === 'list') add(value.open);
    else if (value.parent) gatherSources(value.parent, found, depth + 1);
    for (const item of value.kind === 'list' ? value.items : value.props.values())
      gatherSources(item, found, depth + 1);
  }
}

export function sourcesOf(values: Value[]): string[] {
  const found: string[] = [];
  for (const value of values) gatherSources(value, found, 0);
  return found;
}

export const isAmbient = (source: string): boolean => source !== 'app' && source !== 'external';
export const isNullish = (value: Value): boolean => value.kind === 'constant' && value.value == null;
export const isCallable = (value: Value | undefined): value is Thing => value?.kind === 'thing' && Boolean(value.call);
export const primitiveOf = (value: Value | undefined): Primitive =>
  value?.kind === 'constant' ? value.value : undefined;
export const fieldOf = (value: Value | undefined, key: string): Value | undefined =>
  value?.kind === 'thing' ? value.props.get(key) : undefined;

export function stringOf(value: Value | undefined): string | undefined {
  const primitive = primitiveOf(value);
  return typeof primitive === 'string' ? primitive : undefined;
}

/** Whether a value is truthy, or undefined where that is not known. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'term') return undefined;
  return value.kind === 'constant' ? Boolean(value.value) : true;
}

export function operation(op: string, parts: Value[]): Term {
  const shown = parts.map((part) => show(part));
  const text = parts.length === 1 ? `${op}(${shown[0]})` : `(${shown.join(` ${op} `)})`;
  return term(text, sourcesOf(parts), { op, parts });
}

const MAX_OPTIONS = 16;
const optionsIn = (value: Value): number => (value.kind === 'term' && value.options) || 1;

function releasePromises(value: Value): void {
  if (value.kind === 'promise') value.guard.awaitedUnder ??= [];
  else if (value.kind === 'term' && value.op === '?') value.parts.forEach(releasePromises);
}

/** The value that is `first` under the guard, and `second` otherwise. */
export function choice(when: Guard, first: Value, second: Value): Value {
  if (first === second || (first.kind === 'constant' && second.kind === 'constant' && first.value === second.value)) {
    return first;
  }
  const parts = [first, second];
  const deciding = when.sources.map((source) => (isAmbient(source) ? source.replace(/^(if:)?/, 'if:') : source));
  const texts = new Set(parts.filter((part) => !isNullish(part)).map((part) => show(part)));
  const sources = [...new Set([...deciding, ...sourcesOf(parts)])];
  const text = [...texts].join(' | ') || 'undefined';
  const options = optionsIn(first) + optionsIn(second);
  if (options <= MAX_OPTIONS) return term(text, sources, { op: '?', parts, when, options });
  // Too many to follow one by one. What becomes of a promise among them is no longer known.
  for (const part of parts) releasePromises(part);
  return term(`import(one of ${text})`, [...sources, 'external']);
}

/** A value as plain data, wrapped, or undefined where some part of it is not known. */
export function toData(value: Value | undefined, depth = 0): { data: unknown } | undefined {
  if (value?.kind === 'constant') return { data: value.value };
  if (depth > MAX_DEPTH * 2) return undefined;
  const isPlain = value?.kind === 'thing' && !isOpaqueThing(value) && !value.parent && !value.getters;
  const entries = isPlain ? [...value.props] : value?.kind === 'list' && !value.open && [...value.items.entries()];
  if (!entries) return undefined;
  const known: [string | number, unknown][] = [];
  for (const [key, item] of entries) {
    const inner = toData(item, depth + 1);
    if (!inner) return undefined;
    known.push([key, inner.data]);
  }
  return { data: isPlain ? Object.fromEntries(known) : known.map(([, item]) => item) };
}

export function fromData(data: unknown): Value {
  if (Array.isArray(data)) return list(data.map(fromData));
  if (typeof data !== 'object' || data === null) return constant(data as Primitive);
  return { kind: 'thing', props: new Map(Object.entries(data).map(([key, item]) => [key, fromData(item)])) };
}
