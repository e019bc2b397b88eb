import type { Env, Json, Location } from './common.js';
import type { PageSnapshot, Sighting } from './page.js';
import type { Recording } from './recording.js';

/** The page on which an assertion or a step was made. */
export interface Tab {
  /** Counts the browser contexts of its test, each of which has cookies of its own. */
  visitor: number;
  /** Its position among that visitor's open tabs. */
  index: number;
  /** The width of its screen, and those options of its context that are not at their defaults. */
  device: Record<string, string>;
}

/**
 * One assertion as it ran, in Playwright's vocabulary (`toBe`, `toContain`, `toBeLessThan` and so on).
 * In `args` and `received`, a regular expression is `{ $regex, flags }` and undefined is `{ $undefined: true }`.
 */
export interface Assertion {
  matcher: string;
  negated: boolean;
  /** The matcher's arguments, without a `timeout` option. */
  args: Json[];
  subject: 'locator' | 'page' | 'response' | 'value' | 'block';
  /** The selector of a locator, or what an API check reads, such as `JSON_BODY $.total`. */
  selector?: string;
  received?: Json;
  /** The text of an aria snapshot that is kept in a file. */
  template?: string;
  passed: boolean;
  /** The call stack inside the project, innermost first. */
  stack: Location[];
  /** The title of its test. */
  test: string;
  /** How long it retries. Absent for a one-shot assertion, and 0 for no limit. */
  timeoutMs?: number;
  /** True where the check itself passed that limit to this assertion. */
  statedTimeout?: boolean;
  sighting?: Sighting;
  tab?: Tab;
  /** When it ended, by `Date.now()`. */
  at: number;
}

/** One call to Playwright other than an assertion, by its protocol name: `Frame.click`, `Route.fulfill`. */
export interface Step {
  call: string;
  selector?: string;
  /** The URL, typed text, script source or names that the call carried. */
  detail?: string;
  /** The labels of the options that it chose. */
  chosen?: string;
  /** How far it moved the page's clock. */
  movedMs?: number;
  /** How long it asked to wait for nothing. */
  pausedMs?: number;
  /** What makes it more than a plain gesture, such as a key that is held or several files. */
  traits?: string[];
  /** What the check waited for after it, besides the waits that are steps. */
  waits?: Wait[];
  forced?: boolean;
  timeoutMs?: number;
  failed?: boolean;
  /** True where its check picks another control in each run. */
  varies?: boolean;
  /** True for a request that was under way beside a copy of itself. */
  together?: boolean;
  /** The title of its test. */
  test?: string;
  stack: Location[];
  sighting?: Sighting;
  tab?: Tab;
  /** When it began and ended, by `Date.now()`. */
  began?: number;
  at: number;
}

export interface Wait {
  for: 'address' | 'request' | 'event';
  /** The pattern of the address, the method and URL of the request that came, or the name of the event. */
  what: string;
}

export interface Failure {
  message: string;
  location?: Location;
  /** Index into the run's assertions, where one of them failed the run. */
  assertion?: number;
  /** Index into the run's steps, where one of them failed the run. */
  step?: number;
  /** The limit that ran out, where the failure was a time-out. */
  timeoutMs?: number;
  /** True where it was ended before that limit, since the page had come to rest. */
  certain?: boolean;
  /** When it happened, by `Date.now()`. */
  at: number;
}

/**
 * - `green` and `red` are what the monitor would show. A degraded run alerts nobody, so it is green.
 * - `skipped` ran no test to its end, and alerts nobody.
 * - `error` says nothing about the check: we could not run it, or could not tell the result.
 */
export type Outcome = 'green' | 'red' | 'skipped' | 'error';

export interface TestResult {
  title: string;
  status: string;
  expectedStatus: string;
  timeoutMs: number;
}

/** Digests of the project's code that a run executed: each function, and what each file holds outside functions. */
export interface ExecutedCode {
  functions: string[];
  constants: string[];
  /** The project's files that it opened, and with a slash the folders that it listed. */
  opened: string[];
}

