import { type Diagnosis, diagnose } from '../../experiments/cause/diagnose.js';
import { isGreen, type LiveSetting, runOriginal, settleOriginal, stuckAt, untilGreen } from '../../experiments/live.js';
import { ABANDONED } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { saysNothing } from '../../rules/evidence-binding.js';
import type { Facts } from '../../rules/facts.js';
import { inBackground } from '../../support/background.js';
import { same } from '../../support/collections.js';
import { callsOf, isServerError } from '../../traffic/calls.js';

import type { Examination } from './examination.js';

function diagnosisOf(runs: Run[], healthy: Run | undefined, { incident, home }: Facts): Diagnosis {
  const run = runs.find(({ outcome }) => outcome !== 'green') ?? runs[0];
  if (!run || (run.outcome === 'red' && run.recording.length === 0)) {
    // Where a credential was rotated, the original may lack its variable. The incident itself then shows that.
    return {
      state: run && incident.failing.some(({ status }) => status === 401 || status === 403) ? 'unexplained' : 'unknown',
    };
  }
  const [sealed, patched] = [callsOf(incident.passing ?? [], home), callsOf(healthy?.recording ?? [], home)];
  return diagnose(run, {
    baseline: incident.baseline,
    sealed,
    patched,
    home,
    changes: incident.manifest.intendedChanges,
  });
}

const isUnanswered = (run: Run) =>
  run.outcome === 'red' && run.targetRequests === 0 && run.recording.some(({ error }) => error === ABANDONED);

/** Runs the original and then the patched check on the target. `onGreen` hears of a healthy run as soon as there is one. */
export async function runOnTarget(
  facts: Facts,
  exam: Examination,
  setting: LiveSetting,
  onGreen: (live: Run[][]) => void,
): Promise<Facts> {
  const { original, patched, runner, progress } = exam;
  const isUnchanged = original?.project === patched.project;
  progress('Running the original and the patched check on the target');
  const getReady = () => {
    if (facts.incident.baseline.snapshots.length > 0) patched.project.playwright.warmUp();
    inBackground(patched.project.playwright.addWorker(patched.check));
  };
  // The original goes first, before anything can warm the target up for it.
  const first =
    original && !isUnchanged ? runOriginal(setting, original, { onBegin: getReady, onYield: () => {} }) : undefined;
  const green = untilGreen(setting, patched, (live) => saysNothing({ ...facts, live })).then((live) => {
    if (live.some(isGreen) && !saysNothing({ ...facts, live })) onGreen(live);
    return live;
  });
  const [early = [], live] = await Promise.all([first, green]);
  const [healthy] = live.find(isGreen) ?? [];
  const runs = isUnchanged ? (live.find(isGreen) ?? live[0] ?? []) : early;
  const judge = (each: Run[]) => diagnosisOf(each, healthy, facts);
  const seen = { runs, diagnosis: judge(runs) };
  // It is the incident over again, or it stops at a selector that the patch has given up.
  const isKnown = (red: Run) => {
    // An error that the incident did not have may be a chance one, beside the failure.
    const { diagnosis } = seen;
    if (diagnosis.state === 'persists' && diagnosis.symptom === 'error' && !facts.incident.failing.some(isServerError))
      return false;
    const selector = seen.diagnosis.state === 'unexplained' && stuckAt(red);
    const isGivenUp =
      !!selector && !!healthy && ![...healthy.steps, ...healthy.assertions].some((each) => each.selector === selector);
    return (
      isGivenUp || (!!red.failure?.location && same(red.failure.location, facts.incident.manifest.failure.location))
    );
  };
  return {
    ...facts,
    live,
    original: original && healthy ? await settleOriginal(setting, original, seen, isKnown, judge) : seen,
    mute: live.flat().every(isUnanswered) && !(await runner.answers()),
  };
}
