import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import type { IntendedChange } from '../../model/common.js';
import type { Finding } from '../../model/finding.js';
import type { Waiver } from '../../model/incident.js';
import type { ApprovalItem, ReviewedCheck, ReviewReport } from '../../model/review.js';
import { distinct } from '../../support/collections.js';
import { digestOf } from '../../support/digest.js';
import type { Unit } from './find/plan.js';
import { forAuthor, isQuestion, waived } from './findings.js';

export type Evidence = Pick<ReviewReport, 'rules' | 'obligations' | 'assertions' | 'faults' | 'mutants' | 'scenes'>;

/** All that is known of one unit. */
export interface Entry {
  unit: Unit;
  findings: Finding[];
  /** What the runs take as intended: declared, derived from the app's source, or put to a maintainer. */
  changes: IntendedChange[];
  /** The texts that the change takes out of both the test and the app's source. */
  dropped: string[];
  evidence: Evidence[];
  runs: LabelledRun[];
  incident?: ReviewedCheck['incident'];
}

/** What a review has found so far. */
export interface Ledger {
  entries: Entry[];
  /** Findings that concern no one test. */
  general: Finding[];
  /** Findings that several units share, whichever shard grades them, with what an approval of each is bound to. */
  shared: Map<string, string>;
}

function checksOf({ unit, findings, incident }: Entry): ReviewedCheck[] {
  const { before, after, change } = unit;
  return (after.length > 0 ? after : before).map(({ id, file, line, title, check }) => {
    const formerly = before.map((test) => test.id);
    const isRenamed = after.length > 0 && before.length > 0 && change !== 'reached' && formerly.join() !== id;
    return {
      ...{ id, file, line, title, kind: check.kind, change, verdict: 'UNCERTAIN', incident },
      formerly: isRenamed ? formerly : undefined,
      findings: [...new Set(findings.map((each) => each.id))],
    };
  });
}

/** The ledger as the parts of a report. The verdicts are still to be concluded. */
export function reportParts(
  { entries, general, shared }: Ledger,
  waivers: Waiver[],
): Evidence & Pick<ReviewReport, 'checks' | 'findings' | 'approvalItems'> {
  const checks = entries.flatMap(checksOf);
  const findings = distinct([...general, ...entries.flatMap((entry) => entry.findings)], ({ id }) => id).map((each) =>
    forAuthor(waived(each, waivers)),
  );
  const approvalItems = findings.filter(isQuestion).map(({ id, message, locations, change }): ApprovalItem => {
    const owner = entries.find((entry) => entry.findings.some((each) => each.id === id));
    return {
      ...{ finding: id, message, location: locations[0] },
      checks: checks.filter((check) => check.findings.includes(id)).map((check) => check.id),
      digest: digestOf(shared.get(id) ?? owner?.unit.digest, change),
    };
  });
  const evidence = entries.flatMap((entry) => entry.evidence);
  return {
    ...{ checks, findings, approvalItems },
    rules: evidence.flatMap((each) => each.rules),
    obligations: evidence.flatMap((each) => each.obligations),
    assertions: evidence.flatMap((each) => each.assertions),
    faults: evidence.flatMap((each) => each.faults),
    mutants: evidence.flatMap((each) => each.mutants),
    scenes: distinct(
      evidence.flatMap((each) => each.scenes),
      ({ id }) => id,
    ),
  };
}
