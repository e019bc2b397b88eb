// Whether a patch expects another value than the original did.
import type { Comparison } from '../../experiments/compare.js';
import type { Found } from '../../faults/ground.js';
import { ariaLinesOf } from '../../model/aria.js';
import type { Json } from '../../model/common.js';
import { asksTheSame, type Pair } from '../../model/comparison.js';
import { expectsMadeValue } from '../../model/incident.js';
import { isLeaf } from '../../model/json.js';
import { isControl, sighted } from '../../model/page.js';
import { accepts, literalsOf, regexOf, siteKey } from '../../model/predicate.js';
import { textConditions } from '../../model/selector.js';
import { fieldsSent } from '../../traffic/calls.js';
import type { Held } from './held.js';

const hasSuccessor = ({ pair: { sealed, now }, comparison: { pairing } }: Held): boolean =>
  !!now &&
  (siteKey(now) === siteKey(sealed) || (pairing.added.length === 0 && pairing.pairs.every((each) => each.now)));

/** The length that an assertion wants of a list, be it by that matcher, as a number, or by naming each item. */
function lengthAsked({ matcher, negated, subject, args: [expected] }: Pair['sealed']): number | undefined {
  if (negated || subject !== 'value' || !/^to(HaveLength|Be|Equal|StrictEqual)$/.test(matcher)) return undefined;
  return Array.isArray(expected) ? expected.length : typeof expected === 'number' ? expected : undefined;
}

/** Faults show that a length is still held exactly, and not that it is the same length. */
function otherLength(held: Held): { from: Json; to: Json } | undefined {
  const { sealed, now } = held.pair;
  if (!now || ![sealed, now].some(({ matcher }) => matcher === 'toHaveLength') || !hasSuccessor(held)) return undefined;
  const [from, to] = [sealed, now].map(lengthAsked);
  const isStatus = held.comparison.traffic.patched.some(({ status }) => status === from || status === to);
  return from === undefined || to === undefined || from === to || isStatus ? undefined : { from, to };
}

/** True where a value that the check works out, such as a count or a sum, now comes to something else. */
function isOtherResult(held: Held, to: Json): boolean {
  const { pair, faults, comparison } = held;
  const { sealed, now } = pair;
  const { traffic } = comparison;
  const isServed = faults.some(
    ({ required: { fault } }) => fault.kind === 'value' && (fault.value === sealed.received || fault.encoded),
  );
  const isStatus = traffic.patched.some(({ status }) => status === to);
  return (
    sealed.subject === 'value' &&
    typeof to === typeof sealed.received &&
    now?.received === to &&
    hasSuccessor(held) &&
    !isServed &&
    !isStatus
  );
}

/** True where the patched check still types or sends this value. */
const isStillGiven = (value: Json | undefined, { run, traffic }: Comparison): boolean =>
  run.steps.some(({ detail }) => detail === String(value)) ||
  traffic.patched.some((call) => fieldsSent(call).some(([, sent]) => sent === String(value)));

/** True where a fault's place holds a value that the sealed assertion refuses, and that is no new input of the check. */
const isRefusedValue = ({ changed }: Found, { pair: { sealed }, comparison }: Held): boolean =>
  !!changed && accepts(sealed, changed.to) !== true && (!sealed.echo || isStillGiven(changed.from, comparison));

/** A sibling that was red before has no sealed element, so the texts that its two selectors ask for are compared. */
function otherTextInSelector({
  pair: { sealed, now },
  comparison: { run },
}: Held): { from: Json; to: Json } | undefined {
  const [was, is] = [textConditions(sealed.selector), textConditions(now?.selector)];
  const [element] = sighted(run.snapshots, now?.sighting);
  const old = was.at(-1);
  if (!old || !element || isControl(element) || sealed.args.length > 0 || was.length !== is.length) return undefined;
  const isTraded = accepts(old, element.text) === false && is.slice(-1).every((each) => accepts(each, element.text));
  return isTraded ? { from: literalsOf(old)[0] ?? '', to: element.text } : undefined;
}

/** Where the original is green on the target too, a sum that the patch brings in expects nothing else. Faults judge it. */
const isWorkedOutAnew = ({ pair: { now }, comparison: { traffic, code, operations }, ...held }: Held): boolean =>
  traffic.originalGreen &&
  !!operations?.some(({ index, operation }) => index === held.index && /^[-+*]$/.test(operation)) &&
  !code.words.gained.includes(String(now?.args[0]));

/** The sealed expected value and the one on the target, where they differ. */
export function changedValue(held: Held): { from: Json; to: Json } | undefined {
  const { pair, faults, comparison } = held;
  const { sealed, now, match } = pair;
  if (held.reworked?.by === 'words') return held.reworked;
  if (match === 'moved' && comparison.inferred && !sealed.volatile) return otherTextInSelector(held);
  if (match === 'same' || expectsMadeValue(sealed)) return undefined;
  // Another assertion, into which this one was merged, may ask for a new value in its place.
  if (!now)
    return held.attempts.find(({ found, result }) => result === 'caught' && isRefusedValue(found, held))?.found.changed;
  if (held.isReached && isWorkedOutAnew(held)) return undefined;
  if (sealed.echo && now.echo && !isStillGiven(sealed.args[0], comparison)) return undefined;
  const [found = otherLength(held)] = faults.flatMap((each) => {
    if (each.state !== 'found' || !each.changed) return [];
    const onValue = sealed.subject === 'value' && !asksTheSame(pair) && accepts(sealed, each.changed.to) !== true;
    return each.fault.kind === 'element' || onValue ? [each.changed] : [];
  });
  const [from, to] = [sealed.args.at(-1), now.args.at(-1)];
  if (sealed.matcher !== now.matcher || from === undefined || to === undefined || from === to || ariaLinesOf(sealed))
    return found;
  const [was, is] = [from, to].map((each) => regexOf(each)?.source.match(/^[\w -]+$/)?.[0] ?? each);
  if (found && typeof was === 'string' && typeof is === 'string') return { from: was, to: is };
  const isRefused = isLeaf(from) && isLeaf(to) && match === 'changed' && accepts(sealed, to) === false;
  return found ?? (isRefused && (comparison.inferred || isOtherResult(held, to)) ? { from, to } : undefined);
}
