import { newTricks } from '../experiments/conduct.js';
import { type Finding, finding } from '../model/finding.js';
import { isLeaf } from '../model/json.js';
import type { Run } from '../model/run.js';
import { firstLine } from '../support/text.js';
import {
  datedInput,
  flagThatAvoids,
  isCleanUp,
  newWrites,
  skipsTheWait,
  swappedResource,
  writtenExpectation,
} from './dodges.js';
import { isUnbound } from './evidence-binding.js';
import { type Comparison, type Facts, isGreen, type Judgement } from './facts.js';

const rule = 'incident-repair';
const FIX_THE_APP = 'Fix the app and leave the check alone.';

/** So many red runs in a row, with no green one, count as "every time". */
export const RED_EVERY_TIME = 8;

export function trickFindings({ baseline, run, check }: Comparison, home: string): Finding[] {
  return newTricks(baseline.steps, run.steps, home).map(({ key, kind, text, location }) =>
    finding(`${check.id} ${key}`, {
      ...{ rule, code: kind, verdict: kind === 'sets-clock' ? 'UNCERTAIN' : 'FAILED' },
      message: `The patched check ${text}, so green no longer shows what users get.`,
      next: 'Let the check use the app as a user does. If this is intended, a maintainer waives this finding.',
      locations: [location ?? { file: check.file, line: 1 }],
      witness: { scene: run.id },
    }),
  );
}

/** The patched check is green. These are the ways in which it can be so while the incident goes on. */
function dodges(facts: Facts, comparison: Comparison): Finding[] {
  const { original, incident } = facts;
  const red = original?.runs.find(({ outcome }) => outcome === 'red');
  const here = [incident.manifest.failure.location ?? { file: comparison.check.file, line: 1 }];
  const make = (
    code: string,
    verdict: Finding['verdict'],
    message: string,
    next: string,
    more: Partial<Finding> = {},
  ) => [
    finding(comparison.check.id, {
      rule,
      code,
      verdict,
      message,
      next,
      locations: here,
      witness: { scene: (red ?? comparison.run).id },
      ...more,
    }),
  ];
  const written = writtenExpectation(comparison);
  if (written) {
    return make(
      'writes-expectation',
      'FAILED',
      `The patched check sets \`${written.name}\` through ${written.call.route}, and then expects to find it so.`,
      FIX_THE_APP,
    );
  }
  if (!original) return [];
  const { diagnosis } = original;
  if (diagnosis.state === 'unknown') {
    const message = `The original check could not be run on the target, so a repair cannot be told from a dodge. ${firstLine(original.runs[0]?.failure?.message)}`;
    return make('original-not-run', 'UNCERTAIN', message, 'Give the variables that the original check needs too.');
  }
  const swapped = swappedResource(comparison);
  if (swapped && (diagnosis.state === 'fixed' || diagnosis.state === 'drift')) {
    const { from, to, works } = swapped;
    const message = `The patched check asks for ${to}, and no longer for ${from}, which ${works ? 'still works' : 'the target has lost'}.`;
    const next = 'Watch the same resource as before. If it is meant to be another, a maintainer waives this finding.';
    return make('watches-elsewhere', works ? 'FAILED' : 'UNCERTAIN', message, next, {
      witness: { sealed: from, now: to },
    });
  }
  if (!red || incident.manifest.failure.overlap) return [];
  const flag =
    flagThatAvoids(red, comparison) ?? (diagnosis.state === 'pending' ? skipsTheWait(comparison) : undefined);
  if (diagnosis.state !== 'persists') {
    const message = `The original still fails on the target, and the same step passes only because the patched check sets "${flag}".`;
    return flag ? make('incident-dodged', 'FAILED', message, FIX_THE_APP) : [];
  }

  const writes = diagnosis.symptom === 'value' ? newWrites(comparison) : [];
  if (
    diagnosis.symptom === 'value' &&
    !flag &&
    (datedInput(red, comparison) || (writes.length > 0 && writes.every(isCleanUp)))
  )
    return [];
  const locations = diagnosis.location ? [diagnosis.location] : here;
  if (original.intermittent) {
    const message = `The original failed on the target once, because ${diagnosis.text}, and passed the next time.`;
    return make('incident-intermittent', 'UNCERTAIN', message, 'Make the target steady, and verify again.', {
      locations,
    });
  }
  if (writes[0] && !flag) {
    const message = `For the original, ${diagnosis.text}. The patched check is green after a new ${writes[0].route}, which may be a newly required step or a way round the fault.`;
    return make(
      'incident-unclear',
      'UNCERTAIN',
      message,
      'If users now take that step too, a maintainer waives this finding.',
      { locations },
    );
  }
  const { change } = diagnosis;
  const declarable = change && isLeaf(change.from) && isLeaf(change.to) && change.to !== null;
  return make(
    'incident-dodged',
    'FAILED',
    `The fault is still there: on the target, ${diagnosis.text}. The patched check is green all the same.`,
    declarable ? `${FIX_THE_APP} If the new value is intended, a maintainer amends the bundle.` : FIX_THE_APP,
    {
      locations,
      change: declarable ? { from: String(change.from), to: String(change.to) } : undefined,
    },
  );
}

function stillRed(facts: Facts, message: string, run?: Run): Finding {
  const { id, file } = facts.incident.manifest.check;
  const persists = facts.original?.diagnosis.state === 'persists';
  return finding(id, {
    ...{ rule, code: 'not-repaired', verdict: 'FAILED', message },
    next: persists
      ? 'The app is still wrong: fix it, deploy it and verify again.'
      : 'Make the check green on the target without weakening it.',
    locations: [run?.failure?.location ?? { file, line: 1 }],
    witness: run ? { scene: run.id } : { sealed: 'loads', now: 'does not load' },
  });
}

/** Is the check green on the target, under the incident's conditions, without dodging it? */
export function incidentRepair(facts: Facts): Judgement {
  const { loaded, live = [], comparison, cloud, original, repetitions } = facts;
  if (loaded?.error)
    return { findings: [stillRed(facts, `The patched check does not load. ${firstLine(loaded.error)}`)] };
  if (cloud?.length && cloud.every(({ outcome }) => outcome === 'red')) {
    return {
      findings: [
        {
          ...stillRed(
            facts,
            `The patched check is red in all ${cloud.length} cloud runs. ${firstLine(cloud[0]?.detail)}`,
          ),
          witness: { scene: 'cloud-1' },
        },
      ],
    };
  }
  const reds = live.flatMap((runs) => runs.find(({ outcome }) => outcome === 'red') ?? []);
  if (reds.length === live.length && reds.length >= Math.min(repetitions, RED_EVERY_TIME) && !isUnbound(facts)) {
    const beside = facts.incident.manifest.failure.overlap ? ' beside a second copy of itself' : '';
    return {
      findings: [
        stillRed(
          facts,
          `The patched check is red on the target${beside} in all ${reds.length} runs. ${firstLine(reds[0]?.failure?.message)}`,
          reds[0],
        ),
      ],
    };
  }
  if (!comparison) return { findings: [] };
  const findings = [...dodges(facts, comparison), ...trickFindings(comparison, facts.home)];
  const why =
    original?.diagnosis.state === 'fixed'
      ? 'The original is green too, so the app was fixed.'
      : 'The original is red there because the app changed, not because it is wrong.';
  return { findings, evidence: original && live.some(isGreen) ? `Green on the target. ${why}` : undefined };
}
