import type { Result } from '../../experiments/challenge.js';
import type { LabelledRun } from '../../experiments/healthy-check.js';
import { describeFault } from '../../faults/describe.js';
import type { Files } from '../../model/common.js';
import { describeAssertion } from '../../model/describe.js';
import type { SealedAssertion } from '../../model/incident.js';
import type { AssertionReport, AssertionView, FaultReport, SceneReport } from '../../model/report.js';
import type { Facts } from '../../rules/facts.js';

const MAX_REQUESTS = 100;

const RESULTS: Record<Result, FaultReport['patched']> = {
  caught: 'caught',
  masked: 'caught',
  swallowed: 'missed',
  missed: 'missed',
  excused: 'not-run',
  unclear: 'inconclusive',
};
const UNTRIED = { placed: 'not-run', moot: 'not-run', dropped: 'missed', missing: 'missed', lost: 'unplaced' } as const;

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

export function assertionViews({ comparison, incident }: Facts, patched: Files): AssertionReport[] {
  const [before, after] = [incident.sources, patched];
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

export function faultViews({ comparison, incident }: Facts): FaultReport[] {
  const placed = comparison?.placed ?? incident.baseline.faults.map((owed) => ({ owed, state: 'moot' }) as const);
  return placed.map((each) => {
    const { id, fault, caughtAt, caughtBy } = each.owed;
    const attempt = comparison?.attempts.find((tried) => tried.placed === each);
    return {
      id,
      kind: fault.kind,
      description: describeFault(each.state === 'placed' ? each.fault : fault),
      original: { location: caughtAt, caughtBy },
      patched: attempt ? RESULTS[attempt.result] : UNTRIED[each.state],
      scene: attempt?.run.id,
    };
  });
}

export function sceneViews(
  { cloud = [], incident }: Facts,
  played: LabelledRun[],
  witnesses: Set<string | undefined>,
): SceneReport[] {
  const local = played.map(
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
        check: incident.manifest.check.id,
      },
      ...{ mode: 'cloud', region, expected: 'green', observed: outcome, requests: [], wallMs },
      failure: outcome === 'green' ? undefined : { message: detail },
    }),
  );
  return [...local, ...remote];
}
