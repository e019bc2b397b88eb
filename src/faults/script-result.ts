// A page script that gives wrong data, for a check whose own code then judges that data in a new way.
import type { Json } from '../model/common.js';
import type { Pair } from '../model/comparison.js';
import { show } from '../model/describe.js';
import type { SealedStep } from '../model/incident.js';
import { isLeaf } from '../model/json.js';
import { literalsOf } from '../model/predicate.js';
import { isRead } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import { caughtBy, type Found, type Ground, tentative } from './ground.js';
import type { FaultKind } from './kind.js';
import { nudge } from './nudge.js';
import { type DataEdit, editedJson, straysFor } from './page-data.js';
import { readsStorage } from './storage.js';

export interface ResultFault {
  kind: 'result';
  edit: DataEdit;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    result: ResultFault;
  }
}

const HOOK = 'result';

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function misreport(report: () => void, edit: DataEdit, hook: string, edited: typeof editedJson): void {
  const value = (result: unknown) => {
    const text = JSON.stringify(result) ?? '';
    const wrong = edited(text, edit);
    if (wrong === text) return result;
    report();
    return wrong ? JSON.parse(wrong) : undefined;
  };
  Object.defineProperty(window, Symbol.for(hook), { value, configurable: true });
}

/** With more values than this, not all could be tried, so none is. */
const MAX_VALUES = 4;
const MAX_NAMED = 3;

/** No edit finds the edge of a number that is worked out or bounded in a new way. */
const ARITHMETIC = /^(\d.*|[-+*]|[<>]=?|Math|to(Fixed|Precision|BeCloseTo))$/;

function editsOf(value: Json, named: Json[]): DataEdit[] {
  const misses = (['next', 'previous', 'prefix', 'suffix', 'case', 'absent'] as const).map((how) => nudge(value, how));
  const others = named.filter((each) => typeof each === typeof value).slice(0, MAX_NAMED);
  return [
    ...[...new Set([...misses, ...others])].flatMap((to): DataEdit | [] =>
      to === value ? [] : { type: 'field', value, to },
    ),
    { type: 'field', value, to: misses[0], once: true },
    ...(['drop', 'double', 'swap'] as const).map((change): DataEdit => ({ type: 'list', value, change })),
  ];
}

const scriptsOf = (steps: SealedStep[], test: string) =>
  steps.filter((step) => step.test === test && step.call.includes('.eval'));

function faultsFor({ sealed, now }: Pair, index: number, ground: Ground): Found[] {
  const { baseline, run, code } = ground;
  if (!now || sealed.subject !== 'value' || sealed.volatile) return [];
  const [before, after] = [scriptsOf(baseline.steps, sealed.test), scriptsOf(run.steps, now.test)];
  const last = run.steps.findLast((step) => step.test === now.test && step.at <= now.at && isRead(step));
  // A new script could give anything, and the faults on elements and in storage reach the others.
  const isOld = ({ detail }: SealedStep) => before.some((each) => each.detail === detail);
  if (!last || !after.includes(last) || last.selector || readsStorage(last) || !after.every(isOld)) return [];
  if (!ground.isRewritten?.(sealed, now) || code.words.gained.some((word) => ARITHMETIC.test(word))) return [];

  const criteria = ground.criteria?.(sealed) ?? [];
  const expected = isLeaf(sealed.received) && criteria.length > 0 ? [] : literalsOf({ args: sealed.args });
  const values = [...new Set([...criteria.map(({ value }) => value), ...expected])];
  const named = literalsOf({ args: code.literals }).filter((each) => !values.includes(each));
  const edits =
    values.length > MAX_VALUES ? [] : [...values.flatMap((value) => editsOf(value, named)), ...straysFor(criteria)];
  return edits.map((edit) => tentative({ kind: 'result', edit }, caughtBy(sealed, index)));
}

const CHANGES = {
  drop: 'without the item',
  double: 'with a copy of the item',
  swap: 'in reverse order, around the item',
};

function describe({ edit }: ResultFault): string {
  if (edit.type === 'stray') return `one more item, with ${show(edit.text)}`;
  if (edit.type === 'list') return `a list ${CHANGES[edit.change]} that has ${show(edit.value)}`;
  return `${edit.to === undefined ? 'nothing' : show(edit.to)} in place of ${edit.once ? 'the first ' : ''}${show(edit.value)}`;
}

export const scriptResult: FaultKind<ResultFault> = {
  kind: 'result',
  describe: (fault) => `a page script giving ${describe(fault)}`,
  pageScript: ({ edit }) => `(report) => (${misreport})(report, ${JSON.stringify(edit)}, '${HOOK}', ${editedJson})`,
  resultHook: HOOK,
  propose: (ground) =>
    distinct(
      ground.pairing.pairs.flatMap((pair, index) => (ground.open.has(index) ? faultsFor(pair, index, ground) : [])),
      ({ required }) => required.id,
    ),
};
