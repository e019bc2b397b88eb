// A page that fails to store a value, stores another, or fails to remove one, for a check that reads its storage.
import { show } from '../model/describe.js';
import { runsScript } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import type { FaultKind } from './kind.js';
import { inTurn } from './probe.js';
import { doubtAbout, impliedBy, NEAR_MISSES, nudged } from './variants.js';

export interface StorageFault {
  kind: 'storage';
  effect: { type: 'unwritten' | 'kept' } | { type: 'other'; part: string; to: string };
}

declare module '../model/fault.js' {
  interface FaultKinds {
    storage: StorageFault;
  }
}

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function misstore(report: () => void, effect: StorageFault['effect']): void {
  const { setItem } = Storage.prototype;
  if (effect.type === 'kept') Object.assign(Storage.prototype, { removeItem: report, clear: report });
  else if (effect.type !== 'other') Storage.prototype.setItem = report;
  else
    Storage.prototype.setItem = function (key, value) {
      if (String(value).includes(effect.part)) report();
      setItem.call(
        this,
        key,
        String(value).replaceAll(effect.part, () => effect.to),
      );
    };
}

const storing = (part: string, to: string): StorageFault => ({ kind: 'storage', effect: { type: 'other', part, to } });

export const storage: FaultKind<StorageFault> = {
  kind: 'storage',
  describe: ({ effect }) =>
    effect.type === 'other'
      ? `the page storing ${show(effect.to)} in place of ${show(effect.part)}`
      : `the page failing to ${effect.type === 'kept' ? 'remove from' : 'write to'} its storage`,

  aim: ({ targets, run }) =>
    targets.flatMap(([{ subject, at, received, volatile, echo }, aim]) => {
      const read = run.steps.findLast((step) => step.at <= at);
      const isStored =
        !!read && ((runsScript(read) && /Storage\b/.test(read.detail ?? '')) || read.call.endsWith('.storageState'));
      if (subject !== 'value' || !isStored) return [];
      const isConstant = typeof received === 'string' && received !== '' && !volatile && !echo;
      const other = isConstant ? [storing(received, nudged(received, 'next'))] : [];
      const lost = (['unwritten', 'kept'] as const).map(
        (type): StorageFault => ({ kind: 'storage', effect: { type } }),
      );
      return [...other.map((fault) => ({ fault, aim })), ...inTurn(lost.map((fault) => ({ fault, aim })))];
    }),

  pageScript: ({ effect }) => `(report) => (${misstore})(report, ${JSON.stringify(effect)})`,

  variants(found, { effect }, ground) {
    const doubt = doubtAbout(found, ground);
    if (effect.type !== 'other' || !doubt) return [];
    const wrong = [...doubt.named, ...NEAR_MISSES.map((how) => nudged(effect.part, how))];
    const refused = wrong.filter((each): each is string => typeof each === 'string' && doubt.mayLeak(each));
    return distinct(refused, String)
      .slice(0, 6)
      .map((to) => impliedBy(found, storing(effect.part, to)));
  },
};
