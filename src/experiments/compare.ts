import { renaming, withMadeValues } from '../faults/find/made-values.js';
import { findRoutesAndPages } from '../faults/find/pages.js';
import type { Traffic } from '../faults/find/routes.js';
import type { Found, Ground, Relocated } from '../faults/ground.js';
import { furtherFaults, relocateFaults } from '../faults/relocate.js';
import type { Check } from '../model/check.js';
import type { Files, IntendedChange } from '../model/common.js';
import { type Alignment, asksTheSame, type CodeChange, type Pairing } from '../model/comparison.js';
import type { RequiredFault } from '../model/fault.js';
import type { Baseline } from '../model/incident.js';
import type { Recording } from '../model/recording.js';
import type { ExecutedCode, Run } from '../model/run.js';
import { distinct } from '../support/collections.js';
import { callsOf } from '../traffic/calls.js';
import { failedAssertion, markVolatile, testsThatFail } from './baseline.js';
import { askOldRoutes } from './cause/old-routes.js';
import type { Attempt } from './challenge.js';
import type { NewInput } from './inputs/new-inputs.js';
import type { RefusedValue } from './inputs/own-comparisons.js';
import type { TradedInput } from './inputs/traded-inputs.js';
import type { Scope } from './measure.js';
import type { OwnDoing } from './own-doing.js';
import { pairAssertions } from './pairing.js';
import type { HealthyCheck } from './runs/healthy-check.js';
import { type ProvedScope, scopeOf } from './scope.js';
import { criteriaIn, readsIn } from './sources/criteria.js';
import { type Reworked, reworkedExpectations } from './sources/expectations.js';
import { followingData, newOperations, rewritingIn, rewrittenFields, subjectsAlikeIn } from './sources/readings.js';
import { restatedClaims } from './sources/restatements.js';
import type { Untouched } from './sources/untouched.js';
import { editedWords } from './sources/words.js';
import { alignSteps } from './steps.js';

/** A patched check beside what its original did, asserted and caught. */
export interface Comparison {
  check: Check;
  baseline: Omit<Baseline, 'accounts'>;
  /** True where the original was green nowhere, so that the baseline was inferred from what it would ask. */
  inferred?: boolean;
  /** A healthy run of the patched check. */
  run: Run;
  home: string;
  changes: IntendedChange[];
  traffic: Traffic;
  pairing: Pairing;
  steps: Alignment;
  code: CodeChange;
  scope: ProvedScope;
  reworked: Reworked[];
  /** What the patched check newly does to the value of an assertion. */
  operations?: { index: number; operation: string }[];
  /** The assertions whose source makes the same claim in other words. */
  restated?: number[];
  /** The fields of a page script's result that it works out anew. */
  scriptFields?: { index: number; name: string }[];
  /** Absent until they have been tried. */
  inputs?: TradedInput[];
  newInputs?: NewInput[];
  refusedValues?: RefusedValue[];
  ownDoings?: OwnDoing[];
  /** The red original is green on the target once it is led past what has moved. */
  oldWayWorks?: boolean;
  /** The faults in the scope, and those that the patch calls for. */
  faults: Relocated[];
  attempts: Attempt[];
  /** The runs in which an assertion that no fault reaches was made to fail. */
  broken: { index: number; run: Run }[];
  /** Both versions were seen green, taking the same steps from the same code. */
  needsNoFault: boolean;
  /** Every fault that was found has been tried. */
  complete: boolean;
}

/** What a patched check is held to. */
export interface Standard extends Pick<Comparison, 'baseline' | 'inferred'> {
  /** The healthy traffic of the baseline. */
  recording: Recording;
  executed?: ExecutedCode;
  /** Present where the baseline's faults are measured only once it is known which are needed. */
  measure?(scope: Scope): Promise<Omit<Baseline, 'accounts'>>;
}

export interface Sides extends Pick<Ground, 'changes' | 'moves' | 'pending' | 'incident'> {
  standard: Standard;
  /** The original's sources, and its runs on the target. */
  original: { files: Files; runs: Run[] };
  patched: HealthyCheck;
  code: CodeChange;
  untouched: Untouched;
  isSibling?: boolean;
  /** Measure only for the assertions that ask something else now. Such a comparison can refute, and proves nothing. */
  isGlance?: boolean;
  /** The index of the assertion that the incident failed. */
  failedAt?: number;
  /** The original's files without the other tests of its specs. */
  ownCode: Files;
}

const SPARE_FAULTS = 6;

/** The faults to mutate under, likeliest first. A failed route usually breaks later steps too, so it shows less. */
function byPromise<T extends { required: RequiredFault }>(faults: T[], failedAt: number | undefined): T[] {
  const rank = ({ required: { assertion, fault } }: T) =>
    Number(assertion !== undefined) * 4 + Number(fault.kind !== 'transport') * 2 + Number(assertion === failedAt);
  return faults.toSorted((a, b) => rank(b) - rank(a));
}

