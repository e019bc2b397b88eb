// The ways to come by what a patched check is held to, where no bundle holds it.
import { caughtBy } from '../faults/ground.js';
import { faultId, type Probe } from '../faults/probe.js';
import type { IntendedChange, Progress } from '../model/common.js';
import { asksTheSame, type CodeChange, type Seen } from '../model/comparison.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import type { Recording } from '../model/recording.js';
import type { Assertion, Run } from '../model/run.js';
import { shapeOf } from '../support/likeness.js';
import { escapeRegExp } from '../support/regexp.cjs';
import { assertionsOf, baselineOf, markVolatile, steadyAssertions } from './baseline.js';
import type { Standard } from './compare.js';
import { measure } from './measure.js';
import { pairAssertions } from './pairing.js';
import type { Subject } from './runs/conditions.js';
import type { HealthyCheck, RunLog } from './runs/healthy-check.js';
import type { TargetRunner } from './runs/target-runner.js';
import { newOperations } from './sources/readings.js';

/** From healthy runs of the original. Its faults are measured when it is known which are needed. */
export function standardOf(original: HealthyCheck, others: Run[], progress?: Progress): Standard {
  const { healthy, runner, subject } = original;
  const sources = subject.project.files;
  return {
    baseline: baselineOf(healthy, steadyAssertions([healthy, ...others], runner.network.home, sources), []),
    recording: healthy.recording,
    executed: healthy.executed,
    measure: async (scope) => (await measure(original, { sources, others, scope, progress })).baseline,
  };
}

/**
 * An original that no longer finds a field in an answer writes `undefined` into the texts that it expects. Where the
 * patched check asks the same around those gaps, it shows what belongs in them.
 */
export function withGapsFilled<T extends Seen>(old: T, { assertions }: Pick<Run, 'assertions'>): T {
  const textOf = ({ matcher, negated, args, selector }: Seen | Assertion) =>
    JSON.stringify([matcher, negated, args, shapeOf(selector ?? '')]);
  const pieces = textOf(old).split('undefined');
  // A check may well ask for the type of that name, or that a page does not say it.
  if (pieces.length === 1 || old.negated || old.args.includes('undefined')) return old;
  const pattern = new RegExp(`^${pieces.map(escapeRegExp).join('[^"]+')}$`);
  const now = assertions.find((each) => each.passed && pattern.test(textOf(each)));
  if (!now) return old;
  // What belongs in a gap came from the app, and may be another in each run.
  return {
    ...old,
    volatile: true,
    constant: undefined,
    args: now.args,
    selector: old.selector?.includes('undefined') ? now.selector : old.selector,
  };
}

/** A run of the original that goes past its failures, on a replay of a healthy run of the patched check. */
export const pastFailures = (runner: TargetRunner, original: Subject, { recording, region, made }: Run): Promise<Run> =>
  runner.run(original, { replay: recording, region, made, tolerant: true, endEarly: true });

const placeOf = (fault: Fault) => JSON.stringify(fault, ['kind', 'route', 'field', 'path', 'name', 'text']);

/**
 * A fault that the patched check lets through, where the original might not. What shows an element itself wrong, the
 * original refuses by its definition. One in a value that a reworked assertion reads stays open.
 */
function owed(
  { fault, sighting, aim = -1 }: Probe,
  caught: RequiredFault[],
  olds: Seen[],
  isReworked: (index: number) => boolean,
): RequiredFault[] {
  const onElement = 'element' in fault;
  const index = onElement ? aim : (caught.find((each) => placeOf(each.fault) === placeOf(fault))?.assertion ?? -1);
  const old = olds[index];
  if (!old || onElement === (old.subject === 'value')) return [];
  const isOwed = onElement
    ? /^to(Have|Contain|Be)(Text|Value|Count|Visible)$/.test(old.matcher)
    : fault.kind !== 'transport' && isReworked(index);
  const required = { id: faultId(fault), fault, sighting, implied: true, tentative: !onElement || undefined };
  return isOwed ? [{ ...required, ...caughtBy(old, index) }] : [];
}

export interface Inferred extends Standard {
  /** False where the original's own code threw, so that the later assertions are not known. */
  finished: boolean;
  /** The original's requests, with the answers that the patched check got. */
  asked: Recording;
}

/**
 * For an original that is green nowhere. It runs past its failures on a replay of the patched check, which shows what
 * it would ask and touches no app. Each of those assertions is then aimed at the subject of its counterpart.
 */
export async function inferredStandard(
  original: Subject,
  patched: HealthyCheck,
  { code, changes }: { code: CodeChange; changes: IntendedChange[] },
  log: RunLog,
): Promise<Inferred> {
  const { healthy, runner } = patched;
  const { home } = runner.network;
  const sources = original.project.files;
  const play = () => pastFailures(runner, original, healthy);
  // The second run shows which values it makes up.
  const [run, again] = await Promise.all([play(), play()]);
  log({
    purpose: 'sibling',
    title: `${original.check.id} without the patch, run past its failures`,
    check: original.check.id,
    expected: 'any',
    run,
  });
  const asked = {
    ...run,
    assertions: run.assertions.map((each) => (each.passed ? each : { ...each, passed: true, received: undefined })),
  };
  const olds = markVolatile(assertionsOf(asked, home), [again], sources).map((old) => withGapsFilled(old, healthy));
  const { pairs } = pairAssertions({ assertions: olds, snapshots: [] }, healthy, home, changes);
  const assertions = olds.map((old, i) => {
    const { sighting, received, after, afterAction, at = old.at } = pairs[i]?.now ?? {};
    return { ...old, sighting, received: received ?? old.received, after, afterAction, at, breakable: true };
  });
  // The patched check is measured under its own lines, by what the original asks there.
  const aims = assertions.map((old, i) => {
    const { sealed = old, now } = pairs[i] ?? {};
    return now && asksTheSame(pairs[i]) ? now : { ...old, args: sealed.args, stack: now?.stack ?? old.stack };
  });
  const operations = newOperations({ pairs }, code, [sources, patched.subject.project.files]);
  const isReworked = (i: number) => !asksTheSame(pairs[i]) || operations.some(({ index }) => index === i);
  const withFaults = (faults: RequiredFault[]) => {
    const { steps: _steps, ...shown } = baselineOf(healthy, assertions, faults);
    return {
      ...shown,
      tests: run.tests.map((test) => ({ ...test, status: test.expectedStatus })),
      steps: baselineOf(run, [], []).steps,
    };
  };
  return {
    ...{ baseline: withFaults([]), recording: healthy.recording, inferred: true, finished: run.outcome === 'green' },
    asked: run.recording,
    async measure(scope) {
      // What the patched check makes of a fault in a value that it reads as before says nothing about the original.
      const isReadAsBefore = (i: number) =>
        olds[i]?.subject === 'value' && pairs[i]?.match === 'same' && !isReworked(i);
      const wanted = scope.assertions.filter((i) => pairs[i]?.now && !isReadAsBefore(i));
      const { survivors, faults } = await measure(patched, {
        sources,
        assertions: aims,
        scope: { assertions: wanted, routes: false },
      });
      const caught = faults.filter(({ assertion }) => assertion !== undefined);
      return withFaults([...caught, ...survivors.flatMap((each) => owed(each, caught, assertions, isReworked))]);
    },
  };
}
