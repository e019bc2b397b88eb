// A check may stage what the app has to cope with: a request that fails or is slow, or data that an earlier visit has left.
import type { Comparison } from '../../experiments/compare.js';
import { show } from '../../model/describe.js';
import { withChanges } from '../../model/predicate.js';
import { runsScript } from '../../model/steps.js';
import { isMock } from '../../traffic/calls.js';
import { type Doubt, isNeedless } from './doubt.js';

function otherFailures(comparison: Comparison): Doubt[] {
  const { traffic, run, changes } = comparison;
  const answers = traffic.patched.filter(isMock).map(({ status }) => status);
  const stack = run.steps.find(({ call }) => call.startsWith('Route.'))?.stack ?? [];
  return traffic.sealed
    .filter((call) => isMock(call) && call.status >= 400 && isNeedless(comparison))
    .filter(({ status }) => !answers.includes(withChanges(status, changes)))
    .map(({ route, status }) => ({
      key: `mock ${route} ${status}`,
      message: `The original answers ${route} with ${status} itself, and the patched check does not. How the app copes with that answer would go unseen.`,
      question: `Is the check no longer meant to try a ${status}?`,
      stack,
    }));
}

const STORES = /Storage\.setItem\(|document\.cookie\s*=(?!=)/;

/** A script that fills the browser's storage has lost a constant. A name may be a variable's, and does not count. */
function otherSeeds(comparison: Comparison): Doubt[] {
  const { baseline, run, code, changes } = comparison;
  const scripts = run.steps.filter(runsScript);
  const isKept = (word: string) => scripts.some(({ detail }) => detail?.includes(withChanges(word, changes)));
  return baseline.steps.flatMap((step) => {
    const { detail = '' } = step;
    if (!runsScript(step) || !STORES.test(detail) || !isNeedless(comparison)) return [];
    const constants = [...detail.matchAll(/(["'])(.*?)\1|\b(?:true|false|\d+)\b/g)].map(([all, , text]) => text ?? all);
    const lost = constants.find((word) => code.words.lost.includes(word) && !isKept(word));
    if (!lost) return [];
    return {
      key: `seed ${step.test} ${lost}`,
      message: `The original puts ${show(lost)} into the browser's storage, which still works. The patched check does not, so a fault that only such data meets would go unseen.`,
      question: 'Is the check meant to start from other stored data?',
      stack: scripts.find((each) => STORES.test(each.detail ?? ''))?.stack ?? [],
    };
  });
}

function shorterDelays(comparison: Comparison): Doubt[] {
  const [was = 0, is = 0] = comparison.code.heldMs ?? [];
  if (is >= was || !isNeedless(comparison)) return [];
  return [
    {
      key: 'held request',
      message: `The original holds a request back for ${was} ms, and the patched check for ${is} ms. How the app copes with a slow answer would go unseen.`,
      question: 'Is the check no longer meant to try a slow answer?',
      stack: comparison.run.steps.find(({ call }) => call.startsWith('Route.'))?.stack ?? [],
    },
  ];
}

export const STAGED = [otherFailures, otherSeeds, shorterDelays];
