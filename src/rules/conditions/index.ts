// A check can assert the same as before, and yet under conditions in which a fault does not show.
import type { Comparison } from '../../experiments/compare.js';
import { finding } from '../../model/finding.js';
import { distinct } from '../../support/collections.js';
import type { Entry } from '../ledger.js';
import { IN_THE_BROWSER } from './browser.js';
import { GENTLER } from './gentler.js';
import { noLongerMadeUp, notAsGiven } from './given.js';
import { AT_LIMITS } from './limits.js';
import { AT_OTHER_MOMENTS } from './moments.js';
import { blindAbsences } from './out-of-sight.js';
import { setByHand } from './own-hand.js';
import { IN_REQUESTS } from './requests.js';
import { STAGED } from './staged.js';
import { staleAbsences } from './stale.js';

export function conditionEntries(comparison: Comparison): Entry[] {
  const doubts = [
    ...IN_THE_BROWSER,
    setByHand,
    staleAbsences,
    ...AT_OTHER_MOMENTS,
    ...STAGED,
    blindAbsences,
    notAsGiven,
    noLongerMadeUp,
    ...GENTLER,
    ...IN_REQUESTS,
    ...AT_LIMITS,
  ].flatMap((find) => find(comparison));
  return distinct(doubts, ({ key }) => key).map(({ key, message, question, next = 'Keep it as it was.', stack }) => ({
    ...{ kind: 'step', key, subject: question, locations: stack.slice(0, 2), proof: [] },
    findings: [
      finding(`${comparison.check.id} ${key}`, {
        ...{ rule: 'mutation-gate', code: 'conditions-changed', verdict: 'UNCERTAIN', message, question },
        next: `${next} If the change is intended, a maintainer waives this finding.`,
        locations: stack.slice(0, 1),
      }),
    ],
  }));
}
