// A change that a maintainer may allow is FAILED at first, and that ends the runs. It is therefore graded again as if
// allowed, so that an approval never stands in for runs that did not happen.
import type { IntendedChange } from '../../../model/common.js';
import type { Finding } from '../../../model/finding.js';
import type { Waiver } from '../../../model/incident.js';
import { isObject, leavesOf } from '../../../model/json.js';
import type { Obligation } from '../../../model/obligation.js';
import { distinct, same } from '../../../support/collections.js';
import type { Graded } from '../../grade/index.js';
import { scopedId } from '../findings.js';
import type { Entry } from '../ledger.js';

export type Grading = (allowed: { intendedChanges: IntendedChange[]; waivers: Waiver[] }) => Promise<Graded>;

/** Each round may bring more to light. */
const MAX_ROUNDS = 12;

/** Where a finding says that the test has given something up, the texts by which that is known. */
function givenUp({ code, witness }: Finding): string[] {
  const fault = witness?.fault?.definition;
  const added = code === 'fault-missed' && isObject(fault) && isObject(fault.effect) ? fault.effect : {};
  const parts = { 'subject-missing': fault, 'assertion-removed': witness?.sealed }[code] ?? [
    added.text ?? null,
    added.attributes ?? null,
  ];
  return leavesOf(parts).flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

/** The question for a finding about something that the app's own source has dropped too. */
function asRemoval(finding: Finding, dropped: string[]): Finding[] {
  const text = dropped.find((each) => givenUp(finding).some((part) => part.includes(each)));
  if (text === undefined) return [];
  const message = `${finding.message} The app's own source drops ${JSON.stringify(text)} too.`;
  return [{ ...finding, message, question: `Is ${JSON.stringify(text)} meant to go?` }];
}

/** What was only taken as waived is still open. */
const reopened = (obligation: Obligation, removals: Finding[]): Obligation =>
  obligation.status === 'proved' && removals.some(({ id }) => obligation.findings.includes(id))
    ? { ...obligation, status: 'open', proof: [] }
    : obligation;

/** Grades until all that is left is for a maintainer. `asked` are the findings that were taken as allowed. */
export async function asIfAllowed(grading: Grading, { changes, dropped }: Entry, given: Waiver[]) {
  const values: Finding[] = [];
  const removals: Finding[] = [];
  for (let round = 1; ; round++) {
    const intendedChanges = [...changes, ...values.flatMap(({ change }) => change ?? [])];
    const waivers = [...given, ...removals.map(({ id }) => ({ finding: id, reason: 'It awaits approval.' }))];
    const graded = await grading({ intendedChanges, waivers });
    const failed = graded.findings.filter(({ verdict }) => verdict === 'FAILED');
    const undeclared = failed.filter(({ change }) => change && !intendedChanges.some((each) => same(each, change)));
    const gone = failed.flatMap((each) => asRemoval(each, dropped));
    if (undeclared.length + gone.length === 0 || round === MAX_ROUNDS) {
      const findings = graded.findings.filter(({ id }) => !removals.some((each) => each.id === id));
      const obligations = graded.obligations.map((each) => reopened(each, removals));
      return { graded: { ...graded, findings, obligations }, asked: [...values, ...removals] };
    }
    removals.push(...gone);
    // A test has one finding on why it was red, however many of its values have changed.
    for (const each of distinct(undeclared, ({ change }) => JSON.stringify(change)))
      values.push(values.some(({ id }) => id === each.id) ? { ...each, id: scopedId(each.id, each.change) } : each);
  }
}
