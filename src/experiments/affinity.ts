// How likely two assertions are to be about the same thing. It only orders the pairs, and faults then judge each.
import type { Seen } from '../model/comparison.js';
import type { Baseline, SealedAssertion, SealedStep } from '../model/incident.js';
import { leavesOf, type Node } from '../model/json.js';
import { sighted } from '../model/page.js';
import { boundOf, canonical, isAbsence, isTextMatcher } from '../model/predicate.js';
import { textConditions } from '../model/selector.js';
import { actionKey, isRead } from '../model/steps.js';
import { same } from '../support/collections.js';
import { alike, shapeOf } from '../support/likeness.js';
import { memo } from '../support/memo.js';
import { pathOf } from '../traffic/route.js';

export type Side = Pick<Baseline, 'snapshots'> & Partial<Pick<Baseline, 'steps'>>;

/** What an assertion looks at, in terms that no rewriting of the check alters. */
interface Subject {
  /** Its value, or all that its elements show. */
  shows: string;
  /** The text or the label of each of its elements, or the path of its address. */
  names: string[];
  /** The control that was worked last. Absent for an assertion that has nothing to do with a page. */
  moment?: string;
  wantsNothing: boolean;
}

const lineOf = ({ stack }: Pick<SealedStep, 'stack'>) => stack.at(-1)?.line ?? 0;

function subjectOf(assertion: SealedAssertion, { snapshots, steps = [] }: Side): Subject {
  const namesAt = (look?: Pick<SealedStep, 'sighting'>) =>
    sighted(snapshots, look?.sighting).flatMap(({ text, label }) => shapeOf(text || label) || []);
  // A sealed run holds no times, so the read behind a value is the last step that stands above it in its test.
  const above = steps.filter((step) => step.test === assertion.test && lineOf(step) <= lineOf(assertion));
  const last = assertion.subject === 'value' ? above.at(-1) : undefined;
  const read = last?.selector && isRead(last) ? last : undefined;
  const url =
    assertion.matcher === 'toHaveURL' ? snapshots[assertion.sighting?.snapshot ?? -1]?.url : assertion.received;
  const address = snapshots.find((page) => page.url === url)?.url;
  const action =
    read || (address && last)
      ? above.findLast(actionKey)
      : steps.find((step) => assertion.afterAction && actionKey(step) === assertion.afterAction);
  return {
    shows: assertion.sighting
      ? sighted(snapshots, assertion.sighting)
          .map(({ text }) => shapeOf(text))
          .join()
      : JSON.stringify(assertion.received),
    names: address ? [shapeOf(pathOf(address))] : namesAt(read ?? assertion),
    moment: action && (namesAt(action)[0] ?? action.call),
    wantsNothing: isAbsence(assertion) || read?.sighting?.elements.length === 0,
  };
}

const blanked = (value: unknown) => (typeof value === 'string' ? shapeOf(value, '…') : value);
const isSameShape = (a: SealedAssertion, b: SealedAssertion) =>
  same(a.args.flat().map(blanked), b.args.flat().map(blanked));

/** True where an assertion wants an element that it finds by the very text which the sealed one expected. */
function looksForItsText({ matcher, negated, args: [expected] }: SealedAssertion, now: Seen): boolean {
  const isText = (isTextMatcher(matcher) || /^to(Be|Contain|Match)$/.test(matcher)) && !negated;
  const isNamed = textConditions(now.selector).some(({ args }) =>
    same([expected].flat().map(blanked), [blanked(args[0])]),
  );
  return isText && now.matcher === 'toBeVisible' && !now.negated && isNamed;
}

/** True where an assertion expects, among the rest, what the sealed one expected, or draws the same line. */
function holdsItsValue(sealed: SealedAssertion, now: Seen): boolean {
  const [was, is] = [boundOf(sealed), boundOf(now)];
  if (was && is) return was.refused === is.refused;
  const isExpected = ({ value }: Node) => value === sealed.args[0] && typeof value !== 'boolean';
  return sealed.negated === now.negated && leavesOf(now.args).some(isExpected);
}

interface Kinds {
  asksAlike: boolean;
  /** Some assertion of the patched check asks the same as the sealed one. */
  isAskedAgain: boolean;
  /** For two assertions on values, how alike the names in their code are. */
  byCode?: number;
}

/** Gives the score of a sealed assertion, as it is and as a maintainer has changed it, beside one of the patched check. */
export function affinityBetween(before: Side, after: Side) {
  const [oldSubject, newSubject] = [before, after].map((side) =>
    memo((assertion: SealedAssertion) => subjectOf(assertion, side)),
  ) as [(assertion: SealedAssertion) => Subject, (assertion: SealedAssertion) => Subject];

  return (raw: SealedAssertion, sealed: SealedAssertion, now: Seen, kinds: Kinds): number => {
    const { asksAlike, isAskedAgain, byCode } = kinds;
    const [was, is] = [oldSubject(raw), newSubject(now)];
    const [here, there] = [sealed.stack[0], now.stack[0]];
    const hasSelector = !!sealed.selector && sealed.selector === now.selector;
    const areOnPages = was.moment !== undefined && is.moment !== undefined;
    const isSameMoment = areOnPages && was.moment === is.moment;
    const isSameThing =
      hasSelector ||
      was.names.some((name) => is.names.includes(name)) ||
      (isSameMoment && was.wantsNothing && is.wantsNothing);
    // That two assertions both want something visible, or two of something, or any text that was typed, says little.
    const saysLittle = sealed.args.every((each) => typeof each === 'number')
      ? !isSameMoment
      : !isSameShape(sealed, now);
    const isByChance = areOnPages && !isSameThing && saysLittle;
    // Nor does it that both compare with some number, where each run makes its own.
    const isAnyValue = byCode === 0 && !sealed.selector && !isSameShape(sealed, now);
    return (
      Number(asksAlike) * (isAnyValue ? 1 : isByChance ? 6 : 20) +
      (byCode ?? 0) * 6 +
      Number(byCode !== undefined && !asksAlike && holdsItsValue(sealed, now)) * 3 +
      Number(!isAskedAgain && looksForItsText(sealed, now)) * 25 +
      Number(areOnPages && isSameThing) * 8 +
      Number(isSameMoment) * 2 -
      Number(areOnPages && !hasSelector && was.wantsNothing !== is.wantsNothing) * 6 +
      (sealed.selector === now.selector
        ? hasSelector
          ? 6
          : 0.5
        : alike(sealed.selector ?? '', now.selector ?? '') * 2) +
      Number(!!was.shows && was.shows === is.shows) * (typeof raw.received === 'boolean' ? 0.25 : 4) +
      (sealed.after === now.after ? 2 : alike(sealed.after ?? '', now.after ?? '')) +
      Number(sealed.afterAction === now.afterAction) +
      Number(canonical(sealed).matcher === canonical(now).matcher) +
      Number(same(sealed.args, now.args)) * (typeof sealed.args[0] === 'string' ? 3 : 1) +
      Number(sealed.test === now.test) / 2 -
      Number(!!sealed.tab && !!now.tab && sealed.tab.visitor !== now.tab.visitor) +
      (here && here.file === there?.file ? 1 / (1 + Math.abs(here.line - there.line)) : 0)
    );
  };
}
