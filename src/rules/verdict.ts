import { type Finding, RULE_IDS, type RuleId, type Verdict } from '../model/finding.js';
import type { Waiver } from '../model/incident.js';
import type { RequirementsMode, RuleResult } from '../model/report.js';
import { distinct } from '../support/collections.js';
import { assertionIdentity } from './assertion-identity.js';
import { evidenceBinding } from './evidence-binding.js';
import type { Facts, Judgement } from './facts.js';
import { incidentRepair } from './incident-repair.js';
import { mutationGate } from './mutation-gate.js';
import { oracleStrength } from './oracle-strength.js';
import { sealedRequirements } from './sealed-requirements.js';
import { siblingRegression } from './sibling-regression.js';

const RULES: Record<RuleId, (facts: Facts) => Judgement> = {
  'assertion-identity': assertionIdentity,
  'sealed-requirements': sealedRequirements,
  'incident-repair': incidentRepair,
  'evidence-binding': evidenceBinding,
  'oracle-strength': oracleStrength,
  'mutation-gate': mutationGate,
  'sibling-regression': siblingRegression,
};

export interface Decision {
  verdict: Verdict;
  rules: RuleResult[];
  findings: Finding[];
}

const SEVERITY = ['FAILED', 'UNCERTAIN', 'NOTE'];

function waive(finding: Finding, waivers: Waiver[]): Finding {
  const waiver = waivers.find((each) => each.finding === finding.id);
  return waiver ? { ...finding, verdict: 'NOTE', waived: waiver.reason } : finding;
}

/** FAILED needs a finding that proves it, and PASS needs evidence from every rule. All else is UNCERTAIN. */
export function combine(judgements: Record<RuleId, Judgement>, waivers: Waiver[]): Decision {
  const all = RULE_IDS.flatMap((id) => judgements[id].findings).map((each) => waive(each, waivers));
  const findings = distinct(all, ({ id }) => id).sort(
    (a, b) => SEVERITY.indexOf(a.verdict) - SEVERITY.indexOf(b.verdict),
  );
  const rules = RULE_IDS.map((id): RuleResult => {
    const worst = findings.find(({ rule, verdict }) => rule === id && verdict !== 'NOTE');
    const { evidence } = judgements[id];
    if (worst) return { id, outcome: worst.verdict === 'FAILED' ? 'failed' : 'uncertain', evidence: worst.message };
    return evidence ? { id, outcome: 'passed', evidence } : { id, outcome: 'skipped', evidence: 'Not reached.' };
  });
  if (rules.some(({ outcome }) => outcome === 'failed')) return { verdict: 'FAILED', rules, findings };
  return { verdict: rules.every(({ outcome }) => outcome === 'passed') ? 'PASS' : 'UNCERTAIN', rules, findings };
}

export function decide(facts: Facts): Decision {
  const judgements = Object.fromEntries(RULE_IDS.map((id) => [id, RULES[id](facts)])) as Record<RuleId, Judgement>;
  return combine(judgements, facts.incident.manifest.waivers);
}

export function exitCodeOf(verdict: Verdict, mode: RequirementsMode): number {
  if (verdict === 'PASS' || mode === 'shadow') return 0;
  return verdict === 'FAILED' ? 1 : mode === 'migration' ? 0 : 2;
}
