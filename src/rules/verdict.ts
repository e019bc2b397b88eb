import { type Finding, RULE_IDS, type RuleId, type Verdict } from '../model/finding.js';
import type { Waiver } from '../model/incident.js';
import type { Obligation } from '../model/obligation.js';
import type { RequirementsMode, RuleResult } from '../model/report.js';
import { distinct } from '../support/collections.js';
import { assertionIdentity } from './assertion-identity.js';
import { evidenceBinding } from './evidence-binding.js';
import type { Facts } from './facts.js';
import { incidentRepair } from './incident-repair.js';
import { type Judgement, obligationOf, waived } from './ledger.js';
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
  obligations: Obligation[];
}

const SEVERITY = ['FAILED', 'UNCERTAIN', 'NOTE'];

/** One refuted obligation is FAILED. PASS needs a proof for every one. All else is UNCERTAIN. */
export function verdictOf(obligations: Obligation[]): Verdict {
  if (obligations.some(({ status }) => status === 'refuted')) return 'FAILED';
  return obligations.length > 0 && obligations.every(({ status }) => status === 'proved') ? 'PASS' : 'UNCERTAIN';
}

/** A rule that is left out is not asked. */
export function combine(judgements: Partial<Record<RuleId, Judgement>>, check: string, waivers: Waiver[]): Decision {
  const entriesOf = (id: RuleId) => judgements[id]?.entries ?? [];
  const obligations = RULE_IDS.flatMap((id) => entriesOf(id).map((entry) => obligationOf(entry, id, check, waivers)));
  const all = RULE_IDS.flatMap(entriesOf).flatMap((entry) => entry.findings.map((each) => waived(each, waivers)));
  const bySeverity = all.sort((a, b) => SEVERITY.indexOf(a.verdict) - SEVERITY.indexOf(b.verdict));
  const findings = distinct(bySeverity, ({ id }) => id);
  const rules = RULE_IDS.map((id): RuleResult => {
    const worst = findings.find(({ rule, verdict }) => rule === id && verdict !== 'NOTE');
    if (worst) return { id, outcome: worst.verdict === 'FAILED' ? 'failed' : 'uncertain', evidence: worst.message };
    const summary = verdictOf(obligations.filter(({ rule }) => rule === id)) === 'PASS' && judgements[id]?.summary;
    return summary
      ? { id, outcome: 'passed', evidence: summary }
      : { id, outcome: 'skipped', evidence: 'Not reached.' };
  });
  return { verdict: verdictOf(obligations), rules, findings, obligations };
}

export function decide(facts: Facts): Decision {
  const { check, waivers } = facts.incident.manifest;
  return combine(Object.fromEntries(RULE_IDS.map((id) => [id, RULES[id](facts)])), check.id, waivers);
}

export function exitCodeOf(verdict: Verdict, mode: RequirementsMode): number {
  if (verdict === 'PASS' || mode === 'shadow') return 0;
  return verdict === 'FAILED' ? 1 : mode === 'migration' ? 0 : 2;
}
