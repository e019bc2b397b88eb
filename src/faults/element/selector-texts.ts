// A selector that looks for a text asserts that text. These are the faults for one that a patch loosens or drops.
import { diffArrays } from 'diff';
import { isControl, nested, type PageElement, type PageSnapshot, sighted } from '../../model/page.js';
import { accepts, isTextMatcher, literalsOf, type Predicate, pinned, predicateKey } from '../../model/predicate.js';
import { partsOf, textConditions } from '../../model/selector.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { rewordings, TRIED } from '../rewordings.js';
import { onElement } from './fault.js';
import { type ChangedLook, changedLooks, type Look } from './looks.js';

/** The innermost element that meets a condition, as near as can be to the one that the selector found. */
function holderOf(condition: Predicate, page?: PageSnapshot, near?: PageElement): PageElement | undefined {
  const own = near?.path.split('/') ?? [];
  const rank = ({ path }: PageElement) => {
    const steps = path.split('/');
    return (
      own.findLastIndex((_step, i) => own.slice(0, i + 1).join() === steps.slice(0, i + 1).join()) * 1000 + steps.length
    );
  };
  return page?.elements
    .filter((each) => each.visible && accepts(condition, each.text))
    .sort((a, b) => rank(b) - rank(a))[0];
}

/** The conditions in the links of a chain that are gone. One is `traded` where other links stand in their place. */
function lostConditions(old: Look, now?: Look): { condition: Predicate; traded: boolean }[] {
  const hunks = diffArrays(partsOf(old.selector), partsOf(now?.selector));
  return hunks.flatMap(({ removed, value }, i) =>
    removed ? value.flatMap(textConditions).map((condition) => ({ condition, traded: !!hunks[i + 1]?.added })) : [],
  );
}

/** What the patched check asks of texts, where the original did not ask just so. */
function newConditions({ pairing, steps }: Ground): Predicate[] {
  const rewritten = [...pairing.pairs, ...steps.pairs].flatMap(({ now, match }) =>
    match === 'same' ? [] : (now ?? []),
  );
  return [...rewritten, ...pairing.added, ...steps.added].flatMap((each) => [
    ...textConditions(each.selector),
    ...('matcher' in each && isTextMatcher(each.matcher) && !each.negated ? [each] : []),
  ]);
}

/** A role's name leaves out what is hidden from readers, as the star of a required field may have come to be. */
const spoken = (text: string, holder: PageElement, pages: (PageSnapshot | undefined)[]): string =>
  (pages.find((page) => page?.elements.includes(holder))?.elements ?? [])
    .filter(({ attributes, path }) => attributes['aria-hidden'] === 'true' && path.startsWith(`${holder.path}/`))
    .reduce((rest, hidden) => rest.replace(hidden.text, '').trim(), text);

function faultsFor({ old, now, before, isBare, required }: ChangedLook, ground: Ground): Found[] {
  const { baseline, run } = ground;
  const successors = newConditions(ground);
  const known = new Set(textConditions(old.selector).map(predicateKey));
  const [near] = sighted(run.snapshots, now?.sighting);
  const hasTestId = /^(internal:testid|#|\[data-test)/.test(partsOf(now?.selector).at(-1) ?? '');
  const pages = now?.sighting ? [run.snapshots[now.sighting.snapshot]] : run.snapshots.toReversed();

  return lostConditions(old, now).flatMap(({ condition, traded }) => {
    const sealed = holderOf(condition, baseline.snapshots[old.sighting?.snapshot ?? -1], before);
    const [holder] = pages.flatMap((page) => holderOf(condition, page, near ?? sealed) ?? []);
    if (!sealed || !holder) return [];
    const watchers = successors.filter((each) => accepts(each, holder.text));
    // A text that only says which element is meant, as a control's name does, may give way to a test id.
    const isLoosened = watchers.some((each) => !known.has(predicateKey(each)));
    const isOutside = !!near && !nested(holder, near);
    if (!isLoosened && (traded || isControl(holder) || (isOutside && hasTestId))) return [];
    // Only where the text is all that is asked does it matter that more words may stand around it.
    const isTheClaim = isBare && sealed.text === before.text;

    const written = pinned(holder.text, condition.args[0]) ?? holder.text;
    const pin = (/role=\w+\[name=/.test(old.selector ?? '') && spoken(written, holder, pages)) || written;
    const named = watchers.flatMap(({ args }) => literalsOf({ args: args.slice(0, 1) }));
    return rewordings(holder.text, pin, named)
      .filter(({ wrong }) => accepts(condition, wrong) === false && watchers.every((each) => accepts(each, wrong)))
      .filter(({ wrong }) => wrong.toLowerCase() !== holder.text.toLowerCase() && (isTheClaim || !wrong.includes(pin)))
      .slice(0, isLoosened ? TRIED : 1)
      .map(({ part, to }) => {
        const effect = { type: 'text', nudge: 'next', part, to } as const;
        return tentative(onElement(holder, effect), { ...required, fault: onElement(sealed, effect) });
      });
  });
}

/** For each such text, the wrong ones that the old selector refuses and that nothing new refuses by its definition. */
export const lostSelectorTexts = (ground: Ground): Found[] =>
  changedLooks(ground).flatMap((look) => faultsFor(look, ground));