/** Measures the faults of a scope. The check itself needs one that it catches, wherever that is, to test its mutants. */
async function faultsFor({ standard, isSibling, isGlance }: Sides, scope: Scope, failedAt: number | undefined) {
  const all = [...standard.baseline.assertions.keys()];
  const likeliest =
    scope.assertions.length > 0 || isSibling || isGlance
      ? scope
      : { ...scope, assertions: [failedAt ?? all.length - 1] };
  const measured = await standard.measure?.(likeliest);
  const isEnough = isSibling || isGlance || scope.routes || measured?.faults.length !== 0;
  return isEnough ? measured : standard.measure?.({ assertions: all, routes: true });
}

/** Sets the two versions side by side, and finds the faults that their differences call for. None has run yet. */
export async function compare(sides: Sides): Promise<{ comparison: Comparison; forMutants: Found[] }> {
  const { standard, original, patched, code, untouched, changes, moves, pending, isSibling } = sides;
  const { healthy: run, subject, runner } = patched;
  const { home } = runner.network;
  const first = original.runs.find(({ outcome }) => outcome !== 'green') ?? original.runs[0];
  const originalGreen = first?.outcome === 'green';
  const calls = (recording: Recording = []) => callsOf(recording, home);
  const seen = {
    sealed: calls(standard.recording),
    original: calls(first?.recording),
    patched: calls(run.recording),
    originalGreen,
  };
  const traffic = { ...seen, original: [...seen.original, ...(await askOldRoutes(patched, seen))] };

  const sources: [Files, Files] = [original.files, subject.project.files];
  // What the original expects today shows which of its expected values are not constants.
  const marked = (baseline: Standard['baseline']) => ({
    ...baseline,
    assertions: followingData(markVolatile(baseline.assertions, original.runs, original.files), run, sources),
  });
  const unmeasured = marked(standard.baseline);
  const rename = renaming(traffic.sealed, traffic.patched);
  const pages = withMadeValues(unmeasured.snapshots, rename);
  const subjectsAlike = subjectsAlikeIn(sources);
  const paired = pairAssertions(unmeasured, run, home, changes, subjectsAlike);
  const steps = alignSteps({ steps: unmeasured.steps, pages }, run, paired, changes, editedWords(code));
  const whole = scopeOf({
    code,
    pairing: paired,
    steps,
    run,
    executed: standard.executed,
    isSibling,
    inferred: standard.inferred,
    untouched,
  });
  const rewritten = paired.pairs.flatMap((pair, i) => (asksTheSame(pair) ? [] : i));
  const scope: ProvedScope = sides.isGlance ? { assertions: rewritten, routes: false } : whole;
  const failedAt = sides.failedAt ?? (first && failedAssertion(first, unmeasured.assertions));

  const isUntouched = scope.assertions.length === 0 && !scope.routes && originalGreen;
  const needsNoFault = isUntouched && !!standard.executed && steps.pairs.every(({ match }) => match === 'same');
  const measured = needsNoFault ? undefined : await faultsFor(sides, scope, failedAt);
  const baseline = measured ? marked(measured) : unmeasured;
  const pairing = baseline === unmeasured ? paired : pairAssertions(baseline, run, home, changes, subjectsAlike);

  const ground: Ground = {
    ...{ baseline, pages, rename, home, traffic, run, original: first, pairing, steps, code, changes, moves, pending },
    routes: findRoutesAndPages(traffic, moves, { sealed: baseline.snapshots, original: first, patched: run }),
    open: new Set(scope.assertions),
    criteria: criteriaIn(sides.ownCode, code.files),
    readsFor: readsIn(original.files),
    isRewritten: rewritingIn(sources),
    untouched,
    incident: originalGreen && !isUntouched ? sides.incident : undefined,
  };
  const isLeftAlone = (fault: RequiredFault) => {
    const tests = testsThatFail(baseline, fault);
    return tests.length > 0 && tests.every(untouched);
  };
  const isNeeded = (fault: RequiredFault) =>
    ground.open.has(fault.assertion ?? -1) || (scope.routes && !isLeftAlone(fault));
  const relocated = relocateFaults(baseline.faults.filter(isNeeded), ground);
  const faults = [...relocated, ...furtherFaults(relocated, ground)];
  const others = byPromise(
    baseline.faults.filter((each) => !isNeeded(each)).map((required) => ({ required })),
    failedAt,
  );
  const spare = isSibling
    ? []
    : relocateFaults(
        distinct(others, ({ required }) => `${required.assertion} ${required.fault.kind}`)
          .slice(0, SPARE_FAULTS)
          .map(({ required }) => required),
        ground,
      );
  const reworked = reworkedExpectations({ ...ground, sources, changed: code.files });
  const operations = newOperations(pairing, code, sources, traffic.sealed, originalGreen);
  const restated = restatedClaims(pairing, sources);
  const scriptFields = rewrittenFields(pairing, sources);
  return {
    comparison: {
      ...{
        check: subject.check,
        baseline,
        inferred: standard.inferred,
        run,
        home,
        changes,
        traffic,
        pairing,
        steps,
        code,
        scope,
      },
      ...{
        faults,
        reworked,
        operations,
        restated,
        scriptFields,
        attempts: [],
        broken: [],
        complete: false,
        needsNoFault,
      },
    },
    forMutants: byPromise(
      [...relocated, ...spare].filter((each) => each.state === 'found'),
      failedAt,
    ),
  };
}
