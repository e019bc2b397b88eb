import type { Location } from '../../model/common.js';
import type { Guard, Site, Thing, Value } from './values.js';

/** What an assertion says, in one form for all the ways to spell it. */
export interface Claim {
  subject: Value;
  /** Which property of the subject, such as `text`, `visible` or `attribute:href`. Empty for the value itself. */
  aspect: string;
  /** `equal`, `contains`, `matches`, `includes`, `subset`, `oneOf`, `close`, `truthy`, `defined`, `<` and so on. */
  relation: string;
  expected: Value;
  negated: boolean;
  ignoreCase?: boolean;
  /** For `close`: the digits that must agree. */
  digits?: number;
  /** When the subject was read, where that was before the assertion. */
  readAt?: number;
}

export interface Assertion {
  claim: Claim;
  /** The source text, on one line. */
  text: string;
  location: Location;
  guards: readonly Guard[];
  /** How many actions had been taken on the app, and how many awaits had run. */
  epoch: number;
  awaits: number;
  /** Present for code that fails a test without being an `expect` or `assert`. */
  implicit?: 'throw' | 'wait' | 'action';
  soft?: boolean;
  options?: Value;
  /** Why it cannot fail, where that shows in the assertion itself. */
  vacuous?: string;
}

/** A call that acts on the app, or one into code that could not be read. */
export interface Action {
  text: string;
  guards: readonly Guard[];
  unread?: boolean;
}

export type EffectKind =
  | 'exit'
  | 'rejections'
  | 'outcome'
  | 'disguise'
  | 'listener'
  | 'listener-removed'
  | 'mock'
  | 'page-write'
  | 'forced'
  | 'degraded'
  | 'reporter';

/** Something besides asserting that bears on what a test can see or report. */
export interface Effect {
  kind: EffectKind;
  detail: string;
  location: Location;
}

export interface Mark {
  kind: 'skip' | 'fixme' | 'fail' | 'only' | 'slow' | 'timeout' | 'retries';
  location: Location;
  guards: readonly Guard[];
  amount?: number;
}

/** All that a piece of code was seen to do. */
export interface Trace {
  assertions: Assertion[];
  actions: Action[];
  marks: Mark[];
  effects: Effect[];
  /** The ambient sources of the values that it gave to the app. */
  sent: Set<string>;
  /** True where it could not be followed to its end, so that what is missing proves nothing. */
  partial: boolean;
}

export interface Test extends Trace {
  /** The file that the runner loads. */
  entry: string;
  /** With the titles of its `describe` blocks. */
  title: string;
  tags: string[];
  location: Location;
  /** The time limits that the configuration gives it and its assertions, in milliseconds. */
  limits?: { test: number; expect: number };
}

export interface Fixture {
  name: string;
  value: Value;
  auto: boolean;
  /** The definition that this one overrides, and gets when it asks for its own name. */
  earlier?: Fixture;
}

export type Fixtures = ReadonlyMap<string, Fixture>;

interface Hook {
  when: 'before' | 'after';
  body: Thing;
  site: Site;
  guards: readonly Guard[];
}

export interface Declared {
  title: string;
  tags: string[];
  body: Value;
  fixtures: Fixtures;
  site: Site;
  guards: readonly Guard[];
  marks: Mark[];
  suite: Suite;
}

/** A file or a `describe` block. */
export interface Suite {
  parent?: Suite;
  title?: string;
  tags: string[];
  hooks: Hook[];
  marks: Mark[];
  /** The arguments of `test.use`. */
  uses: Value[];
  /** The tests of the whole file. */
  tests: Declared[];
}

/** A Checkly construct. */
export interface Construct {
  type: string;
  id: string;
  props: Value;
  /** The file whose loading declared it. */
  entry: string;
  location: Location;
}

export const emptyTrace = (): Trace => ({
  assertions: [],
  actions: [],
  marks: [],
  effects: [],
  sent: new Set(),
  partial: false,
});
