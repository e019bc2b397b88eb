import { type AriaLine, ariaLinesOf, fitsAria } from '../../model/aria.js';
import type { Json } from '../../model/common.js';
import type { Seen } from '../../model/comparison.js';
import { isControl, type PageElement, type PageSnapshot, sighted } from '../../model/page.js';
import {
  accepts,
  canonical,
  counterpartIn,
  isTextMatcher,
  pinned,
  predicateKey,
  quotedIn,
  regexOf,
  samplesOf,
} from '../../model/predicate.js';
import type { Assertion, Step } from '../../model/run.js';
import { textConditions } from '../../model/selector.js';
import { stepKey } from '../../model/steps.js';
import { lastWord, shapeOf } from '../../support/likeness.js';
import { inTurn, type Probe, type View } from '../probe.js';
import { readsBefore } from '../sources.js';
import { wordsIn } from '../variants.js';
import { forAbsence } from './absent.js';
import { elementOfLine } from './aria-lines.js';
import { aimAtReads } from './reads.js';
import { forState } from './states.js';
import { Aim, beginningAt, lastAction } from './subject.js';

/** The first and the last line show that a snapshot counts. The others are tried where a patch takes them away. */
function forAriaLines(aim: Aim, lines: AriaLine[], page: PageSnapshot): Probe[] {
  const root = aim.assertion.subject === 'page' ? undefined : aim.elements[0];
  const probes = lines.flatMap((line) => {
    const element = elementOfLine(line, page, root);
    const isWorded = !!element && line.texts.some((text) => fitsAria(text, element.text));
    if (!isWorded && element === root) return [];
    const [removed] = aim.at(element, { type: 'remove' });
    const [reworded] = isWorded ? aim.at(element, { type: 'text', nudge: 'next' }) : [];
    return reworded && removed ? { ...reworded, ifMissed: [removed] } : (removed ?? []);
  });
  return aim.view.thorough ? probes : [...new Set([...probes.slice(0, 1), ...probes.slice(-1)])];
}

function forLocator(aim: Aim): Probe[] {
  const { matcher, negated, args } = canonical(aim.assertion);
  const [expected, second] = args;
  const [first, last] = [aim.elements[0], aim.elements.at(-1)];
  const text = (element: PageElement | undefined, wanted: Json | undefined) =>
    aim.at(element, { type: 'text', ...aim.nearest(element?.text ?? '', wanted) });
  const attribute = (name: string, wanted: Json | undefined) =>
    aim.at(first, { type: 'attribute', name, ...aim.nearest(first?.attributes[name] ?? '', wanted) });
  const named =
    quotedIn(aim.assertion.selector).findLast((each) => first?.text.toLowerCase().includes(each.toLowerCase())) ??
    textConditions(aim.assertion.selector).findLast((each) => accepts(each, first?.text))?.args[0];

  const states = forState(aim);
  if (states.length > 0) return states;
  if (matcher === 'toBeEnabled' || matcher === 'toBeEditable')
    return aim.at(first, { type: negated ? 'enable' : 'disable' });
  if (matcher === 'toBeChecked') return aim.at(first, { type: 'toggle', to: negated });
  if (matcher === 'toBeEmpty')
    return aim.at(first, negated ? { type: 'text', nudge: 'absent', to: '' } : { type: 'append', text: 'Unexpected' });
  if (matcher === 'toHaveCount' && !negated && expected !== 0) return aim.miscounted();
  if (matcher === 'toHaveCount') return negated ? aim.at(last, { type: 'remove' }) : forAbsence(aim);
  if (/^toBe(Visible|Attached|InViewport)$/.test(matcher)) {
    if (negated) return forAbsence(aim);
    const part = pinned(first?.text ?? '', named);
    const reworded =
      named && !isControl(first) ? aim.at(first, { type: 'text', nudge: 'next', ...(part ? { part } : {}) }) : [];
    return [...aim.at(first, { type: matcher === 'toBeAttached' ? 'remove' : 'hide' }), ...reworded];
  }
  if (negated) {
    const banned = typeof expected === 'string' ? expected : samplesOf(regexOf(expected)?.source ?? '')[0];
    if (banned === undefined || !isTextMatcher(matcher)) return [];
    return aim.at(
      first,
      matcher === 'toContainText' ? { type: 'append', text: banned } : { type: 'text', nudge: 'next', to: banned },
    );
  }
  if (isTextMatcher(matcher) && Array.isArray(expected)) {
    const holder = (wanted: Json | undefined) =>
      aim.elements.findLast((each) => accepts({ matcher, negated, args: [wanted ?? null] }, each.text));
    return [...text(holder(expected.at(-1)), expected.at(-1)), ...aim.at(holder(expected[0]), { type: 'remove' })];
  }
  if (isTextMatcher(matcher)) {
    // Playwright reads through shadow roots, and an element's own text does not.
    const holdsIt = ({ path, text: own }: PageElement) =>
      path.startsWith(`${first?.path}/`) && path.includes('#shadow', first?.path.length) && pinned(`${own} `, expected);
    const shadowed = accepts(aim.assertion, first?.text) ? undefined : aim.snapshot?.elements.findLast(holdsIt);
    return inTurn([...text(shadowed, expected), ...aim.throughout(first, expected), ...text(first, expected)]);
  }
  if (matcher === 'toHaveValue') return aim.at(first, { type: 'value', ...aim.nearest(first?.value ?? '', expected) });
  if (matcher === 'toHaveAttribute') return attribute(String(expected), second);
  if (/^to(Have|Contain)Class$|^toHaveId$/.test(matcher))
    return attribute(matcher === 'toHaveId' ? 'id' : 'class', expected);
  if (matcher === 'toHaveURL') {
    const url = aim.snapshot?.url ?? '';
    const path = URL.canParse(url) ? url.slice(new URL(url).origin.length) : '';
    const word = lastWord(pinned(url, expected) ?? shapeOf(path, ''));
    return aim.onPage(
      word && path.includes(word) ? { type: 'url', nudge: 'next', part: word } : { type: 'url', nudge: 'suffix' },
      url,
    );
  }
  const lines = ariaLinesOf(aim.assertion);
  if (lines && aim.snapshot) return forAriaLines(aim, lines, aim.snapshot);
  // A picture, or a custom matcher: any of the texts inside may matter.
  const inside = aim.leaves(5);
  if (matcher === 'toHaveScreenshot') {
    const whole = aim.assertion.subject === 'page' ? inside[0] : first;
    return [
      ...aim.at(whole, { type: 'restyle' }),
      ...inside.flatMap((each) => aim.at(each, { type: 'text', nudge: 'scramble' })),
    ];
  }
  return inside.flatMap((each) => {
    const words = wordsIn(each.text).slice(0, -1).slice(0, 2);
    const finer = [
      ...words.flatMap((part) => aim.at(each, { type: 'text', nudge: 'next', part })),
      ...(inside.length > 2 ? [] : aim.at(each, { type: 'text', nudge: 'suffix' })),
    ];
    return aim.at(each, { type: 'text', nudge: 'next' }).map((probe) => ({ ...probe, ifCaught: finer }));
  });
}

