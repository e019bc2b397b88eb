// An expected value that each run works out, or that the check sent itself, differs between any two runs. What must
// stay is the part that the sources spell out, and the way in which the rest is worked out.
import type { Traffic } from '../../faults/find/routes.js';
import { ariaLinesOf } from '../../model/aria.js';
import type { Files, IntendedChange } from '../../model/common.js';
import { asksTheSame, type Pair, type Pairing } from '../../model/comparison.js';
import { type Baseline, expectsMadeValue, type SealedAssertion, type SealedStep } from '../../model/incident.js';
import { lastKey, leavesOf } from '../../model/json.js';
import { siteKey, withChanges } from '../../model/predicate.js';
import type { Run } from '../../model/run.js';
import { textConditions } from '../../model/selector.js';
import { groupBy, same } from '../../support/collections.js';
import { shapeOf } from '../../support/likeness.js';
import type { Call } from '../../traffic/calls.js';
import { typedOrSent } from '../../traffic/sent.js';
import { hasSameSelector } from '../pairing.js';
import { formulasIn } from './formulas.js';
import { surplus } from './words.js';

export interface Reworked {
  /** Of the sealed assertion. */
  index: number;
  /** Other `words` are another value. Another `formula`, or an `input` that is no longer expected back, may be. */
  by: 'words' | 'formula' | 'input';
  from: string;
  to: string;
}

interface Sides {
  baseline: Pick<Baseline, 'steps'>;
  pairing: Pairing;
  run: Run;
  /** The original's run on the target. */
  original?: Run;
  traffic: Traffic;
  /** The sources of both versions, and the files that differ. */
  sources: [before: Files, after: Files];
  changed: string[];
  changes: IntendedChange[];
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}_]+|\d+(?:\.\d+)?/gu) ?? [];
const blanked = (text: string) => shapeOf(text, '…');

/** The texts with a word in them that a run types or sends. */
function inputsOf(steps: SealedStep[], calls: Call[]): string[] {
  return [...new Set(typedOrSent(steps, calls).map(blanked))].filter((text) => /\p{L}/u.test(text));
}

/** The words and numbers of an expected value, without the inputs that only its own version gives. */
function expectedWords(assertion: SealedAssertion, own: string[]): string[] {
  const { args, template, selector } = assertion;
  const lines = ariaLinesOf(assertion)?.map(({ texts, states }) => [texts, states]);
  const expected = lines ?? template ?? args[0] ?? textConditions(selector).at(-1)?.args[0] ?? null;
  const longestFirst = own.toSorted((a, b) => b.length - a.length);
  const leaves = leavesOf([expected, args.slice(1).filter((each) => typeof each === 'string')]);
  // Of a matcher such as `stringContaining`, only the sample is expected.
  return leaves
    .filter(({ path }) => !/^(\$matcher|inverse)$/.test(lastKey(path)))
    .flatMap(({ value }) =>
      wordsIn(
        typeof value === 'string'
          ? longestFirst.reduce((text, input) => text.replaceAll(input, ' '), blanked(value))
          : String(value),
      ),
    );
}

/** What the patch takes out of the sources and puts in, and what each version gives to the app. */
interface Edit {
  lost: string[];
  gained: string[];
  kept: string[];
  oldInputs: string[];
  newInputs: string[];
}

type Change = Omit<Reworked, 'index'> | undefined;
type Paired = Pair & { now: SealedAssertion };

function otherWords(pair: Paired, { added }: Pairing, { lost, gained, oldInputs, newInputs }: Edit): Change {
  const was = expectedWords(pair.sealed, surplus(oldInputs, newInputs));
  const is = expectedWords(pair.now, surplus(newInputs, oldInputs));
  const [gone, come] = [surplus(was, is), surplus(is, was)];
  const isElsewhere = (word: string) => added.some((each) => expectedWords(each, []).includes(word));
  const isExact = asksTheSame(pair) && !/Contain|Match/.test(pair.now.matcher);
  const isSpelledOut =
    gone.some((word) => lost.includes(word) && !isElsewhere(word)) ||
    (isExact && come.some((word) => gained.includes(word)));
  // Words that only go may be left to a smaller element. On the same one, the page has lost them.
  const isShorter = isExact && pair.now.subject === 'locator' && hasSameSelector(pair.sealed, pair.now);
  return isSpelledOut && (come.length > 0 || isShorter)
    ? { by: 'words', from: gone.join(' '), to: come.join(' ') }
    : undefined;
}

