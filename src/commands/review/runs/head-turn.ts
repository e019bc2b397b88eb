import type { TargetRunner } from '../../../experiments/target-runner.js';
import type { ReviewReport } from '../../../model/review.js';
import { Unevaluable } from '../../../support/errors.js';
import { firstLine } from '../../../support/text.js';
import { gradeCheck, gradeNewCheck, incidentOf, type Reference } from '../../grade/index.js';
import { appNotStarted, evidenceMissing } from '../findings.js';
import { keepIncident, type PastIncident } from '../incidents.js';
import type { Entry } from '../ledger.js';
import type { BaseEvidence } from './base-turn.js';
import { gradeInto } from './grade-unit.js';
import { holdTo } from './hold.js';
import { forEach, runners, type Setting, subjectOf, withApp } from './turn.js';

type Sealed = NonNullable<ReviewReport['sealed']>;

async function gradeEntry(
  entry: Entry,
  reference: Reference | undefined,
  runner: TargetRunner,
  home: string,
  setting: Setting,
): Promise<Sealed> {
  const { change, options } = setting;
  const { repetitions, waivers = [], seal } = options;
  const { unit } = entry;
  const patched = await subjectOf(setting, 'head', home, unit.id, unit.after);
  if (!reference) {
    await gradeInto(entry, unit.id, waivers, (allowed) => gradeNewCheck({ runner, patched, repetitions, ...allowed }));
    return [];
  }
  const original = await subjectOf(setting, 'base', home, unit.id, unit.before);
  const given = { reference, runner, original, patched, repetitions, changedFiles: [...change.changed] };
  const graded = await gradeInto(entry, unit.id, waivers, (allowed) => gradeCheck({ ...given, ...allowed }));
  const failure = graded.incident?.failure;
  entry.incident = failure && { message: firstLine(failure.message), location: failure.location };
  if (seal === undefined) return [];
  // What still awaits approval is not sealed as intended.
  const asked = entry.findings.flatMap((each) => each.change ?? []);
  const intendedChanges = entry.changes.filter((each) => !asked.includes(each));
  const incident = await incidentOf({ ...given, intendedChanges }, graded, options.env);
  return incident ? [await keepIncident(incident, unit, seal, change.base.commit, options)] : [];
}

/** Its findings concern every test of the sealed check that the change reaches. */
async function holdEntries(
  past: PastIncident,
  first: Entry,
  entries: Entry[],
  home: string,
  setting: Setting,
): Promise<void> {
  const concerned = entries.filter(({ unit }) => past.units.includes(unit));
  const asked = concerned.flatMap(({ findings }) => findings.flatMap(({ change }) => change ?? []));
  const own: Entry = { ...first, findings: [], changes: [...concerned.flatMap(({ changes }) => changes), ...asked] };
  // The repetitions of these tests have been run already.
  await gradeInto(
    own,
    past.incident.digest,
    setting.options.waivers ?? [],
    await holdTo(past, setting, 'head', home, 1),
  );
  const findings = own.findings.map((each) => ({
    ...each,
    message: `Against the incident ${past.name}: ${each.message}`,
  }));
  for (const entry of concerned) entry.findings.push(...findings);
}

/** Grades each entry on the head's app, and seals the incidents that it meets. */
export async function headTurn(
  entries: Entry[],
  { originals, standing }: BaseEvidence,
  setting: Setting,
): Promise<{ url?: string; sealed: Sealed }> {
  const { sides, options } = setting;
  const result: { url?: string; sealed: Sealed } = { sealed: [] };
  // An app that we start reaches the network by itself. Beside a deployment, only what the originals reached is open.
  const allowed =
    options.target === undefined ? 'any' : [...originals.values()].flatMap(({ reference }) => reference.origins);

  const failure = await withApp(sides.head, setting, async (app) => {
    function homeOf(entry: Entry): string {
      const homes = entry.unit.after.slice(0, 1).flatMap(app.homesOf);
      const home = homes[originals.get(entry)?.server ?? 0] ?? homes[0];
      if (!home) throw new Unevaluable("The head's webServer has no url or port, and its config no baseURL.");
      return home;
    }
    const formerly = (home: string) =>
      [...originals].flatMap(([entry, each]) => (homeOf(entry) === home ? each.home : []));
    const runnerAt = runners(setting, formerly, allowed);
    await forEach(entries, 'Grading the tests on the head', options.progress, async (entry) => {
      const home = homeOf(entry);
      result.url ??= home;
      try {
        result.sealed.push(
          ...(await gradeEntry(entry, originals.get(entry)?.reference, runnerAt(home), home, setting)),
        );
      } catch (error) {
        if (!(error instanceof Unevaluable)) throw error;
        entry.findings.push(evidenceMissing(entry.unit, error.message));
      }
    });
    for (const [past, entry] of standing) {
      options.progress(`Holding the tests to the incident ${past.name}`);
      await holdEntries(past, entry, entries, homeOf(entry), setting);
    }
  });
  if (failure !== undefined) for (const entry of entries) entry.findings.push(appNotStarted(failure));
  return result;
}
