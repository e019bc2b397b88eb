import type { TargetRunner } from '../../../experiments/runs/target-runner.js';
import type { ReviewReport } from '../../../model/review.js';
import { Unevaluable } from '../../../support/errors.js';
import { firstLine } from '../../../support/text.js';
import { gradeCheck, gradeNewCheck, incidentOf } from '../../grade/index.js';
import type { Target } from '../apps/stage.js';
import { appRestarted } from '../findings.js';
import { keepIncident } from '../incidents.js';
import type { Entry } from '../ledger.js';
import type { Original } from './base-turn.js';
import { restartsFor, woreOut } from './fresh-app.js';
import { gradeInto } from './grade-unit.js';
import { progressOf, type Runners, type Setting, subjectOf } from './turn.js';

export type Sealed = NonNullable<ReviewReport['sealed']>;

/** Where one entry is graded. */
export interface Place {
  setting: Setting;
  home: string;
  original?: Original;
}

const redOriginal = (setting: Setting, home: string, { id, before }: Entry['unit']) =>
  subjectOf(setting, 'base', home, id, before).catch((error) => {
    if (!(error instanceof Unevaluable)) throw error;
    return undefined;
  });

/** Grades a copy of the entry, which the caller may keep or drop. */
export async function gradeEntry(given: Entry, runner: TargetRunner, { setting, home, original: base }: Place) {
  const entry: Entry = { ...given, findings: [...given.findings], evidence: [], runs: [] };
  const { change, options } = setting;
  const { repetitions, waivers = [] } = options;
  const { unit } = entry;
  const { before, after } = base?.tests ?? unit;
  const patched = await subjectOf(setting, 'head', home, unit.id, after);
  if (!base) {
    const original = before.length > 0 ? await redOriginal(setting, home, unit) : undefined;
    const check = { runner, original, patched, repetitions };
    await gradeInto(entry, unit.id, waivers, (allowed) => gradeNewCheck({ ...check, ...allowed }));
    return { entry, patched, seal: async (): Promise<Sealed> => [] };
  }
  const original = await subjectOf(setting, 'base', home, unit.id, before);
  const check = {
    reference: base.reference,
    runner,
    original,
    patched,
    repetitions,
    progress: progressOf(setting, unit.id),
    changedFiles: [...change.changed],
  };
  const graded = await gradeInto(entry, unit.id, waivers, (allowed) => gradeCheck({ ...check, ...allowed }));
  const failure = graded.incident?.failure;
  entry.incident = failure && { message: firstLine(failure.message), location: failure.location };
  async function seal(): Promise<Sealed> {
    if (options.seal === undefined) return [];
    // What still awaits approval is not sealed as intended.
    const asked = entry.findings.flatMap((each) => each.change ?? []);
    const intendedChanges = entry.changes.filter((each) => !asked.includes(each));
    const incident = await incidentOf({ ...check, intendedChanges }, graded, options.env);
    return incident ? [await keepIncident(incident, unit, options.seal, change.base.commit, options)] : [];
  }
  return { entry, patched, seal };
}

export type Outcome = Awaited<ReturnType<typeof gradeEntry>>;

/** Grades an entry with the app to itself. `worn` is its outcome on the shared app, where that is what failed it. */
export async function gradeAfresh(
  given: Entry,
  place: Place,
  app: Target,
  runnerAt: Runners,
  worn?: Outcome,
): Promise<Outcome> {
  const { home, original } = place;
  const restarts = worn ? await restartsFor(worn.patched, app, runnerAt(home)) : original?.restarts;
  if (worn && !restarts) return worn;
  if (restarts === 'once') {
    await app.restart?.();
    const outcome = await gradeEntry(given, runnerAt(home), place);
    if (!app.restart || !woreOut(outcome.entry.runs)) return outcome;
    if (!worn) return gradeAfresh(given, place, app, runnerAt, outcome);
  }
  const outcome = await gradeEntry(given, runnerAt(home, app.restart), place);
  outcome.entry.findings.push(appRestarted(given.unit));
  return outcome;
}
