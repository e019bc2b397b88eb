import { Unevaluable } from '../../../support/errors.js';
import { type Reference, takeBaseline } from '../../grade/index.js';
import { baseNotEvidence, incidentOutdated, placeOf } from '../findings.js';
import type { PastIncident } from '../incidents.js';
import type { Entry } from '../ledger.js';
import { holdTo } from './hold.js';
import { forEach, runners, type Setting, subjectOf, withApp } from './turn.js';

/** What the base showed of one unit. `server` says which of the app's addresses it is about. */
export interface Original {
  reference: Reference;
  home: string;
  server: number;
}

export interface BaseEvidence {
  originals: Map<Entry, Original>;
  /** The past incidents that the base's own tests still meet, each with the first entry that changes it. */
  standing: Map<PastIncident, Entry>;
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
    await forEach(entries, 'Measuring the originals on the base', options.progress, async (entry) => {
      const { id, before } = entry.unit;
      for (const [server, home] of before.slice(0, 1).flatMap(app.homesOf).entries()) {
        try {
          const original = await subjectOf(setting, 'base', home, id, before);
          originals.set(entry, { reference: await takeBaseline(runnerAt(home), original, {}), home, server });
          return;
        } catch (error) {
          if (!(error instanceof Unevaluable)) throw error;
          reasons.set(entry, reasons.get(entry) ?? error.message);
        }
      }
    });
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
    const reason = failure ?? reasons.get(entry) ?? "The base's app has no address.";
    entry.findings.push(baseNotEvidence(entry.unit.id, reason, placeOf(entry.unit)));
  }
  return evidence;
}
