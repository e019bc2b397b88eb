// One run of a spec through the real workspace, Playwright and proxy. It is far quicker than sealing.
import { onTestFinished } from 'vitest';
import { findCheck } from '../../dist/commands/seal/find-check.js';
import { RunContext } from '../../dist/experiments/runs/run-context.js';
import { readProject } from '../../dist/project/sources/read.js';
import { bubblewrapProblem } from '../../dist/project/workspace/isolation.js';

export const ISOLATIONS = bubblewrapProblem() ? ['process'] : ['process', 'bubblewrap'];

/** Gives a function that runs the tests of `a.spec.js` whose titles match. */
export async function runnerOf(dir, target, options = {}) {
  const context = new RunContext({ project: dir, ...options });
  onTestFinished(() => context.close());
  const project = context.project(await readProject(dir), target);
  const runner = context.runnerFor(target, [], []);
  return async (grep, conditions) =>
    runner.run({ project, check: await findCheck(project, 'a.spec.js', grep, dir) }, conditions);
}