/** Faults for an assertion on an element or a page. */
export function aimAtElements(view: View, assertion: Seen, index: number): Probe[] {
  if (!assertion.sighting) return [];
  return forLocator(new Aim(view, assertion, index, assertion.sighting));
}

/** The same, from the last action on, for an assertion whose faults an earlier one has caught, or an earlier read has shared. */
export function aimAfterAction(view: View, assertion: Seen, index: number): Probe[] {
  const step = lastAction(view, assertion);
  if (!step) return [];
  const { assertions, steps } = view.run;
  const wasReadBefore = (read: Step) =>
    read.at > step.at && steps.some((each) => each.at < step.at && stepKey(each) === stepKey(read));
  const isOfReads = !assertion.sighting && readsBefore(view, assertion).some(wasReadBefore);
  if (!isOfReads && !assertions.some(({ at, sighting }) => sighting && at <= step.at)) return [];
  // An earlier test may take the same step and ask the same, with another input.
  const isTwin = (each: Assertion) =>
    each.at < step.at &&
    each.test !== assertion.test &&
    each.selector === assertion.selector &&
    predicateKey(each) === predicateKey(assertion);
  const from = assertions.some(isTwin) ? { ...step, test: assertion.test } : step;
  return (isOfReads ? aimAtReads : aimAtElements)(view, assertion, index).flatMap(({ fault, sighting, aim }) =>
    fault.kind === 'element' && (fault.element || fault.url) ? beginningAt(from, { fault, sighting, aim }) : [],
  );
}

/** The wrong text that the incident itself showed, as a fault. */
export function aimAtSymptom(view: View, assertion: Seen, index: number): Probe[] {
  const failing = view.incident?.run;
  if (!failing) return [];
  const failed: Assertion | undefined = counterpartIn(failing, assertion).findLast(({ passed }) => !passed);
  const [wrong, ...more] = sighted(failing.snapshots, failed?.sighting);
  if (!assertion.sighting || !wrong || more.length > 0 || !isTextMatcher(assertion.matcher) || assertion.volatile)
    return [];
  const aim = new Aim(view, assertion, index, assertion.sighting);
  return aim.elements.length === 1 ? aim.at(aim.elements[0], { type: 'text', nudge: 'next', to: wrong.text }) : [];
}