function otherInput({ sealed, now }: Paired, { pairs, added }: Pairing, { newInputs }: Edit): Change {
  const [[from], [to]] = [sealed.args, now.args];
  if (!sealed.echo || typeof from !== 'string' || typeof to !== 'string' || sealed.matcher !== now.matcher)
    return undefined;
  const expectsIt = (each?: SealedAssertion) => each?.echo && blanked(String(each.args[0])) === blanked(from);
  const isDropped = newInputs.includes(blanked(from)) || (!now.echo && expectsMadeValue(sealed));
  return isDropped && ![...pairs.map((each) => each.now), ...added].some(expectsIt)
    ? { by: 'input', from, to }
    : undefined;
}

/** A number that has only moved within the sources, as into the call of a new helper, changes no formula. */
function otherFormula({ sealed, now }: Paired, was: string[], is: string[], { lost, gained, kept }: Edit): Change {
  const only = (terms: string[], others: string[], spelled: string[]) =>
    surplus(terms, others)
      .filter((term) => spelled.includes(term) || !kept.includes(term))
      .join(' ');
  const [from, to] = [only(was, is, lost), only(is, was, gained)];
  // Where both expect the very same time stamp, terms that only go were a conversion of what the check reads.
  const isSameStamp = same(sealed.args, now.args) && /^\d{10,}$/.test(String(sealed.args[0]));
  return to || (from && !isSameStamp) ? { by: 'formula', from, to } : undefined;
}

/** Finds the assertions whose expected value the patch has changed, although no two runs would expect the same. */
export function reworkedExpectations(sides: Sides): Reworked[] {
  const { baseline, pairing, run, original, traffic, sources, changed, changes } = sides;
  const onTarget = groupBy(original?.assertions ?? [], siteKey);
  const doubted = [...pairing.pairs.entries()].filter((entry): entry is [number, Paired] => {
    const [, { sealed, now }] = entry;
    const isFree = expectsMadeValue(sealed) || (sealed.echo && now?.echo);
    // Where both versions hold on the target, each expects what the app gives.
    const holds = onTarget.get(siteKey(sealed))?.every(({ passed }) => passed);
    // An address names a page, which may have moved. Finding its fault again settles that.
    return !!now && !!isFree && !holds && sealed.args.length > 0 && sealed.matcher !== 'toHaveURL';
  });
  if (doubted.length === 0 || changed.length === 0) return [];

  const [before = [], after = []] = sources.map((files) =>
    changed.flatMap((file) => wordsIn(String(files.get(file) ?? ''))),
  );
  const edit: Edit = {
    ...{ lost: surplus(before, after), gained: surplus(after, before), kept: [...new Set([...before, ...after])] },
    ...{ oldInputs: inputsOf(baseline.steps, traffic.sealed), newInputs: inputsOf(run.steps, traffic.patched) },
  };
  const [oldFormula, newFormula] = [formulasIn(sources[0]), formulasIn(sources[1])];
  return doubted.flatMap(([index, pair]) => {
    const { sealed, now } = pair;
    const isWorkedOut = expectsMadeValue(sealed) && !(sealed.echo && typeof sealed.args[0] === 'string');
    const change =
      otherWords(pair, pairing, edit) ??
      otherInput(pair, pairing, edit) ??
      (isWorkedOut && otherFormula(pair, withChanges(oldFormula(sealed), changes), newFormula(now), edit));
    return change ? { index, ...change } : [];
  });
}
