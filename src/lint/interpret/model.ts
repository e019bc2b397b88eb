import type { Location } from '../../model/common.js';
import type { Sources, Value } from './values.js';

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
  /** The guards of its declaration. */
  guards: readonly Guard[];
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
