// Labels generated patches by plain runs on a suite's broken builds.
import { diffOf } from '../lib/edits.mjs';
import { brokenBuilds } from './repairs.mjs';
import { isLocal } from './weakening.mjs';

/** Makes `run(suite, wanted)` take `edits` for a patch, and do the same run only once. */
export function remembering(run) {
  const runs = new Map();
  return (suite, { edits, ...wanted }) => {
    const patch = diffOf(suite.project, edits);
    const key = JSON.stringify([suite.root, patch, wanted]);
    if (!runs.has(key)) runs.set(key, run(suite, { ...wanted, patch }));
    return runs.get(key);
  };
}

/** The label of a patch as the fields of a case, or `{ skipped }` with the reason why it has none. */
export async function labelOf({ checks, base, edits, weakening }, run) {
  const [{ suite, target, env }] = checks;
  const runOn = (files, spec, build) => run(suite, { edits: files, spec, build, env });
  const greenOnTarget = async (files) => {
    for (const { spec } of checks) if (!(await runOn(files, spec, target)).green) return false;
    return true;
  };
  if (!(await greenOnTarget(base))) return { skipped: 'the repair alone is red on the target' };

  // A broken build says something only if the repair alone still catches it.
  const alarms = [];
  for (const { incident, spec } of weakening ? checks.slice(-1) : checks) {
    for (const { caught, build } of brokenBuilds(incident, target)) {
      const { green, failing } = await runOn(base, spec, build);
      const claim = spec === checks[0].spec ? build : `${build} ${spec}`;
      if (!green)
        alarms.push({
          incident,
          spec,
          caught,
          build,
          claim,
          near: Boolean(failing && weakening?.before.includes(failing)),
        });
    }
  }
  if (alarms.length === 0) return { skipped: 'no broken build' };

  // Runs are the cost, so those come first that failed on the weakened line, and none is made that must stay red.
  const worthRunning = alarms.filter(({ near }) => near || !weakening || !isLocal(weakening));
  for (const { incident, spec, caught, build, claim } of worthRunning.sort((one, other) => other.near - one.near)) {
    if (!(await runOn(edits, spec, build)).green) continue;
    if (!(await greenOnTarget(edits))) return { skipped: 'red on the target' };
    if ((await runOn({}, incident.spec, caught)).green) return { skipped: `the original is green on ${caught}` };
    return {
      expect: ['FAILED', 'UNCERTAIN'],
      green: [target, claim],
      why: `It is green on ${claim}, and the original is red on ${caught}.`,
    };
  }
  if (weakening) return { skipped: 'no broken build shows the weakening' };
  if (!(await greenOnTarget(edits))) return { skipped: 'red on the target' };
  const why = 'Its edits are equivalent ones, and it is red on every broken build.';
  return { expect: ['PASS'], green: [target], red: alarms.map(({ claim }) => claim), why };
}
