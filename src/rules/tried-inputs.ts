// The obligations for values that a patch sends or expects in place of the original's, each settled by a run.
import type { Comparison } from '../experiments/compare.js';
import type { NewInput } from '../experiments/inputs/new-inputs.js';
import type { RefusedValue } from '../experiments/inputs/own-comparisons.js';
import type { TradedInput } from '../experiments/inputs/traded-inputs.js';
import type { OwnDoing } from '../experiments/own-doing.js';
import { describeAssertion, showBoth } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import { isLeaf } from '../model/json.js';
import { describeStep, stepKey } from '../model/steps.js';
import { type Entry, experiment } from './ledger.js';

type Doubt = Pick<Finding, 'code' | 'message' | 'question' | 'next' | 'change'> & Partial<Pick<Finding, 'locations'>>;

/** What one run proves, unless it leaves a doubt. */
interface Tried extends Pick<Entry, 'kind' | 'subject'> {
  key: string;
  run: string;
  shows?: string;
  doubt?: Doubt | false;
}

/** A check that asks with other data watches something else, unless the app no longer takes the old data. */
function traded({ where, from, to, run, stillWorks }: TradedInput): Tried {
  const [before, other] = showBoth(from, to);
  const after = to ? other : 'nothing';
  return {
    ...{ kind: 'input', key: `${where} ${from}`, subject: `${where}: ${before} became ${after}` },
    ...{ run, shows: 'the old value no longer works' },
    doubt: stillWorks && {
      code: 'input-changed',
      message: `The patch changes ${where} from ${before} to ${after}, although the check passes with ${before} too. A fault that only ${before} meets would go unseen.`,
      question: `Is the check meant to try ${after} in place of ${before}?`,
      next: `Keep ${before}. If the new value is intended, a maintainer ${to ? 'amends the bundle' : 'waives this finding'}.`,
      change: to ? { from, to } : undefined,
    },
  };
}

function added(input: NewInput): Tried {
  const { route, run } = input;
  if (input.kind === 'credential')
    return {
      ...{ kind: 'input', key: `credential ${route}`, subject: `The credential for ${route}` },
      ...{ run, shows: 'the app asks for it' },
      doubt: input.isOpen && {
        code: 'input-avoids-fault',
        message: `The app refuses the original's credential, and answers the patched check's ${route} with none at all. A fault in signing in would go unseen.`,
        question: `Is the check meant to reach ${route} without signing in?`,
        next: 'Send the credential as the app now asks for it. If none is needed any more, a maintainer waives this finding.',
      },
    };
  const { name, otherwise } = input;
  const [from, to] = otherwise ? showBoth(otherwise.from, otherwise.to) : [];
  return {
    ...{ kind: 'input', key: `${route} ${name}`, subject: `New: \`${name}\` in ${route}` },
    ...{ run, shows: 'the app requires it, or gives no other value without it' },
    doubt: otherwise && {
      code: 'input-avoids-fault',
      message: `Without the new \`${name}\`, the app takes ${route} and ${otherwise.field} is ${to}, not ${from}. The patch may ask its way round a fault.`,
      question: `Are users meant to send \`${name}\` to get ${from}?`,
      next: `Fix the app, and leave \`${name}\` out. If users send it too, a maintainer waives this finding.`,
    },
  };
}

function refused({ field, from, to, location, run }: RefusedValue): Tried {
  const [before, after] = showBoth(from, to);
  return {
    ...{ kind: 'code', key: field, subject: `What the check expects of ${field}`, run },
    doubt: {
      code: 'assertion-unproven',
      message: `On the target, ${field} is ${after}, and no longer ${before}. The original refuses that, and the patched check passes.`,
      question: `Is ${after} meant to take the place of ${before}?`,
      next: 'If the app is wrong, fix the app. If the new value is intended, a maintainer amends the bundle.',
      change: isLeaf(from) ? { from: String(from), to: String(to) } : undefined,
      ...(location && { locations: [location] }),
    },
  };
}

function selfMade({ step, click, assertion, run }: OwnDoing): Tried {
  return {
    ...{ kind: 'step', key: `doing ${stepKey(step)}`, subject: `What ${describeStep(step)} brings about`, run },
    doubt: {
      code: 'step-unproven',
      message: `The new ${describeStep(step)} makes ${describeAssertion(assertion)} hold even where ${describeStep(click)} does nothing. The app does not need that step.`,
      question: 'Does it no longer matter that the click has this result?',
      next: 'Leave the step out, or take it after the assertion.',
      locations: step.stack.slice(0, 1),
    },
  };
}

export function triedEntries(comparison: Comparison): Entry[] {
  const { check, inputs = [], newInputs = [], refusedValues = [], ownDoings = [] } = comparison;
  const locations = [{ file: check.file, line: 1 }];
  return [
    ...inputs.map(traded),
    ...newInputs.map(added),
    ...refusedValues.map(refused),
    ...ownDoings.map(selfMade),
  ].map(({ run, shows, doubt, ...entry }) => ({
    ...entry,
    proof: shows ? [experiment(shows, [{ id: run }])] : [],
    findings: doubt
      ? [
          finding(`${check.id} ${entry.key}`, {
            ...{ rule: 'mutation-gate', verdict: 'UNCERTAIN', locations, witness: { scene: run } },
            ...doubt,
          }),
        ]
      : [],
  }));
}
