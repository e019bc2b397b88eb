import type { Finding } from '../../../model/finding.js';
import type { Waiver } from '../../../model/incident.js';
import type { Obligation } from '../../../model/obligation.js';
import { distinct } from '../../../support/collections.js';
import type { Graded } from '../../grade/index.js';
import { asQuestion, evidenceMissing, isBlocking, isQuestion, scopedId, waiversWithin } from '../findings.js';
import type { Entry } from '../ledger.js';
import { asIfAllowed, type Grading } from './as-if-allowed.js';

const SKIPPED = 'check-skipped';

/** The rules that would still lack a proof, were these questions answered. */
function unreachedRules({ rules, obligations }: Graded, questions: Finding[]): string[] {
  const isAsked = ({ kind, findings }: Obligation) =>
    kind !== 'evidence' && questions.some(({ id }) => findings.includes(id));
  const open = obligations.filter((each) => each.status !== 'proved' && !isAsked(each)).map(({ rule }) => rule);
  return rules.filter(({ id, outcome }) => outcome === 'skipped' && open.includes(id)).map(({ id }) => id);
}

/** Grades a unit, and enters the result. `scope` sets its findings apart from those of any other grading. */
export async function gradeInto(entry: Entry, scope: string, waivers: Waiver[], grading: Grading): Promise<Graded> {
  const { graded, asked } = await asIfAllowed(grading, entry, waiversWithin(waivers, scope));
  const left = graded.findings.map((each) => (each.code === SKIPPED && isBlocking(each) ? asQuestion(each) : each));
  const findings = distinct([...left, ...asked.map(asQuestion)], ({ id }) => id);
  const scoped = (id: string) => scopedId(id, scope);
  entry.findings.push(...findings.map((each) => ({ ...each, id: scoped(each.id) })));

  const unreached = unreachedRules(graded, findings.filter(isQuestion));
  const isExplained = findings.some((each) => each.code === SKIPPED || (isBlocking(each) && !isQuestion(each)));
  const isOnlyAsked = left.some(isQuestion) && unreached.length === 0;
  if (graded.verdict !== 'PASS' && !isExplained && !isOnlyAsked)
    entry.findings.push(
      evidenceMissing(entry.unit, `The runs give no evidence for ${unreached.join(', ') || 'a PASS'}.`),
    );

  const obligations = graded.obligations.map((each) => ({
    ...each,
    id: scoped(each.id),
    findings: each.findings.map(scoped),
    proof: each.proof.map((proof) => (proof.by === 'waiver' ? { ...proof, finding: scoped(proof.finding) } : proof)),
  }));
  entry.evidence.push({ ...graded, obligations });
  entry.runs.push(...graded.runs);
  return graded;
}
