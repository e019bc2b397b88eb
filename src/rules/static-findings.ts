import type { Finding, RuleId, SourceFinding } from '../model/finding.js';
import type { Facts } from './facts.js';
import type { Entry } from './ledger.js';

function concernsTheCheck({ entries }: SourceFinding, { incident: { manifest, baseline }, loaded }: Facts): boolean {
  const own = new Set([
    manifest.check.file,
    ...(loaded?.check?.entries ?? []),
    ...baseline.assertions.flatMap(({ stack }) => stack.slice(-1).map(({ file }) => file)),
  ]);
  return entries.length === 0 || entries.some((entry) => own.has(entry));
}

const KINDS: Partial<Record<RuleId, Entry['kind']>> = {
  'assertion-identity': 'assertion',
  'sealed-requirements': 'setting',
  'sibling-regression': 'sibling',
};

/** What reading the patch has shown. A finding that concerns only other checks belongs to `sibling-regression`. */
export function staticEntries(facts: Facts, rule: RuleId): Entry[] {
  return (facts.source ?? []).flatMap((each): Entry[] => {
    const { entries: _entries, ...rest } = each;
    const finding: Finding = concernsTheCheck(each, facts) ? rest : { ...rest, rule: 'sibling-regression' };
    if (finding.rule !== rule) return [];
    // A note disputes nothing, and leaves the proof to the runs.
    const proof: Entry['proof'] =
      finding.verdict === 'NOTE' ? [{ by: 'comparison', sealed: 'the source', now: finding.message }] : [];
    return [{ kind: KINDS[rule] ?? 'code', key: finding.id, subject: finding.message, proof, findings: [finding] }];
  });
}
