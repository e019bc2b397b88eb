import type { Attempt } from '../experiments/challenge.js';
import { describeFault } from '../faults/describe.js';
import type { Json } from '../model/common.js';
import { place } from '../model/describe.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import { type Finding, finding } from '../model/finding.js';
import { distinct } from '../support/collections.js';
import { counted, firstLine } from '../support/text.js';
import { locationsOf, subjectOf } from './assertion-identity.js';
import type { Comparison, Facts, Judgement } from './facts.js';

const rule = 'mutation-gate';

/** One finding for each assertion, or each route, that the patch has blinded. */
export function faultFindings(comparison: Comparison): Finding[] {
  const { pairing, attempts, placed, check, run } = comparison;
  const make = (
    owed: RequiredFault,
    fault: Fault,
    code: string,
    verdict: Finding['verdict'],
    outcome: string,
    next: string,
    scene = run.id,
  ) => {
    const pair = pairing.pairs[owed.assertion ?? -1];
    const aboutRoute = code === 'step-dropped' || !pair;
    const subject = aboutRoute
      ? `${check.id} ${'route' in owed.fault ? owed.fault.route : owed.id}`
      : subjectOf(comparison, pair);
    const description = describeFault(fault);
    return finding(subject, {
      ...{ rule, code, verdict, next },
      message: `With ${description}, the original ${owed.implied ? 'fails' : 'failed'} at ${place(owed.caughtAt)}. ${outcome}`,
      locations: pair ? locationsOf(pair) : [owed.caughtAt ?? { file: check.file, line: 1 }],
      witness: { fault: { id: owed.id, description, definition: JSON.parse(JSON.stringify(fault)) as Json }, scene },
    });
  };
  const tried = ({ placed: { owed, fault }, result, run: faulted }: Attempt): Finding[] => {
    if (result === 'missed') {
      const outcome = `The patched check ${faulted.outcome === 'skipped' ? 'skips itself' : 'passes'}.`;
      return [
        make(
          owed,
          fault,
          'fault-missed',
          'FAILED',
          outcome,
          'Make the check fail on this fault again, as the original did.',
          faulted.id,
        ),
      ];
    }
    if (result === 'excused')
      return [
        make(
          owed,
          fault,
          'fault-outdated',
          'NOTE',
          'On this target, neither it nor the patched check does.',
          'Run `audit` to see what the check catches now.',
          faulted.id,
        ),
      ];
    if (result !== 'unclear') return [];
    const why =
      faulted.outcome === 'error' ? firstLine(faulted.failure?.message) : 'The fault did not reach the patched check.';
    return [
      make(
        owed,
        fault,
        'fault-not-delivered',
        'UNCERTAIN',
        why,
        'Verify again. If it stays so, a maintainer waives this finding.',
        faulted.id,
      ),
    ];
  };
  const untried = placed.flatMap((each) => {
    const { owed } = each;
    if (each.state === 'dropped')
      return make(
        owed,
        owed.fault,
        'step-dropped',
        'FAILED',
        'The patched check no longer uses that, although it still works.',
        'Keep the step that uses it.',
      );
    if (each.state === 'missing') {
      return make(
        owed,
        owed.fault,
        'subject-missing',
        'FAILED',
        'On the target it is missing or failing right now, and the patched check passes.',
        'Fix the app. If it was removed on purpose, a maintainer waives this finding.',
      );
    }
    const next = 'If the app no longer has it, a maintainer waives this finding.';
    return each.state === 'lost'
      ? make(
          owed,
          owed.fault,
          'fault-unplaced',
          'UNCERTAIN',
          `It cannot be placed on the target: ${each.reason}.`,
          next,
        )
      : [];
  });
  const order = (attempt: Attempt) => placed.indexOf(attempt.placed);
  return distinct([...attempts.toSorted((a, b) => order(a) - order(b)).flatMap(tried), ...untried], ({ id }) => id);
}

/** Is every owed fault caught, and are the four mutants of the check rejected? */
export function mutationGate({ comparison, mutants, executor, cloud }: Facts): Judgement {
  const uncertain = (code: string, subject: string, message: string, next: string) =>
    finding(subject, { rule, code, verdict: 'UNCERTAIN', message, next, locations: [] });
  if (executor === 'checkly' && cloud) {
    const message =
      "Checkly's cloud cannot reach the proxy, so no fault was injected, and green there does not show that the check still catches anything.";
    return {
      findings: [
        uncertain('no-fault-evidence', '', message, 'Use --executor hybrid, which injects the faults locally.'),
      ],
    };
  }
  if (!comparison) return { findings: [] };
  const findings = faultFindings(comparison);
  if (!comparison.complete || !mutants) return { findings };
  for (const { kind, by } of mutants.filter(({ rejected }) => !rejected)) {
    findings.push(
      uncertain(
        'mutant-survived',
        kind,
        `The ${kind} mutant of the check was not rejected (${by}), so a PASS would mean nothing here.`,
        'Verify again, and report it if it stays so.',
      ),
    );
  }
  const caught = comparison.attempts.filter(({ result }) => result === 'caught' || result === 'masked');
  if (caught.length === 0) {
    const next = 'Seal the incident with passing evidence, or verify against a target on which the original is green.';
    return {
      findings: [
        ...findings,
        uncertain(
          'no-fault-evidence',
          '',
          'No fault is known that turns this check red, so nothing shows that it still catches anything.',
          next,
        ),
      ],
    };
  }
  const live = caught.every(({ run }) => run.mode === 'live')
    ? ', injected live because replay could not reproduce the run'
    : '';
  const judged =
    mutants.length > 0
      ? `All ${mutants.length} mutants were rejected.`
      : 'No assertion catches one, so there was none to mutate.';
  return { findings, evidence: `Caught ${counted(caught.length, 'owed fault')}${live}. ${judged}` };
}
