// A suite's run starts its app anew, so a test may well leave behind what makes its next run, or another test, fail.
import type { Subject } from '../../../experiments/runs/conditions.js';
import type { LabelledRun } from '../../../experiments/runs/healthy-check.js';
import type { TargetRunner } from '../../../experiments/runs/target-runner.js';
import type { Target } from '../apps/stage.js';

/** How often the app must be started for one test: `once`, or `always` before each of its live runs. */
export type Restarts = 'once' | 'always';

/** True where the repetitions went red and stayed red, as they do once the app's data is in their way. */
export function woreOut(runs: LabelledRun[]): boolean {
  const outcomes = runs.flatMap(({ purpose, run }) => (purpose === 'repetition' ? run.outcome : []));
  return outcomes.includes('red') && outcomes.indexOf('red') > outcomes.lastIndexOf('green');
}

/** Tries a test twice on an app that has just started. Undefined where it is red there too. */
export async function restartsFor(subject: Subject, app: Target, runner: TargetRunner): Promise<Restarts | undefined> {
  const isGreen = async () => (await runner.run(subject, { endEarly: true })).outcome === 'green';
  await app.restart?.();
  if (!(await isGreen())) return undefined;
  if (await isGreen()) return 'once';
  return app.restart && 'always';
}
