// A patched check beside its original: assertion by assertion, step by step, and in its source.
import type { Json, Location } from './common.js';
import type { SealedAssertion, SealedStep } from './incident.js';
import type { Run, Step } from './run.js';
import { isRead, runsScript } from './steps.js';

/** An assertion of one run, with its place in that run. */
export interface Seen extends SealedAssertion {
  at: number;
  turn?: Turn;
}

/** What led to an assertion. It tells repeats apart within one run, and means nothing in another. */
export interface Turn {
  /** The same after the same steps of a user. */
  steps: number;
  /** The same after the same texts were typed, and the same request was refused. */
  input: string;
  /** The route that it follows has had several different requests. */
  amongRequests: boolean;
}

export interface Pair {
  /** The code of the two has no name in common, so that they may ask the same of different things. */
  unrelated?: boolean;
  /** The sealed assertion, with a maintainer's declared changes applied. */
  sealed: SealedAssertion;
  now?: Seen;
  /**
   * - `same`: it asks the same of the same subject.
   * - `moved`: it asks the same through another selector or path.
   * - `changed`: something else stands in its place.
   * - `early`: it asks the same of a page, but before the step whose result it was there to check.
   * - `removed`: nothing does.
   */
  match: 'same' | 'moved' | 'changed' | 'early' | 'removed';
}

export interface Pairing {
  /** One for each sealed assertion, in order. */
  pairs: Pair[];
  added: Seen[];
  /** How many tests the healthy run skipped. */
  skipped: number;
}

export const asksTheSame = (pair: Pair | undefined): boolean => pair?.match === 'same' || pair?.match === 'moved';

export interface StepPair {
  sealed: SealedStep;
  now?: Step;
  /**
   * - `same`: the same call with the same selector or address.
   * - `moved`: the same action on the same element, through another selector.
   * - `alike`: the same call with the same input, on an element that is not known to be the same.
   */
  match: 'same' | 'moved' | 'alike' | 'removed';
}

export interface Alignment {
  pairs: StepPair[];
  added: Step[];
  /** The added steps that load a page anew between an action and the check of its result. */
  reloads: Step[];
  /** True where the patch has more actions or page loads than the original, or a script of its own in the page. */
  doesMore: boolean;
  /** From this time to its end, the patched check acts just as the original does. */
  sameFrom?: number;
}

/** Some lines of one file. */
export interface Span extends Location {
  lastLine: number;
}

export const isWithin = (span: Span, stack: Location[]): boolean =>
  stack.some(({ file, line }) => file === span.file && line >= span.line && line <= span.lastLine);

/** True where a run has been through some lines. A look at the page may be the condition on the line of its branch. */
export const hasEntered = ({ steps, assertions }: Run, span: Span): boolean =>
  [...steps.filter((step) => !isRead(step) || runsScript(step)), ...assertions].some(({ stack }) =>
    isWithin(span, stack),
  );

/** A new branch or handler that could do the check's work in another way. */
export interface Fallback extends Span {
  key: string;
  /** The HTTP statuses that its condition names. */
  statuses: number[];
}

/** How the files that a check loads differ between its two versions. */
export interface CodeChange {
  files: string[];
  /** The digest of their code without locators and assertions. Present where both versions have the same. */
  outline?: string;
  /** The assertions whose source differs, where `outline` is present. */
  edited: Span[];
  /** Where the original has an assertion whose matcher and arguments the patched version does not spell out. */
  lost: Span[];
  /** Where the original runs a script in the page for which the patched version has none that does the same. */
  lostScripts: Span[];
  /** The original's assertions on a field, with its name. A run shows no name where the field is absent. */
  fields: (Span & { name: string })[];
  fallbacks: Fallback[];
  /** A changed helper may run only when something fails, so what a healthy run executes does not show all. */
  mayBeDormant: boolean;
  /** The texts and patterns that only the patched version holds. */
  literals: Json[];
  /**
   * The names, texts, numbers and operators of the original's changed files, and those that either version has more of.
   * `texts` are the gained ones that stand in quotes.
   */
  words: { known: string[]; lost: string[]; gained: string[]; texts: string[] };
  /** The whole numbers from 300 to 599 that the patched version holds more often. */
  statuses: number[];
  /** Each `route` call of the patched files is spelled as one of the original's. */
  sameRoutes?: boolean;
  /** The longest time for which each version's routes hold a request back. Absent where one waits for the check itself. */
  heldMs?: [before: number, after: number];
  /** A number that follows from the patched files. */
  seed: number;
}
