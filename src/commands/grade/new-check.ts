// A check that is new, or whose original is green nowhere.

import { isGreen, repeat, untilGreen } from '../../experiments/live.js';
import { anyCatch } from '../../experiments/measure.js';
import { HealthyCheck, type LabelledRun, type RunLog } from '../../experiments/runs/healthy-check.js';
import { runSiblings, type Sibling } from '../../experiments/siblings/index.js';
import type { Incident } from '../../model/incident.js';
import { saysNothing } from '../../rules/evidence-binding.js';
import { decideNewCheck } from '../../rules/new-check.js';
import { Unevaluable } from '../../support/errors.js';
import { firstFacts, type Graded, type NewCheck } from './one-check.js';
import { evidenceViews } from './views.js';

/** Such a comparison can only refute, so it keeps to the assertions that ask something else now. */
async function besideOriginal(given: NewCheck, log: RunLog): Promise<Sibling[]> {
  const { runner, original, patched, intendedChanges: changes = [] } = given;
  if (!original) return [];
  try {
    return await runSiblings([{ before: original.check, after: patched.check, affected: true }], {
      ...{ runner, projects: [original.project, patched.project], changes, moves: [], known: [] },
      ...{ signal: new AbortController().signal, progress: () => {}, isGlance: true },
      log: (run) => log({ ...run, purpose: 'original' }),
    });
  } catch (error) {
    if (!(error instanceof Unevaluable)) throw error;
    return [];
  }
}

/** A check with no green original must be green every time, and able to fail. */
export async function gradeNewCheck(given: NewCheck): Promise<Graded> {
  const { runner, patched, intendedChanges = [], waivers = [], progress = () => {} } = given;
  const { home } = runner.network;
  const { id, kind, name, file } = patched.check;
  const unsealed: Incident = {
    manifest: {
      ...{
        formatVersion: 1,
        source: 'recording',
        check: { id, kind, name, file },
        origins: { failing: home, passing: null },
        waivers,
      },
      ...{ failure: { message: '', overlap: false }, accountKey: '', measured: false },
      ...{ thirdParties: [], variables: [], requirements: [], intendedChanges, notes: [] },
    },
    baseline: { tests: [], assertions: [], steps: [], snapshots: [], accounts: null, faults: [] },
    ...{ sources: new Map(), failing: [], passing: null, attachments: new Map() },
  };
  const first = firstFacts(unsealed, given, []);
  const runs: LabelledRun[] = [];
  const setting = {
    runner,
    overlap: false,
    repetitions: first.repetitions,
    progress,
    log: (run: LabelledRun) => runs.push(run),
  };
  const early = await untilGreen(setting, patched, (live) => saysNothing({ ...first, live }));
  const [healthy] = early.find(isGreen) ?? [];
  const compared = { ...first, live: early, siblings: healthy && (await besideOriginal(given, setting.log)) };
  const isRefuted = decideNewCheck(compared).verdict === 'FAILED';
  const [caught, live] =
    healthy && !isRefuted
      ? await Promise.all([
          anyCatch(new HealthyCheck(runner, patched, healthy, { log: setting.log }), {
            sources: patched.project.files,
          }),
          repeat(setting, patched, early, new AbortController().signal),
        ])
      : [undefined, early];
  const facts = { ...compared, live };
  const decision = decideNewCheck(
    facts,
    isRefuted ? undefined : (runs.findLast(({ fault }) => caught && fault === caught.id)?.run ?? null),
  );
  return { ...decision, ...evidenceViews(facts, decision, runs), runs };
}
