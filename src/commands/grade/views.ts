import type { Result } from '../../experiments/challenge.js';
import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import { describeFault } from '../../faults/describe.js';
import type { Relocated } from '../../faults/ground.js';
import type { Files } from '../../model/common.js';
import { describeAssertion } from '../../model/describe.js';
import type { SealedAssertion } from '../../model/incident.js';
import type { AssertionReport, AssertionView, FaultReport, Report, SceneReport } from '../../model/report.js';
import type { Facts } from '../../rules/facts.js';
import { judgeMutant } from '../../rules/mutation-gate.js';
import type { Decision } from '../../rules/verdict.js';

const MAX_REQUESTS = 100;

const RESULTS: Record<Result, FaultReport['patched']> = {
  caught: 'caught',
  masked: 'caught',
  swallowed: 'missed',
  missed: 'missed',
  excused: 'not-run',
  unclear: 'inconclusive',
};
const UNTRIED = { found: 'not-run', idle: 'not-run', dropped: 'missed', missing: 'missed', lost: 'unplaced' } as const;

/** A run does not show where a plain value came from, and its line of source does. */
function viewOf(assertion: SealedAssertion, files: Files): AssertionView {
  const [location] = assertion.stack;
  const line = location && String(files.get(location.file) ?? '').split('\n')[location.line - 1];
  const subject =
    assertion.selector === undefined
      ? /\bexpect(?:\.soft)?\((.+?)\)\.(?:not\.)?to[A-Z]/.exec(line?.slice(0, 500) ?? '')?.[1]
      : undefined;
  return { text: describeAssertion({ ...assertion, selector: assertion.selector ?? subject }), location };
}

function assertionViews({ comparison, incident, sources }: Facts): AssertionReport[] {
  const [before, after] = [incident.sources, sources];
  if (!comparison)
    return incident.baseline.assertions.map((each) => ({ before: viewOf(each, before), status: 'not-run' }));
  return [
    ...comparison.pairing.pairs.map(({ sealed, now, match }): AssertionReport => {
      const sides = { before: viewOf(sealed, before), after: now && viewOf(now, after) };
      const same = match === 'same' && (sealed.volatile || sides.before.text === sides.after?.text);
      return { ...sides, status: same ? 'same' : now ? 'changed' : 'removed' };
    }),
    ...comparison.pairing.added.map((each): AssertionReport => ({ after: viewOf(each, after), status: 'added' })),
  ];
}

function faultViews({ comparison, incident, mutation }: Facts): FaultReport[] {
  const attempts = [comparison?.attempts ?? [], mutation?.attempt ?? []].flat();
  const attemptOn = (each: Relocated) => attempts.find(({ found }) => found.required === each.required);
  const sealed = (comparison ?? incident).baseline.faults.map(
    (required): Relocated =>
      [...(comparison?.faults ?? []), ...attempts.map(({ found }) => found)].find(
        (each) => each.required === required,
      ) ?? { required, state: 'idle' },
  );
  // A tentative fault is required only once the original has caught it.
  const further = (comparison?.faults ?? []).filter(
    (each) => !sealed.includes(each) && (!each.required.tentative || attemptOn(each)?.result === 'missed'),
  );
  return [...sealed, ...further].map((each) => {
    const { id, fault, caughtAt, caughtBy } = each.required;
    const attempt = attemptOn(each);
    return {
      id,
      kind: fault.kind,
      description: describeFault(each.state === 'found' ? each.fault : fault),
      original: { location: caughtAt, caughtBy },
      patched: attempt ? RESULTS[attempt.result] : UNTRIED[each.state],
      scene: attempt?.run.id,
    };
  });
}

export function sceneViews(
  { cloud = [] }: Pick<Facts, 'cloud'>,
  check: string,
  runs: LabelledRun[],
  witnesses: Set<string | undefined>,
): SceneReport[] {
  const local = runs.map(
    ({ run, lockstep, ...label }): SceneReport => ({
      id: run.id,
      ...label,
      mode: lockstep ? 'lockstep' : run.mode,
      region: run.region,
      observed: run.outcome,
      failure: run.failure && { message: run.failure.message, location: run.failure.location },
      requests: run.recording.slice(0, MAX_REQUESTS).map(({ method, url, status }) => ({ method, url, status })),
      wallMs: run.wallMs,
      screenshot: witnesses.has(run.id) ? run.screenshot : undefined,
    }),
  );
  const remote = cloud.map(
    ({ outcome, region, detail, wallMs }, i): SceneReport => ({
      ...{
        id: `cloud-${i + 1}`,
        purpose: 'cloud',
        title: `Cloud run ${i + 1} of the patched check`,
        check,
      },
      ...{ mode: 'cloud', region, expected: 'green', observed: outcome, requests: [], wallMs },
      failure: outcome === 'green' ? undefined : { message: detail },
    }),
  );
  return [...local, ...remote];
}

/** The parts of a report that show one check's evidence. */
export function evidenceViews(
  facts: Facts,
  { findings }: Decision,
  runs: LabelledRun[],
): Pick<Report, 'assertions' | 'faults' | 'mutants' | 'scenes'> {
  return {
    assertions: assertionViews(facts),
    faults: faultViews(facts),
    mutants: facts.mutation?.mutants.map(judgeMutant) ?? [],
    scenes: sceneViews(
      facts,
      facts.incident.manifest.check.id,
      runs,
      new Set(findings.map(({ witness }) => witness?.scene)),
    ),
  };
}
