// A page that fails to store a value, stores another, or fails to remove one, for a check that reads its storage.
import type { Json } from '../model/common.js';
import type { Pair } from '../model/comparison.js';
import { show } from '../model/describe.js';
import type { SealedAssertion, SealedStep } from '../model/incident.js';
import { isLeaf } from '../model/json.js';
import { literalsOf } from '../model/predicate.js';
import { runsScript } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import { caughtBy, type Ground, pairOf, tentative } from './ground.js';
import type { FaultKind } from './kind.js';
import { nudge } from './nudge.js';
import { type DataEdit, editedJson, straysFor } from './page-data.js';
import { inTurn } from './probe.js';
import { doubtAbout, impliedBy, NEAR_MISSES, nudged } from './variants.js';

export interface StorageFault {
  kind: 'storage';
  effect:
    | { type: 'unwritten' | 'kept' }
    | { type: 'other'; part: string; to: string }
    | Exclude<DataEdit, { type: 'list' }>;
}

type Effect = StorageFault['effect'];

declare module '../model/fault.js' {
  interface FaultKinds {
    storage: StorageFault;
  }
}

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function misstore(report: () => void, effect: Effect, edited: typeof editedJson): void {
  const changed = (text: string): string => {
    if (effect.type === 'other') return text.replaceAll(effect.part, () => effect.to);
    return effect.type === 'field' || effect.type === 'stray' ? edited(text, effect) : text;
  };
  const { setItem } = Storage.prototype;
  if (effect.type === 'kept') Object.assign(Storage.prototype, { removeItem: report, clear: report });
  else if (effect.type === 'unwritten') Storage.prototype.setItem = report;
  else
    Storage.prototype.setItem = function (key, value) {
      const wrong = changed(String(value));
      if (wrong !== String(value)) report();
      setItem.call(this, key, wrong);
    };
}

const MAX_FIELDS = 12;

const withEffect = (effect: Effect): StorageFault => ({ kind: 'storage', effect });

const storing = (part: string, to: string) => withEffect({ type: 'other', part, to });

export const readsStorage = (step: SealedStep): boolean =>
  (runsScript(step) && /Storage\b/.test(step.detail ?? '')) || /\.(storageState|webStorageGetItem)$/.test(step.call);

function nearMissOf(value: Json | undefined): StorageFault[] {
  if (typeof value === 'string') return value ? [storing(value, nudged(value, 'next'))] : [];
  const isField = typeof value === 'number' || typeof value === 'boolean';
  return isField ? [withEffect({ type: 'field', value, to: nudge(value, 'next') })] : [];
}

/** The values that an assertion holds a stored object to, or else the one that it has read. */
const valuesOf = ({ received, args }: SealedAssertion): (Json | undefined)[] =>
  isLeaf(received) ? [received] : literalsOf({ args }).slice(0, MAX_FIELDS);

/**
 * Where the code behind an assertion may have changed: each value that it saw is left out, and each text that it looks
 * for is stored wrongly, or in one more item.
 */
function faultsBehind(sealed: SealedAssertion, ground: Ground): StorageFault[] {
  return [
    ...valuesOf(sealed).flatMap((value) =>
      value === undefined || value === null ? [] : withEffect({ type: 'field', value }),
    ),
    ...straysFor(ground.criteria?.(sealed) ?? []).flatMap((stray) => [...nearMissOf(stray.text), withEffect(stray)]),
  ];
}

export const storage: FaultKind<StorageFault> = {
  kind: 'storage',
  describe({ effect }) {
    if (effect.type === 'other') return `the page storing ${show(effect.to)} in place of ${show(effect.part)}`;
    if (effect.type === 'stray') return `the page storing one more item, with ${show(effect.text)}`;
    if (effect.type !== 'field')
      return `the page failing to ${effect.type === 'kept' ? 'remove from' : 'write to'} its storage`;
    return `the page storing ${effect.to === undefined ? 'nothing' : show(effect.to)} in place of ${show(effect.value)}`;
  },

  aim: ({ targets, run }) =>
    targets.flatMap(([seen, aim]) => {
      const read = run.steps.findLast((step) => step.at <= seen.at);
      if (seen.subject !== 'value' || !read || !readsStorage(read)) return [];
      const others = seen.volatile ? [] : valuesOf(seen).flatMap(nearMissOf);
      const lost = (['unwritten', 'kept'] as const).map((type) => ({ fault: withEffect({ type }), aim }));
      return [...others.map((fault) => ({ fault, aim })), ...inTurn(lost)];
    }),

  propose: (ground) =>
    distinct(
      [...ground.open].flatMap((index) => {
        const { sealed, match } = ground.pairing.pairs[index] as Pair;
        const isStored =
          sealed.subject === 'value' &&
          ground.baseline.steps.some((step) => step.test === sealed.test && readsStorage(step));
        const isAsItWas = match === 'same' && !!ground.code.outline && !ground.code.edited.length;
        return isStored && !isAsItWas
          ? faultsBehind(sealed, ground).map((fault) => tentative(fault, caughtBy(sealed, index)))
          : [];
      }),
      ({ required }) => required.id,
    ),

  // What the check types itself, a patch may type otherwise.
  relocate(required, fault, ground) {
    const { sealed, now } = pairOf(required, ground) ?? {};
    const isOfValue = /^(other|field)$/.test(fault.effect.type);
    const [retyped] = isOfValue && sealed?.echo && now?.echo && isLeaf(now.received) ? nearMissOf(now.received) : [];
    return { required, state: 'found', fault: retyped ?? fault };
  },

  pageScript: ({ effect }) => `(report) => (${misstore})(report, ${JSON.stringify(effect)}, ${editedJson})`,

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
