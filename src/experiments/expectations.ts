// An expected value that each run works out, or that the check sent itself, differs between any two runs. What must
// stay is the part that the sources spell out, and the way in which the rest is worked out.
import type { Traffic } from '../faults/find/routes.js';
import type { Files, IntendedChange } from '../model/common.js';
import { asksTheSame, type Pair, type Pairing } from '../model/comparison.js';
import { type Baseline, expectsMadeValue, type SealedAssertion, type SealedStep } from '../model/incident.js';
import { leavesOf } from '../model/json.js';
import { siteKey, withChanges } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { gestureOf } from '../model/steps.js';
import { closure } from '../project/imports/graph.js';
import { isSource } from '../project/imports/parse.js';
import { shapeOf } from '../support/likeness.js';
import { type Call, fieldsSent } from '../traffic/calls.js';
import { formulaAt } from './formulas.js';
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
  const typed = steps.flatMap((step) => (gestureOf(step) === 'typing' && step.detail) || []);
  const sent = calls.flatMap((call) => fieldsSent(call).map(([, value]) => value));
  return [...new Set([...typed, ...sent].map(blanked))].filter((text) => /\p{L}/u.test(text));
}

/** The words and numbers of an expected value, without the inputs that only its own version gives. */
function expectedWords({ args, template }: SealedAssertion, own: string[]): string[] {
  const longestFirst = own.toSorted((a, b) => b.length - a.length);
  return leavesOf([template ?? args[0] ?? null, args.slice(1).filter((each) => typeof each === 'string')]).flatMap(
    ({ value }) =>
      wordsIn(
        typeof value === 'string'
          ? longestFirst.reduce((text, input) => text.replaceAll(input, ' '), blanked(value))
          : String(value),
      ),
  );
}

/** Finds the assertions whose expected value the patch has changed, although no two runs would expect the same. */
export function reworkedExpectations(sides: Sides): Reworked[] {
  const { baseline, pairing, run, original, traffic, sources, changed, changes } = sides;
  const [before = [], after = []] = sources.map((files) =>
    changed.flatMap((file) => wordsIn(String(files.get(file) ?? ''))),
  );
  const [lost, gained] = [surplus(before, after), surplus(after, before)];
  const [oldInputs, newInputs] = [inputsOf(baseline.steps, traffic.sealed), inputsOf(run.steps, traffic.patched)];

  const otherWords = (pair: Pair, now: SealedAssertion) => {
    const was = expectedWords(pair.sealed, surplus(oldInputs, newInputs));
    const is = expectedWords(now, surplus(newInputs, oldInputs));
    const [gone, added] = [surplus(was, is), surplus(is, was)];
    const elsewhere = pairing.added.flatMap((each) => expectedWords(each, []));
    const isExact = asksTheSame(pair) && !/Contain|Match/.test(now.matcher);
    const isSpelledOut =
      gone.some((word) => lost.includes(word) && !elsewhere.includes(word)) ||
      (isExact && added.some((word) => gained.includes(word)));
    return isSpelledOut && added.length > 0 ? { from: gone.join(' '), to: added.join(' ') } : undefined;
  };

  const otherInput = ({ sealed }: Pair, now: SealedAssertion) => {
    const [[from], [to]] = [sealed.args, now.args];
    if (!sealed.echo || typeof from !== 'string' || typeof to !== 'string' || sealed.matcher !== now.matcher)
      return undefined;
    const isStillSent = newInputs.includes(blanked(from)) && blanked(from) !== blanked(to);
    return isStillSent || (!now.echo && expectsMadeValue(sealed)) ? { from, to } : undefined;
  };

  const otherFormula = ({ sealed }: Pair, now: SealedAssertion) => {
    if (!expectsMadeValue(sealed) || (sealed.echo && typeof sealed.args[0] === 'string')) return undefined;
    const [was = [], is = []] = [sealed, now].map(({ stack }, i) => {
      const files = sources[i] as Files;
      const loaded = closure(
        files,
        stack.map(({ file }) => file).filter((file) => files.has(file)),
      );
      return formulaAt(files, [...loaded].filter(isSource), stack);
    });
    const declared = withChanges(was, changes);
    const [from, to] = [surplus(declared, is).join(' '), surplus(is, declared).join(' ')];
    return from || to ? { from, to } : undefined;
  };

  /** Where both versions hold on the target, each expects what the app gives. */
  const heldOnTarget = (sealed: SealedAssertion) => {
    const uses = original?.assertions.filter((each) => siteKey(each) === siteKey(sealed)) ?? [];
    return uses.length > 0 && uses.every(({ passed }) => passed);
  };

  return pairing.pairs.flatMap((pair, index): Reworked[] => {
    const { sealed, now } = pair;
    const isFree = expectsMadeValue(sealed) || (sealed.echo && now?.echo);
    // An address names a page, which may have moved. Finding its fault again settles that.
    if (!now || !isFree || changed.length === 0 || sealed.matcher === 'toHaveURL' || heldOnTarget(sealed)) return [];
    const tests = [
      ['words', otherWords],
      ['input', otherInput],
      ['formula', otherFormula],
    ] as const;
    return tests
      .flatMap(([by, test]) => {
        const change = test(pair, now);
        return change ? [{ index, by, ...change }] : [];
      })
      .slice(0, 1);
  });
}
