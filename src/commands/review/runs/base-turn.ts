import { Unevaluable } from '../../../support/errors.js';
import { type Reference, takeBaseline } from '../../grade/index.js';
import type { Target } from '../apps/stage.js';
import type { Test } from '../find/inventory.js';
import type { Lineage } from '../find/lineage.js';
import { baseNotEvidence, incidentOutdated, placeOf } from '../findings.js';
import type { PastIncident } from '../incidents.js';
import type { Entry } from '../ledger.js';
import { type Restarts, restartsFor } from './fresh-app.js';
import { holdTo } from './hold.js';
import { forEach, progressOf, type Runners, runners, type Setting, subjectOf, withApp } from './turn.js';

/** What the base showed of one unit. `server` says which of the app's addresses it is about. */
export interface Original {
  reference: Reference;
  home: string;
  server: number;
  /** What has to run for it: the unit's own tests, and perhaps those before them in their file. */
  tests: Lineage;
  /** Present where it was green only on an app that had just started. */
  restarts?: Restarts;
}

export interface BaseEvidence {
  originals: Map<Entry, Original>;
  /** The past incidents that the base's own tests still meet, each with the first entry that changes it. */
  standing: Map<PastIncident, Entry>;
}

interface Turn {
  setting: Setting;
  app: Target;
  runnerAt: Runners;
}

/** The original on the first of the app's addresses where it is green, or else the reason why it is not. */
async function measured({ unit }: Entry, { setting, app, runnerAt }: Turn): Promise<Original | string> {
  const reasons: string[] = [];
  for (const [server, home] of unit.before.slice(0, 1).flatMap(app.homesOf).entries()) {
    try {
      const original = await subjectOf(setting, 'base', home, unit.id, unit.before);
      const reference = await takeBaseline(runnerAt(home), original, progressOf(setting, unit.id));
      return { reference, home, server, tests: unit };
    } catch (error) {
      if (!(error instanceof Unevaluable)) throw error;
      reasons.push(error.message);
    }
  }
  return reasons[0] ?? "The base's app has no address.";
}

/** A unit with the tests that both sides run before it in its file, on whose data it may build. */
function withEarlier({ before, after }: Lineage, { listed }: Setting): Lineage[] {
  const ahead = (all: Test[], [first]: Test[]) =>
    all.filter(({ file, line = 0, isOff }) => file === first?.file && line < (first.line ?? 0) && !isOff);
  const [was, is] = [ahead(listed.base, before), ahead(listed.head, after)];
  const shared = (own: Test[], other: Test[]) => own.filter(({ id }) => other.some((each) => each.id === id));
  const [olds, news] = [shared(was, is), shared(is, was)];
  return olds.length > 0 ? [{ before: [...olds, ...before], after: [...news, ...after] }] : [];
}

/** Tries an original that was red as its suite would run it: on an app that has just started, and after its forerunners. */
async function measuredAfresh({ unit }: Entry, { setting, app, runnerAt }: Turn): Promise<Original | undefined> {
  const [home] = unit.before.slice(0, 1).flatMap(app.homesOf);
  if (!home) return undefined;
  for (const tests of [...(app.restart ? [unit] : []), ...withEarlier(unit, setting)]) {
    try {
      const original = await subjectOf(setting, 'base', home, unit.id, tests.before);
      const restarts = await restartsFor(original, app, runnerAt(home));
      if (!restarts) continue;
      const runner = runnerAt(home, restarts === 'always' ? app.restart : undefined);
      const reference = await takeBaseline(runner, original, progressOf(setting, unit.id));
      return { reference, home, server: 0, tests, restarts };
    } catch (error) {
      if (!(error instanceof Unevaluable)) throw error;
    }
  }
  return undefined;
}

/** Measures the originals on the base's app. An entry for which that fails is told why. */
export async function baseTurn(entries: Entry[], past: PastIncident[], setting: Setting): Promise<BaseEvidence> {
  const { sides, options } = setting;
  const evidence: BaseEvidence = { originals: new Map(), standing: new Map() };
  if (entries.length === 0) return evidence;
  const { originals, standing } = evidence;
  const reasons = new Map<Entry, string>();
  const runnerAt = runners(setting, () => [], 'any');

  const failure = await withApp(sides.base, setting, async (app) => {
    const turn = { setting, app, runnerAt };
    await forEach(entries, 'Measuring the originals on the base', options.progress, async (entry) => {
      const result = await measured(entry, turn);
      if (typeof result === 'string') reasons.set(entry, result);
      else originals.set(entry, result);
    });
    for (const entry of entries.filter((each) => reasons.has(each))) {
      const original = await measuredAfresh(entry, turn);
      if (original) originals.set(entry, original);
    }
    for (const each of past) {
      const entry = entries.find((one) => originals.has(one) && each.units.includes(one.unit));
      const home = entry && originals.get(entry)?.home;
      if (!entry || !home) continue;
      const grading = await holdTo(each, setting, 'base', home, 1);
      const { verdict, findings } = await grading({ intendedChanges: [], waivers: [] });
      if (verdict === 'PASS') standing.set(each, entry);
      else
        entry.findings.push(
          incidentOutdated(each.name, `The base's own test does not meet it. ${findings[0]?.message ?? ''}`),
        );
    }
  });
  for (const entry of entries.filter((each) => !originals.has(each))) {
    entry.findings.push(baseNotEvidence(entry.unit.id, failure ?? reasons.get(entry) ?? '', placeOf(entry.unit)));
  }
  return evidence;
}
