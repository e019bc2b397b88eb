import type { IntendedChange } from '../../../model/common.js';
import type { Finding } from '../../../model/finding.js';
import type { Waiver } from '../../../model/incident.js';
import { distinct } from '../../../support/collections.js';
import type { Graded } from '../../grade/index.js';
import { asQuestion, evidenceMissing, isBlocking, isQuestion, scopedId, waiversWithin } from '../findings.js';
import type { Entry } from '../ledger.js';

export type Grading = (allowed: { intendedChanges: IntendedChange[]; waivers: Waiver[] }) => Promise<Graded>;

/** Each round may bring more changed values to light, since a FAILED ends the runs early. */
const MAX_ROUNDS = 12;
const SKIPPED = 'check-skipped';

/**
 * Grades until all that is left is for a maintainer. A changed value is FAILED until it is declared, and that ends the
 * runs. It is therefore graded again as if declared, so that an approval never stands in for runs that did not happen.
 */
async function asIfAllowed(grading: Grading, changes: IntendedChange[], waivers: Waiver[]) {
  const asked: Finding[] = [];
  for (let round = 1; ; round++) {
    const intendedChanges = [...changes, ...asked.flatMap(({ change }) => change ?? [])];
    const graded = await grading({ intendedChanges, waivers });
    const failed = graded.findings.filter(({ verdict }) => verdict === 'FAILED');
    const isDeclared = ({ from, to }: IntendedChange) =>
      intendedChanges.some((each) => each.from === from && each.to === to);
    const fresh = failed.filter(({ change }) => change && !isDeclared(change));
    if (fresh.length === 0 || round === MAX_ROUNDS) return { graded, asked };
    asked.push(...fresh);
  }
}

/** Grades a unit, and enters the result. `scope` sets its findings apart from those of any other grading. */
export async function gradeInto(entry: Entry, scope: string, waivers: Waiver[], grading: Grading): Promise<Graded> {
  const { graded, asked } = await asIfAllowed(grading, entry.changes, waiversWithin(waivers, scope));
  const left = graded.findings.map((each) => (each.code === SKIPPED && isBlocking(each) ? asQuestion(each) : each));
  const findings = distinct([...left, ...asked.map(asQuestion)], ({ id }) => id);
  const scoped = (id: string) => scopedId(id, scope);
  entry.findings.push(...findings.map((each) => ({ ...each, id: scoped(each.id) })));

  const unreached = graded.rules.filter(({ outcome }) => outcome === 'skipped').map(({ id }) => id);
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
