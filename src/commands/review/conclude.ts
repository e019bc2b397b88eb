import { type Finding, finding, RULE_IDS, type Verdict } from '../../model/finding.js';
import type { Obligation } from '../../model/obligation.js';
import type { RuleResult } from '../../model/report.js';
import type { ApprovalItem, ConclusionOptions, ReviewReport } from '../../model/review.js';
import { exitCodeOf } from '../../rules/verdict.js';
import { digestOf } from '../../support/digest.js';
import { counted } from '../../support/text.js';

const SEVERITY = ['FAILED', 'UNCERTAIN', 'NOTE'];
const STALE = 'approval-stale';
const byId = (a: string, b: string) => Number(a > b) - Number(a < b);

function verdictOf(findings: Finding[]): Verdict {
  const has = (wanted: Finding['verdict']) => findings.some(({ verdict }) => verdict === wanted);
  return has('FAILED') ? 'FAILED' : has('UNCERTAIN') ? 'UNCERTAIN' : 'PASS';
}

/** Messages are left out, since they may hold a port or a time. */
function approvalOf(items: ApprovalItem[]): string {
  return `approval-${digestOf(items.map(({ finding, checks, digest }) => [finding, checks, digest]))}`;
}

const staleNote = (): Finding =>
  finding('', {
    rule: 'sealed-requirements',
    code: STALE,
    verdict: 'NOTE',
    message: 'The approval that was given is of another list, so it does not count.',
    next: 'A maintainer decides on the list as it is now.',
    locations: [],
  });

/** `results` may hold each rule once for every test. */
function rulesOf(results: RuleResult[], findings: Finding[]): RuleResult[] {
  return RULE_IDS.map((id): RuleResult => {
    const worst = findings.find(({ rule, verdict }) => rule === id && verdict !== 'NOTE');
    if (worst) return { id, outcome: worst.verdict === 'FAILED' ? 'failed' : 'uncertain', evidence: worst.message };
    if (findings.some(({ rule, waived }) => rule === id && waived !== undefined))
      return { id, outcome: 'passed', evidence: 'A maintainer allowed what it found.' };
    const passed = results.filter((each) => each.id === id && each.outcome === 'passed');
    const [only, another] = new Set(passed.map(({ evidence }) => evidence));
    if (only === undefined) return { id, outcome: 'skipped', evidence: 'Not reached.' };
    return {
      id,
      outcome: 'passed',
      evidence: another === undefined ? only : 'It holds for each test that reached it.',
    };
  });
}

function settled(obligation: Obligation, findings: Finding[]): Obligation {
  const own = findings.filter(({ id }) => obligation.findings.includes(id));
  if (obligation.status === 'proved' || own.length === 0 || own.some(({ waived }) => waived === undefined))
    return obligation;
  const proof = own.map(({ id, waived = '' }) => ({ by: 'waiver' as const, finding: id, reason: waived }));
  return { ...obligation, status: 'proved', proof };
}

function summaryOf(
  { checks, shard, approved, approvalItems }: ReviewReport,
  findings: Finding[],
): ReviewReport['summary'] {
  const blocking = findings.filter(({ verdict }) => verdict !== 'NOTE');
  const first = blocking.find(({ id }) => !approvalItems.some((item) => item.finding === id)) ?? blocking[0];
  if (first) {
    const [test, ...more] = checks.filter((check) => check.findings.includes(first.id));
    const others = more.length > 0 ? ` and ${counted(more.length, 'other test')}` : '';
    const name = test && !first.message.includes(test.title) ? `"${test.title}"${others}: ` : '';
    return { reason: name + first.message, location: first.locations[0], next: first.next };
  }
  if (checks.length === 0) {
    const reason = shard ? 'The change reaches no test of this shard' : 'The change reaches no test';
    return { reason: `${reason}, so nothing was started.`, next: 'Nothing needs repair.' };
  }
  const allowed = approved ? ', beside what a maintainer allowed' : '';
  return {
    reason: `The change reaches ${counted(checks.length, 'test')}, and leaves none weaker than it was${allowed}.`,
    next: 'Nothing needs repair.',
  };
}

/** Derives the approval, every verdict and the summary from a report's findings. It may be applied again. */
export function conclude(report: ReviewReport, options: ConclusionOptions = {}): ReviewReport {
  const { approve = [], mode = 'enforce' } = options;
  const items = report.approvalItems
    .map((item) => ({ ...item, checks: item.checks.toSorted(byId) }))
    .sort((a, b) => byId(a.finding, b.finding));
  const approval = items.length > 0 && !report.shard ? approvalOf(items) : undefined;
  const approved = approval !== undefined && (report.approved || approve.includes(approval));
  const isLifted = ({ id, verdict }: Finding) =>
    approved && verdict === 'UNCERTAIN' && items.some((item) => item.finding === id);
  const findings = [
    ...report.findings.filter(({ code }) => code !== STALE),
    ...(approval && !approved && approve.length > 0 ? [staleNote()] : []),
  ]
    .map((each): Finding => (isLifted(each) ? { ...each, verdict: 'NOTE', waived: 'A maintainer approved it.' } : each))
    .sort((a, b) => SEVERITY.indexOf(a.verdict) - SEVERITY.indexOf(b.verdict));
  const verdict = verdictOf(findings);
  const decided: ReviewReport = {
    ...report,
    ...{ verdict, mode, exitCode: exitCodeOf(verdict, mode), findings, approval, approvalItems: items, approved },
    rules: rulesOf(report.rules, findings),
    obligations: report.obligations.map((each) => settled(each, findings)),
    checks: report.checks
      .map((check) => ({ ...check, verdict: verdictOf(findings.filter(({ id }) => check.findings.includes(id))) }))
      .sort((a, b) => byId(a.id, b.id)),
  };
  // The round trip drops absent fields, so that the library returns just what report.json holds.
  return JSON.parse(JSON.stringify({ ...decided, summary: summaryOf(decided, findings) }));
}
