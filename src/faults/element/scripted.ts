// What a script or a handle has read of an element, going by its source and by the value that the check got.
import type { Json } from '../../model/common.js';
import type { PageElement } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { inTurn, type Probe } from '../probe.js';
import { otherStyles } from './states.js';
import type { Aim } from './subject.js';

const STYLE = /getComputedStyle\([^()]*(?:\([^()]*\))?\)\s*\.(?:getPropertyValue\(["']([\w-]+)|(\w+))/;
const CLASS = /classList\.contains\(["']([^"']+)/;

const attributeWith = (value: Json | undefined, { attributes, text }: PageElement) =>
  value && value !== text ? Object.keys(attributes).find((name) => attributes[name] === value) : undefined;

/** A fault in one thing that such a script reads would not show that the others are still read. */
const READS_SEVERAL = /&&|\|\||\s\?\s|\bif\b|\w:\s|\[[^\]]*,/;

/** Faults in the style, the class, the attribute or the title that was read. Empty where it may have been the text. */
export function forScripted(aim: Aim, read: Step): Probe[] {
  const { steps } = aim.view.run;
  const [[element], { received, at }] = [aim.elements, aim.assertion];
  const next = steps[steps.indexOf(read) + 1];
  const source = (next?.call.startsWith('ElementHandle.') && next.at <= at ? next : read).detail ?? '';
  if (READS_SEVERAL.test(source)) return [];
  if (element?.tag === 'title') return aim.at(element, { type: 'text', nudge: 'next' });
  const [, spelled, camelCase] = STYLE.exec(source) ?? [];
  const style = spelled ?? camelCase?.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (style) return inTurn(otherStyles(received).flatMap((to) => aim.at(element, { type: 'style', name: style, to })));
  const part = CLASS.exec(source)?.[1];
  if (part)
    return element?.attributes.class?.split(/\s+/).includes(part)
      ? aim.at(element, { type: 'attribute', name: 'class', nudge: 'next', part })
      : aim.at(element, { type: 'classify', to: part });
  const name = element && attributeWith(received, element);
  return name ? aim.at(element, { type: 'attribute', name, nudge: 'next' }) : [];
}
