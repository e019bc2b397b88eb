import { type AriaLine, ariaLinesOf, fitsAria } from '../../model/aria.js';
import type { Json } from '../../model/common.js';
import type { Seen } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import { isControl, type PageElement, type PageSnapshot, type Sighting, sighted } from '../../model/page.js';
import {
  accepts,
  canonical,
  counterpartIn,
  isTextMatcher,
  pinned,
  quotedIn,
  regexOf,
  samplesOf,
} from '../../model/predicate.js';
import type { Assertion, Step } from '../../model/run.js';
import { gestureOf } from '../../model/steps.js';
import { lastWord, shapeOf } from '../../support/likeness.js';
import type { Probe, View } from '../probe.js';
import { readsBefore } from '../sources.js';
import { nudged, wordsIn } from '../variants.js';
import { insertionsFor } from './absent.js';
import { elementOfLine } from './aria-lines.js';
import { type ElementEffect, elementAt } from './fault.js';

/** Builds the probes for one assertion from the elements that it saw. */
class Aim {
  readonly snapshot: PageSnapshot | undefined;
  readonly elements: PageElement[];

  constructor(
    readonly view: View,
    readonly assertion: Seen,
    private readonly index: number,
    private readonly sighting: Sighting,
  ) {
    this.snapshot = view.run.snapshots[sighting.snapshot];
    this.elements = sighted(view.run.snapshots, sighting);
  }

  at(element: PageElement | undefined, effect: ElementEffect): Probe[] {
    if (!element || !this.snapshot) return [];
    const shows = (snapshot: PageSnapshot) =>
      snapshot.elements.some(({ tag, text }) => tag === element.tag && text === element.text);
    const volatile =
      this.assertion.volatile ||
      this.view.others.some((other) => other.snapshots.length > 0 && !other.snapshots.some(shows));
    const sighting = { snapshot: this.sighting.snapshot, elements: [this.snapshot.elements.indexOf(element)] };
    return [{ fault: { kind: 'element', effect, element: elementAt(element, volatile) }, sighting, aim: this.index }];
  }

  onPage(effect: ElementEffect | undefined, url?: string): Probe[] {
    const sighting = { snapshot: this.sighting.snapshot, elements: [] };
    return effect ? [{ fault: { kind: 'element', effect, ...(url ? { url } : {}) }, sighting, aim: this.index }] : [];
  }

  /** The nearest miss that the assertion refuses. */
  nearest(text: string, expected: Json | undefined): { nudge: Nudge; part?: string } {
    const part = pinned(text, expected);
    const predicate = Array.isArray(this.assertion.args[0])
      ? { ...this.assertion, args: [expected ?? null] }
      : this.assertion;
    const how = (['next', 'truncate', 'scramble'] as const).find(
      (each) => !accepts(predicate, nudged(text, each, part)),
    );
    return { nudge: how ?? 'scramble', ...(part ? { part } : {}) };
  }

  /** The innermost elements with text inside the subject, spread over it. */
  leaves(limit: number): PageElement[] {
    const all = this.snapshot?.elements ?? [];
    const root = this.assertion.subject === 'page' ? '' : `${this.elements[0]?.path}/`;
    const parents = new Set(all.filter(({ text }) => text).map(({ parent }) => parent));
    const found = all.filter(
      (each, i) => `${each.path}/`.startsWith(root) && each.visible && each.text && !parents.has(i),
    );
    return found.filter((_each, i) => i % Math.ceil(found.length / limit) === 0);
  }
}

function lastAction({ run }: View, { at }: Seen): Step | undefined {
  return run.steps.findLast((each) => gestureOf(each) && each.selector && each.at <= at);
}

const beginningAt = ({ call, selector }: Pick<Step, 'call' | 'selector'>, probe: Probe): Probe =>
  probe.fault.kind === 'element' ? { ...probe, fault: { ...probe.fault, from: { call, selector } } } : probe;

