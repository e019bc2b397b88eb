// The elements that an assertion saw, as something to aim faults at.
import type { Json } from '../../model/common.js';
import type { Seen } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import type { Beginning } from '../../model/instruments.js';
import { isCut, type PageElement, type PageSnapshot, type Sighting, sighted } from '../../model/page.js';
import { accepts, pinned, regexOf, samplesOf } from '../../model/predicate.js';
import type { Run, Step } from '../../model/run.js';
import { isUsersStep } from '../../model/steps.js';
import type { Probe, View } from '../probe.js';
import { nudged } from '../variants.js';
import { type ElementEffect, elementAt } from './fault.js';

/** Builds the probes for one assertion from the elements that it saw. */
export class Aim {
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

  /** A fault in the first element that begins with the last action, where there is one. */
  lately(effect: ElementEffect): Probe[] {
    const action = lastAction(this.view, this.assertion);
    return this.at(this.elements[0], effect).map((probe) => (action ? beginningAt(action, probe) : probe));
  }

  /** One element too few, and one too many. */
  miscounted(): Probe[] {
    return (['remove', 'double'] as const).flatMap((type) => this.at(this.elements.at(-1), { type, counted: true }));
  }

  /** A snapshot does not say whether a box is ticked, so it is held each way. */
  toggled(): Probe[] {
    return [false, true].flatMap((to) => this.at(this.elements[0], { type: 'toggle', to }));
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

  /** Changes the words that are asked for wherever they stand, where that is twice or beyond what a snapshot keeps. */
  throughout(element: PageElement | undefined, expected: Json | undefined): Probe[] {
    const inside = this.snapshot?.elements.filter(({ path }) => `${path}/`.startsWith(`${element?.path}/`)) ?? [];
    const pattern = regexOf(expected);
    const found = inside.map(({ text }) => pinned(`${text} `, expected)?.trim()).find(Boolean);
    const part = found ?? (pattern ? samplesOf(pattern.source)[0] : expected);
    if (!element || typeof part !== 'string' || !part || part.length >= element.text.length) return [];
    if (!isCut(element.text) && element.text.split(part).length <= 2) return [];
    return this.at(element, { type: 'text', nudge: this.nearest(part, expected).nudge, part, everywhere: true });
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

/** Names the last time by some moment that a run's test took a step. */
export function beginningOf(step: Step, { steps }: Run, at: number): Beginning {
  const { call, selector, test } = step;
  const isIt = (each: Step) => each.test === test && each.call === call && each.selector === selector;
  const skips = steps.filter((each) => isIt(each) && each.at <= at).length - 1;
  return { call, selector, ...(skips > 0 && { skips }) };
}

export function lastAction({ run }: View, { at }: Seen): (Beginning & Pick<Step, 'at'>) | undefined {
  const step = run.steps.findLast((each) => isUsersStep(each) && each.at <= at);
  return step && { ...beginningOf(step, run, at), at: step.at };
}

export const beginningAt = ({ at: _at, ...from }: Beginning & Pick<Step, 'at'>, probe: Probe): Probe =>
  probe.fault.kind === 'element' ? { ...probe, fault: { ...probe.fault, from } } : probe;
