import { createHash } from 'node:crypto';
import type { Attempt } from '../experiments/challenge.js';
import type { Finding } from '../model/finding.js';
import type { Waiver } from '../model/incident.js';
import type { Obligation, Proof } from '../model/obligation.js';
import type { Run } from '../model/run.js';

/** An obligation as a rule states it. Its status follows from its findings and its proof. */
export interface Entry
  extends Pick<Obligation, 'kind' | 'subject'>,
    Partial<Pick<Obligation, 'check' | 'locations' | 'formerLocations'>> {
  /** What it is about in words that do not vary between runs. The default is `subject`. */
  key?: string;
  proof: Proof[];
  findings: Finding[];
}

/** What one rule makes of the facts. It states at least one entry, also where its stage has not run. */
export interface Judgement {
  entries: Entry[];
  /** What a pass rests on, in one sentence. */
  summary: string;
}

export const experiment = (name: string, runs: Pick<Run, 'id'>[]): Proof => ({
  by: 'experiment',
  name,
  runs: runs.map(({ id }) => id),
});

export const catches = (attempts: Attempt[]): Proof[] =>
  attempts
    .filter(({ result }) => result === 'caught' || result === 'masked')
    .map(({ found, run, control }) => ({ by: 'fault', fault: found.required.id, run: run.id, control }));

export function waived(finding: Finding, waivers: Waiver[]): Finding {
  const waiver = waivers.find((each) => each.finding === finding.id);
  return waiver ? { ...finding, verdict: 'NOTE', waived: waiver.reason } : finding;
}

/** A waiver settles what its finding disputes. It never stands in for evidence that is missing. */
export function obligationOf(
  entry: Entry,
  rule: Obligation['rule'],
  sealedCheck: string,
  waivers: Waiver[],
): Obligation {
  const { kind, subject, key = subject, check = sealedCheck, locations = [], formerLocations = [] } = entry;
  const findings = entry.findings.map((each) => waived(each, waivers));
  const words = findings.flatMap(({ id, waived: reason }): Proof[] =>
    reason === undefined ? [] : [{ by: 'waiver', finding: id, reason }],
  );
  const has = (verdict: Finding['verdict']) => findings.some((each) => each.verdict === verdict);
  const isProved = entry.proof.length > 0 || (kind !== 'evidence' && words.length > 0);
  const status = has('FAILED') ? 'refuted' : has('UNCERTAIN') || !isProved ? 'open' : 'proved';
  return {
    id: `${kind}-${createHash('sha256').update([rule, check, key].join('\0')).digest('hex').slice(0, 8)}`,
    ...{ kind, rule, check, subject, status },
    proof: status === 'proved' ? [...entry.proof, ...words] : [],
    findings: [...new Set(findings.map(({ id }) => id))],
    locations:
      locations.length > 0 || formerLocations.length > 0 ? locations : findings.flatMap((each) => each.locations),
    formerLocations,
  };
}
