// Texts that a check reads from a page and judges in its own code, as in `lags.filter((lag) => lag > 300)`. Its
// assertion sees only the result, so the faults come from what either version compares those texts with.
import { isWithin } from '../../model/comparison.js';
import type { RequiredFault } from '../../model/fault.js';
import type { SealedStep } from '../../model/incident.js';
import { literalsOf } from '../../model/predicate.js';
import { isRead } from '../../model/steps.js';
import { distinct } from '../../support/collections.js';
import { overlap, wordsOf } from '../../support/likeness.js';
import { type Criterion, caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import { nudge } from '../nudge.js';
import { withExcuses } from '../value/sought.js';
import { isInChangedCode } from '../waits.js';
import { type Cell, type Column, columnsRead } from './columns.js';
import { onElement } from './fault.js';
import { relocateElement } from './relocate.js';

const MAX_FAULTS = 24;
const MAX_NAMED = 3;
const NUMBER = /\d[\d,.]*\d|\d/;

/** One text for one cell. Those of a lower rank are tried first. */
interface Trial {
  cell: Cell;
  to: string;
  rank: number;
}

/** The rows that the patch names, then the last, the first and the second, which stand for any cut of the list. */
function likeliest({ cells }: Column, named: string[]): Cell[] {
  const having = (word: string) => cells.filter(({ row }) => row.toLowerCase().includes(word.toLowerCase()));
  const singled = named.map(having).flatMap((some) => {
    const others = cells.filter((cell) => !some.includes(cell));
    return some.length > 0 && others.length > 0 ? (some.length <= others.length ? some : others).slice(0, 1) : [];
  });
  return [...new Set([...singled.slice(0, MAX_NAMED), ...cells.slice(-1), ...cells.slice(0, 2)])];
}

/** A number may be a limit, or how far a sum may be off. */
function textsFor(value: Criterion['value'], healthy: string): string[] {
  if (typeof value === 'string') return [value];
  const [shown] = NUMBER.exec(healthy) ?? [];
  const own = Number(shown?.replaceAll(',', ''));
  const numbers = shown ? [value + 1, value - 1, own + value + 1, value, (value + 1) * 10] : [];
  return numbers.filter((each) => each >= 0).map((each) => healthy.replace(NUMBER, String(each)));
}

function trialsIn(column: Column, criteria: Criterion[], named: string[]): Trial[] {
  const stem = (text: string) => new Set([...wordsOf(text)].map((word) => word.replace(/s$/, '')));
  const isMeant = (value: Criterion['value']) =>
    criteria.some((each) => each.value === value && overlap(stem(each.name), stem(column.name)) > 0);
  const isShown = (value: Criterion['value']) => column.cells.some(({ element }) => element.text === value);
  const sought = [...new Set(criteria.map(({ value }) => value))];
  return likeliest(column, named).flatMap((cell, row) => {
    const { text } = cell.element;
    const trials = (texts: string[], rank: number) => texts.map((to, i) => ({ cell, to, rank: rank + row + i / 2 }));
    const isJudged = sought.some((value) => isMeant(value) || isShown(value));
    const isList = column.cells.length > 1;
    return [
      ...sought.flatMap((value) => trials(textsFor(value, text), isMeant(value) ? 0 : 2.5)),
      ...trials(isList ? [String(nudge(text, 'next')), String(nudge(text, 'scramble'))] : [], isJudged ? 0 : 2),
      ...trials(isList ? named.slice(0, MAX_NAMED) : [], isJudged ? 0.5 : 1.5),
    ].filter(({ to }) => to && to !== text);
  });
}

/** The texts that only the patch holds, but for those that it finds elements by and those that a maintainer declared. */
function namedBy({ code, changes, pairing, steps }: Ground): string[] {
  const selectors = [...pairing.pairs, ...steps.pairs.filter(({ sealed }) => !isRead(sealed))].flatMap(
    ({ now, match }) => (match === 'moved' && now?.selector) || [],
  );
  const texts = [...code.words.texts, ...literalsOf({ args: code.literals }).map(String)];
  return [...new Set(texts)].filter(
    (text) =>
      /\p{L}{2}/u.test(text) &&
      !selectors.some((selector) => selector.includes(text)) &&
      !changes.some(({ to }) => to === text),
  );
}

/** The open assertions whose value comes from a read. A loop or a method may hide them, and then the code is asked. */
function judgesOf(step: SealedStep, ground: Ground): { criteria: Criterion[]; caught: Partial<RequiredFault> }[] {
  const { pairing, open, code, criteria, readsFor } = ground;
  const own = pairing.pairs.flatMap(({ sealed }, index) =>
    sealed.subject === 'value' &&
    sealed.test === step.test &&
    readsFor?.(sealed).some((span) => isWithin(span, step.stack))
      ? { sealed, index }
      : [],
  );
  if (own.length === 0)
    return !code.outline && isInChangedCode(step, ground) ? [{ criteria: criteria?.() ?? [], caught: {} }] : [];
  return own
    .filter(({ index }) => open.has(index))
    .map(({ sealed, index }) => ({ criteria: criteria?.(sealed) ?? [], caught: caughtBy(sealed, index) }));
}

export function soughtTexts(ground: Ground): Relocated[] {
  const { steps, assertions, snapshots } = ground.baseline;
  const named = namedBy(ground);
  const reads = steps.filter((step) => /\.(eval\w+|innerText|textContent)$/.test(step.call));
  return reads.flatMap((step) =>
    judgesOf(step, ground).flatMap(({ criteria, caught }) => {
      const lastSeen = [...steps, ...assertions].findLast(({ test, sighting }) => test === step.test && sighting);
      const sought = withExcuses(criteria, ground);
      const trials = columnsRead(step, lastSeen?.sighting, snapshots).flatMap((each) => trialsIn(each, sought, named));
      return distinct(
        trials.toSorted((a, b) => a.rank - b.rank),
        ({ cell, to }) => cell.element.path + to,
      )
        .slice(0, MAX_FAULTS)
        .flatMap(({ cell: { element, sighting }, to }) => {
          const fault = onElement(element, { type: 'text', nudge: 'next', to });
          const place = relocateElement(tentative(fault, { ...caught, sighting }).required, fault, ground);
          return place.state === 'found' ? { ...place, changed: undefined } : [];
        });
    }),
  );
}
