// What a script or a handle has read of an element, going by its source and by the value that the check got.
import type { Json } from '../../model/common.js';
import { classesOf, type PageElement } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { inTurn, type Probe } from '../probe.js';
import type { ElementEffect } from './fault.js';
import { otherStyles } from './states.js';
import type { Aim } from './subject.js';

const onFirst = (aim: Aim, effect: ElementEffect) => aim.at(aim.elements[0], effect);

const nearMisses = (aim: Aim, type: 'text' | 'value'): Probe[] =>
  onFirst(aim, { type, nudge: 'next' }).map((probe) => ({
    ...probe,
    ifCaught: (['prefix', 'suffix'] as const).flatMap((nudge) => onFirst(aim, { type, nudge })),
  }));

const attributeWith = (value: Json | undefined, { attributes, text }: PageElement) =>
  value && value !== text ? Object.keys(attributes).find((name) => attributes[name] === value) : undefined;

/** A fault in one thing that such a script reads would not show that the others are still read. */
const READS_SEVERAL = /&&|\|\||\s\?\s|\bif\b|\w:\s|\[[^\]]*,/;

/** What Playwright compiles `?.` to. */
const OPTIONAL_CHAIN = /=== null \|\| \S+ === void 0 \? void 0 :/g;

/** For each thing that a script may read, the faults in it. The first that its source names is taken. */
const READINGS: [RegExp, (aim: Aim, named: string) => Probe[]][] = [
  [
    /getComputedStyle\([^()]*(?:\([^()]*\))?\)\s*\.(?:getPropertyValue\(["'])?([\w-]+)/,
    (aim, named) => {
      const name = named.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      return inTurn(otherStyles(aim.assertion.received).flatMap((to) => onFirst(aim, { type: 'style', name, to })));
    },
  ],
  [
    /classList\.contains\(["']([^"']+)/,
    (aim, part) =>
      aim.elements.slice(0, 1).flatMap(classesOf).includes(part)
        ? onFirst(aim, { type: 'attribute', name: 'class', nudge: 'next', part })
        : onFirst(aim, { type: 'classify', to: part }),
  ],
  [/\bdocument\.title\b/, (aim) => nearMisses(aim, 'text')],
  [/\bactiveElement\b/, (aim) => aim.lately({ type: 'blur' })],
  [/querySelectorAll\(.*\)\.length\b/, (aim) => aim.miscounted()],
  [/\.value\b/, (aim) => nearMisses(aim, 'value')],
  [/\.checked\b/, (aim) => aim.toggled()],
];

/** Empty where it may have been the element's text. */
export function forScripted(aim: Aim, read: Step): Probe[] {
  const { steps } = aim.view.run;
  const [[element], { received, at }] = [aim.elements, aim.assertion];
  const next = steps[steps.indexOf(read) + 1];
  const source = (next?.call.startsWith('ElementHandle.') && next.at <= at ? next : read).detail ?? '';
  if (!element || READS_SEVERAL.test(source.replace(OPTIONAL_CHAIN, ''))) return [];
  const [pattern, faultsIn] = READINGS.find(([each]) => each.test(source)) ?? [];
  if (faultsIn) return faultsIn(aim, pattern?.exec(source)?.[1] ?? '');
  const name = attributeWith(received, element);
  return name ? onFirst(aim, { type: 'attribute', name, nudge: 'next' }) : [];
}
