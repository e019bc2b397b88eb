import { type Finding, finding } from '../model/finding.js';
import { ABANDONED } from '../model/recording.js';
import type { Run } from '../model/run.js';
import { counted, firstLine } from '../support/text.js';
import type { Facts } from './facts.js';
import { experiment, type Judgement } from './ledger.js';

const uncertain = (code: string, message: string, next: string, witness?: Finding['witness']): Finding =>
  finding('', { rule: 'evidence-binding', code, verdict: 'UNCERTAIN', message, next, locations: [], witness });

const sameRevision = (a: string, b: string): boolean => {
  const [short = '', long = ''] = [a.toLowerCase(), b.toLowerCase()].sort((x, y) => x.length - y.length);
  return short === long || (/^[0-9a-f]{7,}$/.test(short) && long.startsWith(short));
};

function revisionFindings({ binding }: Facts): Finding[] {
  const { target, candidateRevision, targetRevision, metadata } = binding;
  const claims = Object.entries({
    'the candidate': candidateRevision,
    '--target-revision': targetRevision,
    'the deployment metadata': metadata?.revision,
  });
  const given = claims.flatMap(([who, revision]) => (revision ? [{ who, revision }] : []));
  const [first] = given;
  const other = first && given.find(({ revision }) => !sameRevision(revision, first.revision));
  const next = "Verify against the deployment of the candidate's own revision.";
  const findings: Finding[] = [];
  if (other) {
    const message = `The revisions disagree: ${first.who} is ${first.revision}, and ${other.who} is ${other.revision}.`;
    findings.push(uncertain('revision-mismatch', message, next, { sealed: first.revision, now: other.revision }));
  } else if (first && !candidateRevision) {
    findings.push(
      uncertain(
        'revision-unknown',
        'The target has a revision, and the candidate has none to compare it with.',
        'Commit the change, or give --candidate-revision.',
      ),
    );
  }
  const deployed = metadata && (/^https?:\/\//.test(metadata.url) ? metadata.url : `https://${metadata.url}`);
  if (deployed && (!URL.canParse(deployed) || new URL(deployed).origin !== new URL(target).origin)) {
    findings.push(
      uncertain('target-mismatch', `The deployment metadata is for ${metadata.url}, not for ${target}.`, next, {
        sealed: metadata.url,
        now: target,
      }),
    );
  }
  return findings;
}

const connectionError = ({ recording }: Run, home: string) =>
  recording.find(({ url, error }) => url.startsWith(home) && error && error !== ABANDONED)?.error;

/** Why the runs say nothing about the target, if so. */
function trafficFinding({ live = [], home, original, incident, mute }: Facts): Finding | undefined {
  const runs = live.flat();
  if (mute) {
    const message = 'The target accepts connections, and answers nothing.';
    return uncertain('target-down', message, `Check that ${home} is up, and verify again.`, { scene: runs[0]?.id });
  }
  const down = runs.find((run) => run.targetRequests === 0 && connectionError(run, home));
  const invalid = /certificate|self.signed|altnames/i.test((down && connectionError(down, home)) ?? '');
  if (down && (down.outcome !== 'green' || !invalid)) {
    return uncertain(
      'target-down',
      `The target did not answer: ${connectionError(down, home)}.`,
      `Check that ${home} is up and can be reached, and verify again.`,
      { scene: down.id },
    );
  }
  const gateway = ({ recording }: Pick<Run, 'recording'>) =>
    recording.length > 0 && recording.every(({ status }) => [502, 503, 504].includes(status));
  if (
    runs[0] &&
    [...runs, ...(original?.runs ?? [])].every((run) => run.outcome === 'red' && gateway(run)) &&
    !gateway({ recording: incident.failing })
  ) {
    return uncertain(
      'target-down',
      'The target answers every request with a gateway error.',
      `Check that ${home} is up, and verify again.`,
      { scene: runs[0].id },
    );
  }
  const refused = runs.find((run) => run.outcome === 'red' && run.refused.length > 0);
  if (refused && !runs.some(({ outcome }) => outcome === 'green')) {
    const message = `The check is red after asking ${refused.refused.sort().join(', ')}, which is neither the target nor in the sealed recordings.`;
    return uncertain('origin-refused', message, 'If the app now needs that origin, a maintainer adds --allow-origin.', {
      scene: refused.id,
    });
  }
  const silent = runs.find((run) => run.outcome === 'green' && run.targetRequests === 0);
  if (silent) {
    return uncertain(
      'no-target-traffic',
      'The patched check is green without one request to the target, so it says nothing about it.',
      'Make the check use the target.',
      { scene: silent.id },
    );
  }
  const capped = [...runs, ...(original?.runs ?? [])].find((run) => run.capped);
  if (capped) {
    const message = `The check makes ${capped.capped} in one run, and the rest could not be compared.`;
    return uncertain('run-not-evaluable', message, 'Split the check, or narrow it with --grep.', { scene: capped.id });
  }
  const broken = runs.find(({ outcome }) => outcome === 'error');
  return (
    broken &&
    uncertain(
      'run-not-evaluable',
      `The check could not be evaluated. ${firstLine(broken.failure?.message)}`,
      'Remove that cause, and verify again.',
      { scene: broken.id },
    )
  );
}

/** True where the runs so far show nothing about the target. */
export const saysNothing = (facts: Facts): boolean => trafficFinding(facts) !== undefined;

/** Did the check's requests reach this target, and is the target this revision? */
export function evidenceBinding(facts: Facts): Judgement {
  const { obstacle, live = [], binding } = facts;
  const requests = live.flat().reduce((sum, run) => sum + run.targetRequests, 0);
  const revision = binding.targetRevision ?? binding.metadata?.revision;
  const bound = revision ? `It is revision ${revision}.` : 'No revision was given for it.';
  const proof = requests > 0 ? [experiment('the proxy counted its requests', live.flat().slice(0, 1))] : [];
  const entry = (subject: string, findings: Finding[], shown = proof) =>
    ({ kind: 'evidence', subject, findings, proof: shown }) as const;
  return {
    entries: [
      ...(obstacle
        ? [
            entry(
              'The candidate is evaluated to the end',
              [uncertain(obstacle.code, obstacle.message, obstacle.next)],
              [],
            ),
          ]
        : []),
      entry("The target is the candidate's revision", revisionFindings(facts)),
      entry('Its requests reached the target', [trafficFinding(facts) ?? []].flat()),
    ],
    summary: `The target answered ${counted(requests, 'request')} of the patched check. ${bound}`,
  };
}
