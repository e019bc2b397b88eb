import type { Json } from '../model/common.js';
import type { ElementEffect, ElementFault, Nudge } from '../model/fault.js';
import type { PageElement, PageSnapshot, Sighting } from '../model/page.js';
import { accepts, canonical, isTextMatcher, regexOf, samplesOf } from '../model/predicate.js';
import type { Assertion, Run, Step } from '../model/run.js';
import { lastWord, shapeOf } from '../support/likeness.js';
import { aimAtShown } from './aim-values.js';
import { counterpartIn, quotedIn, type Seen } from './baseline.js';
import type { View } from './ladder.js';
import { nudge } from './nudge.js';
import type { Probe } from './probe.js';

const ROLE_TAGS: Record<string, string> = { button: 'button', heading: 'h2', listitem: 'li', row: 'tr', dialog: 'div' };

export const testIdOf = ({ attributes }: PageElement): string | undefined =>
  Object.entries(attributes).find(([name]) => /^data-(test-?id|test|qa|cy|pw|e2e)$/.test(name))?.[1];

export function elementAt(element: PageElement, volatile?: boolean): NonNullable<ElementFault['element']> {
  const [testId, { id, role }] = [testIdOf(element), element.attributes];
  const mark = testId
    ? ` "${testId}"`
    : id
      ? ` #${id}`
      : role
        ? ` ${role}`
        : element.text
          ? ` "${element.text.slice(0, 30)}"`
          : '';
  return { path: element.path, text: element.text, name: `<${element.tag}>${mark}`, ...(volatile ? { volatile } : {}) };
}

export const sighted = (snapshots: PageSnapshot[], sighting: Sighting | undefined): PageElement[] =>
  sighting?.elements.flatMap((index) => snapshots[sighting.snapshot]?.elements[index] ?? []) ?? [];

/** The part of a text that an expected value pins down. */
function pinned(text: string, expected: Json | undefined): string | undefined {
  const part = regexOf(expected)?.exec(text)?.[0] ?? (typeof expected === 'string' ? expected : '');
  const at = text.toLowerCase().indexOf(part.toLowerCase());
  return part && at >= 0 && part.length < text.length ? text.slice(at, at + part.length) : undefined;
}

export const wordsIn = (text: string): string[] => [...new Set(text.match(/\p{L}{2,}|\d+/gu))];

export const nudged = (text: string, how: Nudge, part = text): string =>
  text.replace(part, () => String(nudge(part, how)));

