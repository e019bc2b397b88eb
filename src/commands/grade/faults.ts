import { createHash } from 'node:crypto';
import { type Attempt, Challenge, type MutantResult } from '../../experiments/challenge.js';
import { HealthyCheck, type LabelledRun } from '../../experiments/healthy-check.js';
import { measure } from '../../experiments/measure.js';
import { pairAssertions } from '../../experiments/pairing.js';
import { type Placed, placeFaults } from '../../experiments/placement.js';
import type { Subject } from '../../experiments/target-runner.js';
import { markVolatile } from '../../faults/baseline.js';
import { withMadeValues } from '../../faults/made-values.js';
import type { Baseline } from '../../model/incident.js';
import type { Recording } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { type Comparison, isGreen } from '../../rules/facts.js';
import { distinct } from '../../support/collections.js';
import { callsOf } from '../../traffic/calls.js';
import { askOldRoutes } from './old-routes.js';
import type { LoadedChecks, Session } from './session.js';

export const trialOf = (
  session: Session,
  { runner }: LoadedChecks,
  subject: Subject,
  run: Run,
  purpose?: LabelledRun['purpose'],
): HealthyCheck =>
  new HealthyCheck(runner, subject, run, (played) =>
    session.played.push({ ...played, purpose: purpose ?? played.purpose }),
  );

export interface Sides {
  baseline: Omit<Baseline, 'accounts'>;
  /** The healthy traffic that the baseline was measured on. */
  sealed: Recording;
  /** The original check on the target. `trial` is present where it is green. */
  original: { runs: Run[]; trial?: HealthyCheck };
  patched: HealthyCheck;
  pending?: boolean;
}

/** Pairs the assertions and places the faults of one check. The challenge that it gives then runs them. */
export async function compare(
  session: Session,
  sides: Sides,
  purpose: 'fault' | 'sibling',
): Promise<{ comparison: Comparison; challenge: Challenge }> {
  const { home, incident } = session.facts;
  const { original, patched, pending = false } = sides;
  const { healthy: run, subject } = patched;
  const changes = incident.manifest.intendedChanges;
  // What the original expects today shows which of its expected values are not constants.
  const assertions = markVolatile(sides.baseline.assertions, original.runs, incident.sources);
  const baseline = { ...sides.baseline, assertions };
  const calls = (recording: Recording = []) => callsOf(recording, home);
  const first = original.runs.find(({ outcome }) => outcome !== 'green') ?? original.runs[0];
  const traffic = {
    sealed: calls(sides.sealed),
    original: calls(first?.recording),
    patched: calls(run.recording),
    originalGreen: !!original.trial,
  };
  traffic.original = [...traffic.original, ...(await askOldRoutes(patched, traffic))];
  const pairing = pairAssertions(baseline, run, home, changes);
  const files = session.facts.changedFiles;
  const seed = files
    .reduce((hash, file) => hash.update(session.candidate.after.get(file) ?? ''), createHash('sha256'))
    .digest()
    .readUInt32BE();
  const pages = withMadeValues(baseline.snapshots, traffic.sealed, traffic.patched);
  const placed = placeFaults({ baseline, pages, traffic, run, pairing, changes, pending, patch: { files, seed } });
  const challenge = new Challenge(
    patched,
    pairing,
    purpose,
    original.trial,
    purpose === 'fault' ? session.progress : undefined,
  );
  const comparison = {
    check: subject.check,
    baseline,
    run,
    traffic,
    pairing,
    placed,
    attempts: [],
    toothless: [],
    complete: false,
  };
  return { comparison, challenge };
}

/** Sets the patched check's first green run beside the sealed one. */
export async function compareWithSealed(
  session: Session,
  checks: LoadedChecks,
  patched: HealthyCheck,
): Promise<Challenge | undefined> {
  const { facts, progress } = session;
  const { incident, original } = facts;
  if (!original) return undefined;
  const [green] = original.runs.length > 0 && isGreen(original.runs) ? original.runs : [];
  const trial = green && checks.original && trialOf(session, checks, checks.original, green, 'original');
  let sealed: Pick<Sides, 'baseline' | 'sealed'> = {
    baseline: incident.baseline,
    sealed: incident.passing ?? incident.failing,
  };
  if (!incident.manifest.measured && trial) {
    progress('The bundle owes no faults, so they are measured now, on the original');
    sealed = {
      baseline: (await measure(trial, { sources: incident.sources, progress })).baseline,
      sealed: trial.healthy.recording,
    };
  }
  const pending = !!incident.manifest.failure.pending || original.diagnosis.state === 'pending';

  const { comparison, challenge } = await compare(
    session,
    { ...sealed, original: { runs: original.runs, trial }, patched, pending },
    'fault',
  );
  facts.comparison = comparison;
  return challenge;
}

/**
 * The faults in the order in which they are likeliest to be missed: one for each assertion that the patch changed or
 * that the incident failed, then the others of the changed assertions, then the rest.
 */
export function wavesOf({ facts, options }: Session, { placed, pairing }: Comparison): Placed[][] {
  if (options.onlyFault) return [placed.filter(({ owed }) => owed.id === options.onlyFault)];
  const changed = ({ owed }: Placed) =>
    owed.assertion === undefined ? !!owed.implied : pairing.pairs[owed.assertion]?.match !== 'same';
  const suspect = (each: Placed) =>
    each.state === 'placed' &&
    (changed(each) || (each.owed.assertion ?? -1) === facts.incident.manifest.failure.assertion);
  const first = distinct(
    placed.filter(suspect),
    ({ owed }) =>
      `${owed.assertion ?? owed.id} ${owed.assertion === facts.incident.manifest.failure.assertion && owed.fault.kind === 'transport'}`,
  );
  const later = placed.filter((each) => !first.includes(each));
  return [first, later.filter(changed), later.filter((each) => !changed(each))];
}

/** Mutates the assertion that caught one of these faults, the incident's own for choice. */
export function mutantsFor(
  { facts }: Session,
  challenge: Challenge,
  attempts: Attempt[],
): Promise<MutantResult[]> | undefined {
  const caught = attempts.filter(({ result, run }) => result === 'caught' && run.failure?.assertion !== undefined);
  // A failed route usually breaks later steps too, so it shows less about the one assertion.
  const rank = ({ placed }: Attempt) =>
    Number(placed.owed.assertion === facts.incident.manifest.failure.assertion) * 2 +
    Number(placed.fault.kind !== 'transport');
  const [chosen] = caught.sort((a, b) => rank(b) - rank(a));
  return chosen && challenge.mutants(chosen);
}