/** What the global setup and the setup projects left for the tests, such as a saved sign-in. */
export interface Prepared {
  /** Each file that they wrote into the project, with one character for each byte. */
  files: Record<string, string>;
  env: Env;
}

/** Some of a check's tests, to be run without the others and without its setup. */
export interface Part {
  tests: string[];
  prepared: Prepared;
}

/** How a green run can be taken apart. */
export interface Timeline {
  /** The check's own tests, each with when it began. What came before the first is setup. */
  tests: { title: string; at: number }[];
  prepared: Prepared;
  /** A teardown may undo on the target what the setup did there. */
  tornDown: boolean;
}

/** A text that a check typed, sent, or put into a mock. */
export interface Given {
  test: string;
  /** The same for the same occasion in any run of its test. */
  turn: string;
  /** The selector of its control, the name of its field, or `/` for a part of a path. */
  name: string;
  value: string;
  /** The app made it up in answer to a write. It has no turn, and a replay gives the same one. */
  issued?: boolean;
}

/** What an executor saw of one run. */
export interface Execution {
  outcome: Outcome;
  /** Present for `red` and `error`. */
  failure?: Failure;
  tests: TestResult[];
  assertions: Assertion[];
  steps: Step[];
  snapshots: PageSnapshot[];
  /** A base64 JPEG of the last page, where one was asked for. */
  screenshot?: string;
  /** True where the run changed a page or a mock as its fault asked. */
  elementFaultDelivered?: boolean;
  executed?: ExecutedCode;
  /** The answers that the check gave to its own pages. */
  mocks?: Mock[];
  given?: Given[];
  /** What was recorded only in part, because there was too much of it. */
  capped?: string;
  /** Present for a whole, observed run of Playwright tests. */
  timeline?: Timeline;
}

export interface Mock {
  method: string;
  url: string;
  status: number;
  type: string;
  body: string;
  at: number;
}

/** One run: what the executor saw, joined to what the proxy saw. */
export interface Run extends Execution {
  id: string;
  mode: 'live' | 'replay';
  /** The titles of the tests that it ran, where it was only a part of the check. */
  part?: string[];
  region?: string;
  recording: Recording;
  /** `Date.now()` at the recording's time zero. */
  startedAt: number;
  wallMs: number;
  /** Requests that the target itself answered. */
  targetRequests: number;
  /** Origins that the proxy would not forward to. */
  refused: string[];
  /** Requests that replay had no answer for, each with the nearest entry. */
  misses: { route: string; text: string }[];
  /** A replay took an answer from the target after a write, which the target has not seen. */
  borrowedStale?: boolean;
  /** The words that its check makes up anew in every run, as this record writes them. */
  made?: Given[];
  /** True where the run's fault reached the check. */
  delivered: boolean;
  /** True where other runs shared the machine with it, and may have held it up. */
  crowded: boolean;
}

export type MutantKind = 'delete' | 'weaken' | 'catch' | 'skip';

/**
 * A change to the check itself, made as it runs, to the assertions that `assertions` describes.
 * `break` makes them fail, which shows whether their failure counts.
 */
export interface Mutant {
  kind: MutantKind | 'break';
  /** `byPlace` is true where no other assertion is made from the same place, so that its selector may vary. */
  assertions: (Pick<Assertion, 'matcher' | 'selector' | 'stack'> & { byPlace?: boolean })[];
}

/** One run in Checkly's cloud. Only `green` is evidence of health. */
export interface CloudRun {
  outcome: 'green' | 'red' | 'error';
  region: string;
  detail: string;
  wallMs: number;
}

/** The assertion that failed a run, where one did. */
export const assertionThatFailed = ({ assertions, failure }: Execution): Assertion | undefined =>
  assertions[failure?.assertion ?? -1];

export const stepThatFailed = ({ steps, failure }: Execution): Step | undefined => steps[failure?.step ?? -1];
