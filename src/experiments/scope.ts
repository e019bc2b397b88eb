// Cost follows the change: what ran from the same code, on the same things, is proved by a digest and needs no fault.
import { createHash } from 'node:crypto';
import { type Alignment, type CodeChange, isWithin, type Pair, type Pairing, type Span } from '../model/comparison.js';
import type { ExecutedCode, Run } from '../model/run.js';
import { gestureOf } from '../model/steps.js';
import { isSource } from '../project/imports/parse.js';
import { same } from '../support/collections.js';
import type { Scope } from './measure.js';
import type { Untouched } from './sources/untouched.js';

/** `digest` is what proves all that is outside the scope. */
export type ProvedScope = Scope & { digest?: string };

interface Differences {
  code: CodeChange;
  pairing: Pairing;
  steps: Alignment;
  run: Run;
  /** What a healthy run of the original executed, where that is known. */
  executed?: ExecutedCode;
  /** For a sibling, an assertion on a page is the same where it is made from unchanged files in the same flow. */
  isSibling?: boolean;
  /** The original's steps are known only in part. Code with the same outline takes the same steps all the same. */
  inferred?: boolean;
  untouched: Untouched;
}

const digestOf = (value: unknown) => `sha256:${createHash('sha256').update(JSON.stringify(value)).digest('hex')}`;

const askedBy = ({ matcher, args, selector }: Pair['sealed']) => [matcher, args, selector];

export function scopeOf(differences: Differences): ProvedScope {
  const { code, pairing, steps, run, executed, isSibling, inferred, untouched } = differences;
  const those = (isOpen: (pair: Pair) => boolean) =>
    pairing.pairs.flatMap((pair, i) => (pair.match !== 'same' || isOpen(pair) ? i : []));
  const sameFlow =
    steps.added.length === 0 &&
    steps.pairs.every(({ sealed, match }) => match === 'same' || (match === 'moved' && gestureOf(sealed)));
  // A global setup runs in another process, so a change to it is in no digest.
  const isDigested = (file: string) =>
    isSource(file) && [executed, run.executed].some((each) => each?.opened.includes(file));
  const sameFunctions = !!executed && !code.mayBeDormant && same(executed.functions, run.executed?.functions);

  if (sameFlow && sameFunctions && same(executed.constants, run.executed?.constants) && code.files.every(isDigested))
    return { assertions: those(() => false), routes: false, digest: digestOf(executed) };
  // An edited assertion that no healthy run makes is there for a fault to enter.
  const isMade = code.edited.every((span) => run.assertions.some(({ stack }) => isWithin(span, stack)));
  if ((sameFlow || inferred) && code.outline && (isMade || isSibling)) {
    const isIn = (span: Span, { now }: Pair) => isWithin(span, now?.stack ?? []);
    // Assertions that expect one value are sealed as one, so an edited one may have no pair of its own.
    const hasUnpaired = code.edited.some(
      (span) =>
        run.assertions.some(({ subject, stack }) => subject === 'value' && isWithin(span, stack)) &&
        !pairing.pairs.some((pair) => isIn(span, pair)),
    );
    const isEdited = (pair: Pair) =>
      code.edited.some((span) => isIn(span, pair)) || (hasUnpaired && pair.sealed.subject === 'value');
    return { assertions: those(isEdited), routes: false, digest: code.outline };
  }
  if (!isSibling || !executed || code.mayBeDormant) {
    const kept = pairing.pairs.map(({ sealed }) => sealed).filter(({ test }) => untouched(test));
    const digest = kept.length > 0 ? digestOf(kept.map(askedBy)) : undefined;
    return { assertions: those(({ sealed }) => !untouched(sealed.test)), routes: true, digest };
  }

  const isInChanged = (made: Pick<Run['steps'][number], 'stack'> | undefined) =>
    !sameFunctions && !!made?.stack.some(({ file }) => code.files.includes(file));
  const listens = !sameFunctions && run.assertions.some(({ received }) => Array.isArray(received));
  return {
    assertions: those(({ sealed, now }) => sealed.subject === 'value' || isInChanged(sealed) || isInChanged(now)),
    routes: !sameFlow || listens || run.steps.some(isInChanged),
    digest: digestOf(pairing.pairs.map(({ sealed }) => askedBy(sealed))),
  };
}
