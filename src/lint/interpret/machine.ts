import type { Node } from '@babel/types';
import type { Files } from '../../model/common.js';
import { textOf } from '../../project/imports/parse.js';
import type { Assertion, Claim, Construct, Effect, EffectKind, Suite } from './model.js';
import { emptyTrace } from './model.js';
import { choice, type Guard, type Site, type Thing, type Value } from './values.js';

export interface Binding {
  value: Value;
  born: readonly Guard[];
}

/** The bindings of one block. */
export class Scope {
  readonly names = new Map<string, Binding>();

  constructor(
    readonly machine: Machine,
    readonly file: string,
    readonly parent?: Scope,
  ) {}

  child(): Scope {
    return new Scope(this.machine, this.file, this);
  }

  find(name: string): Binding | undefined {
    return this.names.get(name) ?? this.parent?.find(name);
  }

  declare(name: string, value: Value): void {
    this.names.set(name, { value, born: this.machine.guards });
  }

  evaluate(node: Node): Value {
    return this.machine.follow.expression(node, this);
  }

  site(node: Node): Site {
    return { node, location: { file: this.file, line: node.loc?.start.line ?? 1 } };
  }
}

/** Unwinds the interpreter where the project's code throws for certain. */
export class Thrown {
  constructor(readonly site: Site) {}
}

/** Unwinds the interpreter where one test or file has had its share of steps. */
export class Exhausted {}

/** The evaluator calls itself. Its inner parts reach the outer ones through these, so that imports point one way. */
interface EntryPoints {
  expression(node: Node, scope: Scope): Value;
  /** True where the block ends in a `return`. */
  returns(body: Node[], scope: Scope): boolean;
  call(callee: Value, args: Value[], site: Site, self?: Value): Value;
  module(specifier: Value, site: Site): Value;
}

const MAX_STEPS = 100_000;
const MAY_NOT_RUN = new Set(['condition', 'loop', 'callback', 'try']);

/** The state of one reading of a project. It follows code with what is known of its values, and runs none of it. */
export class Machine {
  /** The paths to which a download was saved. What they hold comes from the app. */
  readonly downloads = new Set<string>();
  guards: readonly Guard[] = [];
  trace = emptyTrace();
  suite: Suite | undefined;
  /** What the function under way may return, each with the guards of its `return`. */
  returns: { value: Value; guards: readonly Guard[] }[] = [];
  readonly stack: Node[] = [];
  readonly modules = new Map<string, Thing>();
  readonly effects = new Map<string, Effect>();
  readonly constructs: Construct[] = [];
  readonly matchers = new Map<string, Value>();
  readonly unparsed = new Set<string>();
  /** Guards under which something older than them was assigned. */
  readonly wroteUnder = new WeakSet<Guard>();
  entry = '';
  inBrowser = false;
  declarations = 0;
  epoch = 0;
  awaits = 0;
  private steps = 0;

  constructor(
    readonly files: Files,
    readonly follow: EntryPoints,
  ) {}

  step(count = 1): void {
    this.steps += count;
    if (this.steps > MAX_STEPS) throw new Exhausted();
  }

  /** Follows a piece of code on a budget of its own. False where it could not be followed to its end. */
  attempt(work: () => void): boolean {
    const { guards, steps } = this;
    this.steps = 0;
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof Thrown || error instanceof Exhausted || error instanceof RangeError) return false;
      throw error;
    } finally {
      this.guards = guards;
      this.steps = steps;
    }
  }

  /** Runs `work` under one more guard. Early exits that it meets still guard what follows. */
  under<T>(guard: Guard, work: () => T): T {
    this.guards = [...this.guards, guard];
    try {
      return work();
    } finally {
      this.guards = this.guards.filter((other) => other !== guard);
    }
  }

  /** The guards that may keep the current code from running, of those that came after `born`. */
  doubts(born: readonly Guard[] = []): Guard[] {
    return this.guards.filter((guard) => MAY_NOT_RUN.has(guard.kind) && !born.includes(guard));
  }

  /** What a variable or field holds after an assignment that may not have run. */
  merged(old: Value, value: Value, born: readonly Guard[] | undefined): Value {
    const doubts = this.doubts(born);
    for (const guard of doubts) this.wroteUnder.add(guard);
    return doubts.reduceRight((inner, guard) => choice(guard, inner, old), value);
  }

  /** Narrows a choice by the guards in force. */
  narrowed(value: Value): Value {
    const first = value.kind === 'term' && value.when && this.guards.includes(value.when) && value.parts[0];
    return first ? this.narrowed(first) : value;
  }

  sourceAt({ node, location }: Site): string {
    const text = textOf(this.files, location.file).slice(node.start ?? 0, node.end ?? 0);
    return text
      .slice(0, 1000)
      .replace(/\s*\n\s*(?=[.)\]])|(?<=[([])\s*\n\s*/g, '')
      .replace(/\s+/g, ' ');
  }

  assert(claim: Claim, site: Site, more?: Partial<Assertion>): void {
    const { guards, epoch, awaits } = this;
    const text = this.sourceAt(site);
    this.trace.assertions.push({ claim, text, location: site.location, guards, epoch, awaits, ...more });
  }

  effect(kind: EffectKind, detail: string, { node, location }: Site): void {
    const key = `${kind} ${location.file} ${node.start}`;
    const effect = this.effects.get(key) ?? { kind, detail, location };
    this.effects.set(key, effect);
    if (!this.trace.effects.includes(effect)) this.trace.effects.push(effect);
  }
}
