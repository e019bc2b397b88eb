// The findings that come of a fault: it was missed, did not arrive, or has no place on the target.
import { type Attempt, failsAt } from '../experiments/challenge.js';
import type { Comparison } from '../experiments/compare.js';
import { describeFault } from '../faults/describe.js';
import { on } from '../faults/find/routes.js';
import type { Relocated } from '../faults/ground.js';
import type { IntendedChange } from '../model/common.js';
import { place } from '../model/describe.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import { type Finding, finding } from '../model/finding.js';
import { lastKey, leavesOf, pathShape, pathText } from '../model/json.js';
import { distinct } from '../support/collections.js';
import { firstLine } from '../support/text.js';
import { fieldShapesIn } from '../traffic/calls.js';
import { locationsOf, subjectOf } from './names.js';

/** A longer definition holds whole responses, which a report leaves to the bundle. */
const MAX_DEFINITION = 4000;

type Outcome = Pick<Finding, 'code' | 'verdict' | 'next' | 'question' | 'move'> & { text: string };

/** A release may send a field under its old name and a new one for a while. Only a maintainer knows which one counts. */
function newerName({ fault }: Attempt['found'], { traffic, code }: Comparison): IntendedChange | undefined {
  if (fault.kind !== 'value' || fault.field.in !== 'json') return undefined;
  const known = fieldShapesIn(traffic.sealed);
  const copy = leavesOf(on(traffic.patched, fault.route).at(-1)?.json).find(
    ({ path, value }) =>
      value === fault.value && !known.has(pathShape(path)) && code.words.gained.includes(lastKey(path)),
  );
  return copy && { from: pathText(fault.field.path), to: pathText(copy.path) };
}

function outcomeOfRun({ result, run, found }: Attempt, comparison: Comparison): Outcome | undefined {
  if (result === 'missed') {
    const text = `The patched check ${run.outcome === 'skipped' ? 'skips itself' : 'passes'}.`;
    const next = 'Make the check fail on this fault again, as the original did.';
    const move = newerName(found, comparison);
    const question =
      move && `Is the new ${move.to} meant to take the place of ${move.from}, which the app still sends?`;
    return { code: 'fault-missed', verdict: 'FAILED', text, next, ...(move && { move, question }) };
  }
  const { tentative, implied } = found.required;
  if (tentative && !(implied && result === 'unclear')) return undefined;
  if (result === 'excused') {
    const text = 'Here the app copes with that, or the original does not always catch it.';
    return { code: 'fault-outdated', verdict: 'NOTE', text, next: 'Run `audit` to see what the check catches now.' };
  }
  if (result !== 'unclear') return undefined;
  return {
    code: 'fault-not-delivered',
    verdict: 'UNCERTAIN',
    text:
      run.outcome === 'error'
        ? firstLine(run.failure?.message)
        : run.delivered
          ? 'The patched check passes, and the original could not be run to confirm that.'
          : 'The fault did not reach the patched check.',
    question: 'Does the patched check still watch what this fault breaks?',
    next: 'Verify again. If it stays so, a maintainer waives this finding.',
  };
}

function outcomeOfPlace(each: Relocated): Outcome | undefined {
  if (each.state === 'dropped')
    return {
      code: 'step-dropped',
      verdict: 'FAILED',
      text: each.instead
        ? `The patched check asks for ${each.instead} instead, which it has neither written nor been given.`
        : 'The patched check no longer uses that, although it still works.',
      next: 'Keep the step that uses it.',
    };
  if (each.state === 'missing') {
    const text = 'On the target it is missing or failing right now, and the patched check passes.';
    return {
      code: 'subject-missing',
      verdict: 'FAILED',
      text,
      next: 'Fix the app. If it was removed on purpose, a maintainer waives this finding.',
    };
  }
  if (each.state !== 'lost') return undefined;
  const { reason, move } = each;
  return {
    ...{ code: 'fault-unplaced', verdict: 'UNCERTAIN', move },
    text: `It cannot be found on the target: ${reason}.`,
    question: move ? `Is ${move.to} what ${move.from} has become?` : 'Has the app given that up on purpose?',
    next: move ? 'A maintainer says where it went.' : 'If the app no longer has it, a maintainer waives this finding.',
  };
}

/** One finding of each kind for each assertion, route or step that the patch has blinded, among the faults chosen. */
export function witnessesOf(comparison: Comparison, isChosen: (required: RequiredFault) => boolean): Finding[] {
  const { pairing, attempts, faults, check, run } = comparison;
  const make = (required: RequiredFault, fault: Fault, scene: string, outcome: Outcome | undefined): Finding[] => {
    if (!outcome) return [];
    const { text, ...fields } = outcome;
    const pair = pairing.pairs[required.assertion ?? -1];
    const subject =
      pair && outcome.code !== 'step-dropped'
        ? subjectOf(comparison, pair)
        : `${check.id} ${'route' in required.fault ? required.fault.route : required.id}`;
    const description = describeFault(fault);
    const written = JSON.stringify(fault);
    const definition = written.length > MAX_DEFINITION ? { kind: fault.kind } : JSON.parse(written);
    const where = required.caughtAt ? ` at ${place(required.caughtAt)}` : '';
    return [
      finding(subject, {
        ...{ rule: 'mutation-gate', ...fields },
        message: `With ${description}, ${required.without ? 'the check without its new steps' : 'the original'} ${required.implied || required.tentative ? 'fails' : 'failed'}${where}. ${text}`,
        locations: pair ? locationsOf(pair) : [required.caughtAt ?? { file: check.file, line: 1 }],
        witness: { fault: { id: required.id, description, definition }, scene },
      }),
    ];
  };
  const tried = attempts
    .filter(({ found }) => isChosen(found.required))
    .sort((a, b) => faults.indexOf(a.found) - faults.indexOf(b.found))
    .flatMap((attempt) =>
      make(attempt.found.required, attempt.found.fault, attempt.run.id, outcomeOfRun(attempt, comparison)),
    );
  // A fault that has no place on the target is settled by one that was made for it, and fails the very same assertion.
  const hasStandIn = ({ id, assertion = -1 }: RequiredFault) =>
    attempts.some(({ found, run }) => found.required.about === id && failsAt(run, pairing.pairs[assertion]));
  const untried = faults
    .filter(({ required }) => isChosen(required) && !hasStandIn(required))
    .flatMap((each) => make(each.required, each.required.fault, run.id, outcomeOfPlace(each)));
  return distinct([...tried, ...untried], ({ id }) => id);
}
