import { createHash } from 'node:crypto';
import { assertionsOf, baselineOf, failedAssertion, markVolatile } from '../../experiments/baseline.js';
import { diagnose } from '../../experiments/cause/diagnose.js';
import { slownessOf } from '../../experiments/cause/slowness.js';
import { measure } from '../../experiments/measure.js';
import { HealthyCheck } from '../../experiments/runs/healthy-check.js';
import type { Files, Progress } from '../../model/common.js';
import type { Baseline, Evidence, Incident, Manifest, SealedFailure } from '../../model/incident.js';
import type { SealOptions } from '../../model/options.js';
import type { Recording } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { USUAL_CONFIGS } from '../../project/playwright-config.js';
import { rehome } from '../../proxy/origins.js';
import { withOrigin } from '../../support/url.js';
import { accountHash, accountsIn } from '../../traffic/accounts.js';
import { callsOf } from '../../traffic/calls.js';
import { isNoise } from '../../traffic/route.js';
import type { Observed } from './observe.js';

export function keyFor(sources: Files): string {
  const hash = createHash('sha256');
  for (const file of [...sources.keys()].sort()) hash.update(`${file}\0`);
  return hash.digest('hex').slice(0, 32);
}

/** Null where the check makes an account of its own for each run. */
export function accountsOf(runs: Run[], key: string, declared: (account: string) => boolean): string[] | null {
  const accounts = [...new Set(runs.flatMap(({ recording }) => accountsIn(recording)))];
  const everywhere = (account: string) =>
    runs.length > 1 && runs.every(({ recording }) => accountsIn(recording).includes(account));
  return accounts.every((account) => declared(account) || everywhere(account))
    ? accounts.map((account) => accountHash(account, key)).sort()
    : null;
}

/** With no healthy run, the assertions that the failing run reached are all that is known of the check. */
function baselineOfFailure(run: Run, home: string, sources: Files): Omit<Baseline, 'accounts'> {
  const reached = {
    ...run,
    assertions: run.assertions.map((each, i) =>
      i === run.failure?.assertion ? { ...each, passed: true, received: undefined, sighting: undefined } : each,
    ),
  };
  const baseline = baselineOf(reached, markVolatile(assertionsOf(reached, home), [], sources), []);
  return { ...baseline, tests: run.tests.map((test) => ({ ...test, status: test.expectedStatus })) };
}

/** Assets arrive in any order, so they follow the other requests, sorted. */
const inSteadyOrder = (recording: Recording): Recording => [
  ...recording.filter((exchange) => !isNoise(exchange)),
  ...recording.filter(isNoise).sort((a, b) => Number(a.url > b.url) - Number(a.url < b.url)),
];

/** Measures what the check catches, and puts together all that a bundle holds, secrets still included. */
export async function assemble(
  observed: Observed,
  sources: Files,
  options: SealOptions,
  evidence: Evidence | undefined,
  progress: Progress,
): Promise<Incident> {
  const { failing, healthy } = observed;
  const { check, project } = failing.subject;
  const failingHome = failing.runner.network.home;
  const home = healthy?.runner.network.home ?? failingHome;
  const { recording, ...rest } = failing.run;
  const run: Run = { ...withOrigin(rest, failingHome, home), recording: rehome(recording, failingHome, home) };
  const sealed = callsOf(healthy?.recording ?? [], home);
  const slow = failing.overlap ? undefined : slownessOf(run, home, sealed);

  const [first, ...others] = healthy?.runs ?? [];
  const green =
    healthy && first && new HealthyCheck(healthy.runner, healthy.subject, first, { recording: healthy.recording });
  const measured =
    green &&
    (await measure(green, { sources, others, incident: failing.overlap ? undefined : { run, slow }, progress }))
      .baseline;
  const baseline = measured ?? baselineOfFailure(run, home, sources);

  const texts = [
    ...Object.values({ ...evidence?.env, ...options.env, ...check.env }),
    ...[...sources.values()].map(String),
  ].map((text) => text.toLowerCase());
  const accountKey = keyFor(sources);
  const accounts = accountsOf(healthy?.runs ?? [run], accountKey, (account) =>
    texts.some((text) => text.includes(account)),
  );
  const pending = diagnose(run, { baseline, sealed, patched: [], home, changes: [] }).state === 'pending';
  const exact = run.outcome === 'red' && run.misses.length === 0;
  const failure: SealedFailure = {
    message: (exact ? undefined : evidence?.message) ?? failing.run.failure?.message ?? 'The check failed.',
    location: exact ? run.failure?.location : undefined,
    assertion: exact ? failedAssertion(run, baseline.assertions) : undefined,
    slow,
    pending: pending || undefined,
    overlap: failing.overlap,
  };
  const origins = [...failing.recording, ...(healthy?.recording ?? evidence?.passing ?? [])].map(
    ({ url }) => new URL(url).origin,
  );
  const bare = baseline.assertions.filter(
    ({ sameAs }, i) => sameAs === undefined && !baseline.faults.some(({ assertion }) => assertion === i),
  ).length;
  const manifest: Manifest = {
    formatVersion: 1,
    source: evidence?.source ?? 'recording',
    check: {
      id: check.id,
      kind: check.kind,
      name: check.name,
      file: check.file,
      grep: check.kind === 'playwright' ? options.grep : undefined,
      config: project.config && !USUAL_CONFIGS.includes(project.config) ? project.config : undefined,
      project: failing.project,
    },
    origins: { failing: failingHome, passing: healthy ? home : null },
    thirdParties: [...new Set(origins)]
      .filter((origin) => /^https?:/.test(origin) && origin !== home && origin !== failingHome)
      .sort(),
    variables: Object.keys({ ...evidence?.env, ...options.env }).sort(),
    failure,
    requirements: check.requirements
      .filter(({ uncertain }) => !uncertain)
      .map((own) => evidence?.requirements?.find(({ key }) => key === own.key) ?? own),
    accountKey,
    measured: !!measured,
    intendedChanges: options.intendedChanges ?? [],
    waivers: [],
    notes: [
      ...observed.notes,
      ...(evidence?.notes ?? []),
      ...(measured && bare > 0
        ? [
            `No fault reaches ${bare} of the ${baseline.assertions.length} assertions. A patch that changes one of those cannot pass without a waiver.`,
          ]
        : []),
    ],
    analysis: evidence?.analysis,
  };
  const steady = (each: Recording) => (evidence ? each : inSteadyOrder(each));
  return {
    ...JSON.parse(JSON.stringify({ manifest, baseline: { ...baseline, accounts } })),
    sources,
    failing: steady(failing.recording),
    passing: healthy ? steady(healthy.recording) : null,
    attachments: evidence?.attachments ?? new Map(),
  };
}