/** An element that a selector would match, for an assertion that there is none. */
function insertionFor(selector: string): ElementEffect | undefined {
  const last = selector.split(' >> ').findLast((part) => !/^(nth|visible)=/.test(part)) ?? '';
  const role = /^internal:role=(\w+)/.exec(last)?.[1];
  const pattern = /(?:name|text)=\/(.*)\/\w*\]?$/.exec(last)?.[1];
  const text = quotedIn(last)[0] ?? (pattern ? samplesOf(pattern)[0] : undefined);
  const css = last.startsWith('internal:')
    ? ''
    : (last
        .split(',')[0]
        ?.trim()
        .split(/\s+(?![^[]*\])/)
        .at(-1) ?? '');
  const attributes: Record<string, string> = role ? { role } : {};
  for (const [, name = '', value = ''] of (role ? '' : css || last).matchAll(/\[([\w-]+)=["']?([^"'\]]*)/g))
    attributes[name] = value;
  const bare = css.replace(/\[.*?\]/g, '');
  const classes = [...bare.matchAll(/\.([\w-]+)/g)].map(([, name]) => name).join(' ');
  const id = /#([\w-]+)/.exec(bare)?.[1];
  Object.assign(attributes, classes ? { class: classes } : {}, id ? { id } : {});
  if (!text && Object.keys(attributes).length === 0) return undefined;
  return {
    type: 'insert',
    tag: /^[a-z][\w-]*(?!=)/.exec(bare)?.[0] ?? ROLE_TAGS[role ?? ''] ?? 'div',
    attributes,
    text: text ?? 'Unexpected',
  };
}

/** Builds the probes for one assertion from the elements that it saw. */
class Aim {
  readonly snapshot: PageSnapshot | undefined;
  readonly elements: PageElement[];

  constructor(
    private readonly view: View,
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
  leaves(limit: number, wanted: (text: string) => boolean): PageElement[] {
    const all = this.snapshot?.elements ?? [];
    const root = this.assertion.subject === 'page' ? '' : `${this.elements[0]?.path}/`;
    const parents = new Set(all.filter(({ text }) => text).map(({ parent }) => parent));
    const found = all.filter(
      (each, i) =>
        `${each.path}/`.startsWith(root) && each.visible && each.text && !parents.has(i) && wanted(each.text),
    );
    return found.filter((_each, i) => i % Math.ceil(found.length / limit) === 0);
  }
}

function forAbsence(aim: Aim): Probe[] {
  const effect = insertionFor(aim.assertion.selector ?? '');
  const marks = effect?.type === 'insert' ? Object.entries(effect.attributes) : [];
  const waiting = aim.snapshot?.elements.find(
    ({ attributes, visible }) =>
      !visible && marks.length > 0 && marks.every(([name, value]) => attributes[name] === value),
  );
  const inserted = aim.onPage(effect);
  const [shown] = aim.at(aim.elements[0] ?? waiting, { type: 'show' });
  return shown ? [{ ...shown, ifMissed: inserted }] : inserted;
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
  // A snapshot, or a custom matcher: any of the texts inside may matter.
  const template = matcher === 'toMatchAriaSnapshot' && typeof expected === 'string' ? expected : undefined;
  const inside = aim.leaves(template ? 8 : 5, (each) => template?.includes(each) ?? true);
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

/** A control's text is its name, which may be reworded. Any other text is something that the page says. */
export const isControl = (element: PageElement | undefined): boolean =>
  /^(a|button|label|input|select|textarea|summary|option)$/.test(element?.tag ?? '') ||
  /^(button|link|tab|menuitem)$/.test(element?.attributes.role ?? '');

/** True for a step whose sighting is the control that it works, and not something that it reads. */
export const usesControl = ({ call }: Pick<Step, 'call'>): boolean => /^Frame\.(click|check|selectOption)$/.test(call);

/** Faults for an assertion on an element or a page. */
export function aimAtElements(view: View, assertion: Seen, index: number): Probe[] {
  if (!assertion.sighting) return [];
  const aim = new Aim(view, assertion, index, assertion.sighting);
  const { matcher, negated } = canonical(assertion);
  const byText = isTextMatcher(matcher) || /^toHave(Value|Count)$/.test(matcher) || !matcher.startsWith('toBe');
  const pinnedTexts = aim.elements.map((each) =>
    matcher === 'toHaveValue' ? (each.value ?? '') : (pinned(each.text, assertion.args[0]) ?? each.text),
  );
  const texts =
    matcher === 'toHaveCount' || matcher === 'toHaveURL'
      ? []
      : byText
        ? pinnedTexts
        : quotedIn(assertion.selector).slice(-1);
  return [...forLocator(aim), ...(negated ? [] : aimAtShown(view, assertion, index, texts, aim.elements.length))];
}

/** Faults for an assertion on a value that the check read from a page just before. */
export function aimAtReads(view: View, assertion: Seen, index: number): Probe[] {
  const earlier = Math.max(
    0,
    ...view.run.assertions.filter((each) => each.at < assertion.at - 2 && each.subject !== 'value').map(({ at }) => at),
  );
  const reads = view.run.steps.filter(
    (step) => step.sighting && !usesControl(step) && step.at >= earlier && step.at <= assertion.at,
  );
  return reads.slice(-3).flatMap(({ sighting, call, detail }) => {
    if (!sighting) return [];
    const aim = new Aim(view, assertion, index, sighting);
    const [first, last] = [aim.elements[0], aim.elements.at(-1)];
    if (/isVisible|isHidden|waitFor/.test(call)) return aim.at(first, { type: first?.visible ? 'hide' : 'show' });
    if (/isEnabled|isDisabled/.test(call))
      return aim.at(first, { type: first && 'disabled' in first.attributes ? 'enable' : 'disable' });
    const sized = /queryCount|All$/.test(call)
      ? [...aim.at(last, { type: 'remove' }), ...aim.at(last, { type: 'double' }), ...aim.at(first, { type: 'swap' })]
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
    return [
      ...sized,
      ...near,
      ...aimAtShown(
        view,
        assertion,
        index,
        aim.elements.map(({ text }) => text),
        aim.elements.length,
      ),
    ];
  });
}

/** The wrong text that the incident itself showed, as a fault. */
export function aimAtSymptom(
  view: View,
  assertion: Seen,
  index: number,
  failing: Pick<Run, 'assertions' | 'snapshots'>,
): Probe[] {
  const failed: Assertion | undefined = counterpartIn(failing, assertion).findLast(({ passed }) => !passed);
  const [wrong, ...more] = sighted(failing.snapshots, failed?.sighting);
  if (!assertion.sighting || !wrong || more.length > 0 || !isTextMatcher(assertion.matcher) || assertion.volatile)
    return [];
  const aim = new Aim(view, assertion, index, assertion.sighting);
  return aim.elements.length === 1 ? aim.at(aim.elements[0], { type: 'text', nudge: 'next', to: wrong.text }) : [];
}
