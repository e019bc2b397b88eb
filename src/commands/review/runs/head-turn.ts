import { inBackground } from '../../../support/background.js';
import { Unevaluable } from '../../../support/errors.js';
import { appNotStarted, evidenceMissing } from '../findings.js';
import type { PastIncident } from '../incidents.js';
import type { Entry } from '../ledger.js';
import type { BaseEvidence, Original } from './base-turn.js';
import { woreOut } from './fresh-app.js';
import { gradeAfresh, gradeEntry, type Outcome, type Place, type Sealed } from './grade-entry.js';
import { gradeInto } from './grade-unit.js';
import { holdTo } from './hold.js';
import { forEach, runners, type Setting, subjectOf, withApp } from './turn.js';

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

/** Gets the head's tests ready while its app starts, for the address that the base's had and that it likely keeps. */
async function getReady(setting: Setting, { home, reference, tests }: Original): Promise<void> {
  const { project, check } = await subjectOf(setting, 'head', home, '', tests.after);
  if (reference.incident.baseline.snapshots.length > 0) project.playwright.warmUp();
  await project.playwright.addWorker(check);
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

  const [first] = originals.values();
  if (first && options.target === undefined) inBackground(getReady(setting, first));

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
    async function settle(entry: Entry, grade: (place: Place) => Promise<Outcome | undefined>): Promise<void> {
      const home = homeOf(entry);
      result.url ??= home;
      try {
        const outcome = await grade({ setting, home, original: originals.get(entry) });
        Object.assign(entry, outcome?.entry);
        result.sealed.push(...((await outcome?.seal()) ?? []));
      } catch (error) {
        if (!(error instanceof Unevaluable)) throw error;
        entry.findings.push(evidenceMissing(entry.unit, error.message));
      }
    }
    const needsOwnApp = (entry: Entry) => !!originals.get(entry)?.restarts;
    const worn = new Map<Entry, Outcome>();
    const sharing = entries.filter((entry) => !needsOwnApp(entry));
    await forEach(sharing, 'Grading the tests on the head', options.progress, (entry) =>
      settle(entry, async (place) => {
        const outcome = await gradeEntry(entry, runnerAt(place.home), place);
        if (!app.restart || !woreOut(outcome.entry.runs)) return outcome;
        worn.set(entry, outcome);
        return undefined;
      }),
    );
    for (const entry of entries.filter((each) => needsOwnApp(each) || worn.has(each))) {
      options.progress(`Grading ${entry.unit.id} with the app to itself`);
      await settle(entry, (place) => gradeAfresh(entry, place, app, runnerAt, worn.get(entry)));
    }
    for (const [past, entry] of standing) {
      options.progress(`Holding the tests to the incident ${past.name}`);
      await holdEntries(past, entry, entries, homeOf(entry), setting);
    }
  });
  if (failure !== undefined) for (const entry of entries) entry.findings.push(appNotStarted(failure));
  return result;
}
