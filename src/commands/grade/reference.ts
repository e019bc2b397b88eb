// What a patched check is held to: a sealed incident, or the original's healthy runs on another revision of the app.
import type { Standard } from '../../experiments/compare.js';
import { measure } from '../../experiments/measure.js';
import type { Subject } from '../../experiments/runs/conditions.js';
import { HealthyCheck, type RunLog } from '../../experiments/runs/healthy-check.js';
import type { TargetRunner } from '../../experiments/runs/target-runner.js';
import { standardOf } from '../../experiments/standards.js';
import type { Progress } from '../../model/common.js';
import type { Incident } from '../../model/incident.js';
import type { Run } from '../../model/run.js';
import { rehome } from '../../proxy/origins.js';
import { InputError, Unevaluable } from '../../support/errors.js';
import { withOrigin } from '../../support/url.js';
import { accountsOf, keyFor } from '../seal/incident.js';
import { recordHealthy } from '../seal/record.js';

export interface Reference {
  incident: Incident;
  /** The origins besides the app's that the original reached. */
  origins: string[];
  /** The original's healthy runs. Empty for a sealed incident. */
  runs: Run[];
}

export const referenceOf = (incident: Incident): Reference => ({
  incident,
  origins: incident.manifest.thirdParties,
  runs: [],
});

/**
 * Records the original green. Its faults are measured later, on a replay and only where a change calls for them.
 * A check that no replay can follow is measured now, while its app is up.
 */
export async function takeBaseline(runner: TargetRunner, original: Subject, progress?: Progress): Promise<Reference> {
  const { check, project } = original;
  const { home } = runner.network;
  const runs = await recordHealthy({ runner, subject: original }, "the base's app at", {
    coverage: true,
    endEarly: true,
  }).catch((error) =>
    Promise.reject(
      error instanceof InputError && !error.message.startsWith('No browser') ? new Unevaluable(error.message) : error,
    ),
  );
  const [first, ...others] = runs;
  const healthy = new HealthyCheck(runner, original, first);
  const measured = !(await healthy.replays());
  const { baseline } = measured
    ? await measure(healthy, { sources: project.files, others, progress })
    : standardOf(healthy, others);
  const texts = [...Object.values({ ...project.site.env, ...check.env }), ...project.files.values()].map((text) =>
    String(text).toLowerCase(),
  );
  const accountKey = keyFor(project.files);
  const accounts = accountsOf(runs, accountKey, (account) => texts.some((text) => text.includes(account)));
  const origins = [...new Set(first.recording.map(({ url }) => new URL(url).origin))].filter(
    (origin) => origin !== home,
  );
  const { id, kind, name, file, requirements } = check;
  const incident: Incident = {
    manifest: {
      ...{ formatVersion: 1, source: 'recording', check: { id, kind, name, file }, requirements, accountKey, measured },
      ...{ origins: { failing: home, passing: home }, thirdParties: origins, failure: { message: '', overlap: false } },
      ...{ variables: [], intendedChanges: [], waivers: [], notes: [] },
    },
    baseline: { ...baseline, accounts },
    ...{ sources: project.files, failing: [], passing: first.recording, attachments: new Map() },
  };
  return { incident, origins, runs };
}

/** The reference's healthy runs, as replays on this runner's origin, since their own app may be gone. */
export function replaysOf({ incident, runs }: Reference, home: string): Run[] {
  const from = incident.manifest.origins.failing;
  return runs.map(({ recording, ...rest }) => ({
    ...withOrigin(rest, from, home),
    mode: 'replay',
    recording: rehome(recording, from, home),
  }));
}

/** Undefined for a sealed incident, which is its own standard. */
export function standardFor(
  reference: Reference,
  runner: TargetRunner,
  original: Subject,
  log: RunLog,
  progress: Progress,
): Standard | undefined {
  const { home } = runner.network;
  const [first, ...others] = replaysOf(reference, home);
  if (!first) return undefined;
  const standard = standardOf(
    new HealthyCheck(runner, original, first, { log: (entry) => log({ ...entry, purpose: 'original' }) }),
    others,
    progress,
  );
  const { manifest, baseline } = reference.incident;
  return manifest.measured
    ? { ...standard, baseline: withOrigin(baseline, manifest.origins.failing, home), measure: undefined }
    : standard;
}
