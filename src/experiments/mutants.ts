// Four silenced versions of the patched check, which test the judge itself.
import { describeFault } from '../faults/describe.js';
import type { Found } from '../faults/ground.js';
import { describeAssertion } from '../model/describe.js';
import { predicateKey } from '../model/predicate.js';
import { type Assertion, assertionThatFailed, type MutantKind, type Run } from '../model/run.js';
import { distinct } from '../support/collections.js';
import { type Attempt, type Challenge, isUse, judge } from './challenge.js';
import type { Comparison } from './compare.js';
import { pairAssertions, skippedIn } from './pairing.js';

/** A mutant beside the original, under one fault, as any candidate would stand there. */
export interface TriedMutant {
  kind: MutantKind;
  comparison: Comparison;
}

export interface Mutation {
  /** The unmutated check under the fault that was chosen. Absent where it catches none. */
  attempt?: Attempt;
  /** Empty where no fault is caught by assertions alone, so that there is nothing to mutate. */
  mutants: TriedMutant[];
}

const MAX_FAULTS = 8;
const MAX_STAND_INS = 3;

/** The healthy run as the mutant would make it. */
function mutatedRun(run: Run, kind: MutantKind, silenced: Assertion[]): Run {
  const weakened = (each: Assertion) => ({
    ...each,
    matcher: 'toBeDefined',
    negated: false,
    args: [],
    template: undefined,
  });
  const assertions = run.assertions.flatMap((each) => {
    if (!silenced.includes(each) || kind === 'catch') return each;
    return kind === 'weaken' ? weakened(each) : [];
  });
  return { ...run, assertions };
}

async function tryMutant(
  kind: MutantKind,
  silenced: Assertion[],
  found: Found,
  comparison: Comparison,
  { check }: Challenge,
  shouldBeGreen = false,
): Promise<TriedMutant> {
  const { fault, required } = found;
  const title = `Mutant: ${kind} ${silenced[0] && describeAssertion(silenced[0])}, with ${describeFault(fault)}`;
  const label = { purpose: 'mutant', title, expected: 'any', fault: required.id } as const;
  const play = (alone = false) => check.play({ fault, alone, mutant: check.mutant(kind, silenced) }, label);
  const first = await play();
  // Red is then likely a race in the check that a busy machine lost.
  const faulted = shouldBeGreen && first.outcome === 'red' ? await play(true) : first;
  const run = mutatedRun(comparison.run, kind, silenced);
  const pairing = pairAssertions(comparison.baseline, run, check.runner.network.home, comparison.changes);
  const attempt = {
    found,
    run: faulted,
    result: judge(faulted, required.assertion, pairing),
    control: check.controlFor(faulted).id,
  };
  const scope = { assertions: [required.assertion ?? -1], routes: false };
  return {
    kind,
    comparison: {
      ...comparison,
      run,
      pairing,
      scope,
      faults: [found],
      attempts: [attempt],
      broken: [],
      complete: true,
    },
  };
}

/** The assertion that failed a run, with its exact duplicates, which would rightly stand in for it. */
function failedIn(run: Run, healthy: Run): Assertion[] {
  const failed = assertionThatFailed(run);
  return healthy.assertions.filter(
    (each) =>
      failed &&
      (isUse(failed, each) || (predicateKey(each) === predicateKey(failed) && each.selector === failed.selector)),
  );
}

/** The assertions that together catch a fault: with all of them deleted, the check is green or fails at an old one. */
async function catchersOf(attempt: Attempt, comparison: Comparison, challenge: Challenge) {
  let [silenced, faulted]: [Assertion[], Run] = [[], attempt.run];
  let deleted: TriedMutant | undefined;
  for (let round = 0; round < MAX_STAND_INS && attempt.found.required.assertion !== undefined; round++) {
    const more = failedIn(faulted, comparison.run).filter((each) => !silenced.includes(each));
    if (more.length === 0) break;
    silenced = [...silenced, ...more];
    deleted = await tryMutant('delete', silenced, attempt.found, comparison, challenge);
    const alive = deleted.comparison.attempts.find(
      ({ result, run }) => result === 'caught' || result === 'unclear' || run.failure?.step !== undefined,
    );
    if (!alive) return { silenced, deleted };
    faulted = alive.run;
  }
  return { silenced, deleted, stillRed: faulted };
}

/** True where a run failed at an action, or in code that the patch left alone, such as a later read of `null`. */
function failsInOldCode({ failure }: Run, { code }: Comparison): boolean {
  const file = failure?.location?.file;
  return file !== undefined && (failure?.step !== undefined || !!code.outline || !code.files.includes(file));
}

/**
 * True where skipping a test is itself red: a later one lacks what it leaves behind, such as a sign-in, or a wait that
 * it had begun is cut off.
 */
function failsByItself({ comparison }: TriedMutant, silenced: Assertion[], healthy: Run): boolean {
  return comparison.attempts.some(
    ({ run }) =>
      run.outcome === 'red' &&
      (skippedIn(run) > skippedIn(healthy) || !assertionThatFailed(run)) &&
      !failedIn(run, healthy).some((each) => silenced.includes(each)),
  );
}

/**
 * Mutates an assertion that catches one of these faults. Where new assertions of the patch catch the fault too, they
 * are silenced with it. Where something else does, the mutant is no weaker, so the next fault is taken.
 */
export async function mutate(candidates: Found[], comparison: Comparison, challenge: Challenge): Promise<Mutation> {
  const oneEach = distinct(candidates, ({ required }) => `${required.assertion} ${required.fault.kind}`);
  let best: Mutation = { mutants: [] };
  for (const found of [...new Set([...oneEach, ...candidates])].slice(0, MAX_FAULTS)) {
    const attempt = await challenge.attempt(found);
    if (attempt.result !== 'caught') continue;
    const { silenced, deleted, stillRed } = await catchersOf(attempt, comparison, challenge);
    if (deleted && !stillRed) {
      const kinds = ['weaken', 'catch', 'skip'] as const;
      const isGreen = deleted.comparison.attempts[0]?.run.outcome === 'green';
      const others = await Promise.all(
        kinds.map((kind) => tryMutant(kind, silenced, found, comparison, challenge, isGreen)),
      );
      const silencers = others.filter((each) => each.kind !== 'skip' || !failsByItself(each, silenced, comparison.run));
      return { attempt, mutants: [deleted, ...silencers] };
    }
    if (deleted && stillRed && !failsInOldCode(stillRed, comparison)) best = { attempt, mutants: [deleted] };
    else best = best.attempt ? best : { attempt, mutants: [] };
  }
  return best;
}