function forAbsence(aim: Aim): Probe[] {
  const [effect] = insertionsFor(aim.assertion.selector);
  const marks = Object.entries(effect?.attributes ?? {}).filter(([name]) => name !== 'aria-label');
  const waiting = aim.snapshot?.elements.find(
    ({ attributes, visible }) =>
      !visible && marks.length > 0 && marks.every(([name, value]) => attributes[name] === value),
  );
  // What the check has seen before it went must come back only then, or that earlier look would find two.
  const { steps, assertions } = aim.view.run;
  const { selector = '', at } = aim.assertion;
  const wasThere = [...steps, ...assertions].some(
    (each) => each.at < at && each.selector?.startsWith(selector) && each.sighting?.elements.length,
  );
  const from = wasThere ? lastAction(aim.view, aim.assertion) : undefined;
  const inserted = aim.onPage(effect).map((probe) => (from ? beginningAt(from, probe) : probe));
  const [shown] = aim.at(aim.elements[0] ?? waiting, { type: 'show' });
  return shown ? [{ ...shown, ifMissed: inserted }] : inserted;
}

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
  const named = quotedIn(aim.assertion.selector).findLast((each) =>
    first?.text.toLowerCase().includes(each.toLowerCase()),
  );

  if (matcher === 'toBeEnabled' || matcher === 'toBeEditable')
    return aim.at(first, { type: negated ? 'enable' : 'disable' });
  if (matcher === 'toBeChecked') return aim.at(first, { type: 'toggle', to: negated });
  if (matcher === 'toBeEmpty')
    return aim.at(first, negated ? { type: 'text', nudge: 'absent', to: '' } : { type: 'append', text: 'Unexpected' });
  if (matcher === 'toHaveCount' && !negated && expected !== 0)
    return [...aim.at(last, { type: 'remove' }), ...aim.at(last, { type: 'double' })];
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
  if (isTextMatcher(matcher)) return text(first, expected);
  if (matcher === 'toHaveValue') return aim.at(first, { type: 'value', ...aim.nearest(first?.value ?? '', expected) });
  if (matcher === 'toHaveAttribute') return attribute(String(expected), second);
  if (/^to(Have|Contain)Class$|^toHaveId$/.test(matcher))
    return attribute(matcher === 'toHaveId' ? 'id' : 'class', expected);
  if (matcher === 'toHaveCSS') return aim.at(first, { type: 'restyle' });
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

/** The same, from the last action on, for an assertion whose faults an earlier one has caught. */
export function aimAfterAction(view: View, assertion: Seen, index: number): Probe[] {
  const step = lastAction(view, assertion);
  if (!step || !view.run.assertions.some(({ at, sighting }) => sighting && at <= step.at)) return [];
  return aimAtElements(view, assertion, index).flatMap(({ fault, sighting, aim }) =>
    fault.kind === 'element' && fault.element ? beginningAt(step, { fault, sighting, aim }) : [],
  );
}

/** Faults for an assertion on a value that the check read from a page just before. */
export function aimAtReads(view: View, assertion: Seen, index: number): Probe[] {
  return readsBefore(view, assertion).flatMap(({ sighting, call, detail }) => {
    if (!sighting) return [];
    const aim = new Aim(view, assertion, index, sighting);
    const [first, last] = [aim.elements[0], aim.elements.at(-1)];
    if (/isVisible|isHidden|waitFor/.test(call)) return aim.at(first, { type: first?.visible ? 'hide' : 'show' });
    if (/isEnabled|isDisabled/.test(call))
      return aim.at(first, { type: first && 'disabled' in first.attributes ? 'enable' : 'disable' });
    const swapped = (at: number) => aim.at(aim.elements.at(at), { type: 'swap' });
    // Where the order matters at the start of a list, it may do so in the middle and at the end.
    const ordered = swapped(0).map((probe) => ({
      ...probe,
      ifCaught: [-2, (aim.elements.length - 1) >> 1].flatMap(swapped),
    }));
    const sized = /queryCount|All$/.test(call)
      ? [...aim.at(last, { type: 'remove' }), ...aim.at(last, { type: 'double' }), ...ordered]
      : [];
    const effect = (how: Nudge): ElementEffect =>
      /inputValue/.test(call)
        ? { type: 'value', nudge: how }
        : /getAttribute/.test(call)
          ? { type: 'attribute', name: detail ?? '', nudge: how }
          : { type: 'text', nudge: how };
    const steps = (...hows: Nudge[]) => hows.flatMap((how) => aim.at(last, effect(how)));
    const near = /queryCount/.test(call)
      ? []
      : steps('next').map((probe) => ({
          ...probe,
          ifCaught: steps('prefix', 'suffix', 'case'),
          ifMissed: steps('scramble', 'far-below'),
        }));
    return [...sized, ...near];
  });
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
