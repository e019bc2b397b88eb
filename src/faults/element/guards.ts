// A look at the page may decide whether a check asserts, or throws. Each gets a fault under which it sees the opposite.
import type { SealedStep } from '../../model/incident.js';
import { type PageElement, sighted } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { describeStep, isRead, stepKey } from '../../model/steps.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { isInChangedCode } from '../waits.js';
import { type ElementEffect, type ElementFault, onElement } from './fault.js';
import { insertionsFor } from './insertions.js';
import { relocateElement } from './relocate.js';

function opposite({ call, detail = '' }: SealedStep, { visible, attributes }: PageElement): ElementEffect | undefined {
  switch (call.replace('Frame.', '')) {
    case 'isVisible':
    case 'isHidden':
    case 'waitForSelector':
    case 'hover':
    case 'focus':
      return { type: detail === 'attached' ? 'remove' : visible ? 'hide' : 'show' };
    case 'queryCount':
    case 'evalOnSelectorAll':
      return { type: 'cut', length: 0 };
    case 'isEnabled':
    case 'isDisabled':
    case 'isEditable':
      return { type: 'disabled' in attributes ? 'enable' : 'disable' };
    case 'innerText':
    case 'textContent':
      return { type: 'text', nudge: 'scramble' };
    case 'inputValue':
      return { type: 'value', nudge: 'scramble' };
    case 'getAttribute':
      return { type: 'attribute', name: detail, nudge: 'scramble' };
    default:
      return undefined;
  }
}

function faultFor(step: Step, { run }: Ground): ElementFault | undefined {
  const [element] = sighted(run.snapshots, step.sighting);
  const effect = element ? opposite(step, element) : step.sighting && insertionsFor(step.selector)[0];
  return effect && (element ? onElement(element, effect) : { kind: 'element', effect });
}

export const turnedGuards = (ground: Ground): Found[] =>
  ground.steps.added.flatMap((step) => {
    const fault = isRead(step) && faultFor(step, ground);
    return fault ? tentative(fault, { about: stepKey(step) }) : [];
  });

/** The opposite of what a read saw, and a near miss of it, each with the index of its element in the snapshot. */
function missesOf(step: SealedStep, { baseline }: Ground): [ElementEffect, number][] {
  const [first] = sighted(baseline.snapshots, step.sighting);
  const effect = first && opposite(step, first);
  const [start = 0, end = 0] = [0, -1].map((at) => step.sighting?.elements.at(at));
  if (!effect) return [];
  if (effect.type === 'cut') return [[{ type: 'remove' }, end]];
  const effects = 'nudge' in effect ? [{ ...effect, nudge: 'next' as const }, effect] : [effect];
  return effects.map((each) => [each, start]);
}

/** What the original reads and hands to no assertion, it may compare by itself. It needs what it hovers over too. */
export function ownComparisons(ground: Ground): Found[] {
  const { baseline, steps } = ground;
  const asserted = new Set(baseline.faults.flatMap(({ sighting }) => sighted(baseline.snapshots, sighting)));
  return steps.pairs.flatMap(({ sealed, now }) => {
    const { sighting, call, stack } = sealed;
    const isLook = isRead(sealed) ? !call.includes('waitFor') : !now;
    if (!sighting || !isLook || !isInChangedCode(sealed, ground)) return [];
    if (sighted(baseline.snapshots, sighting).some((each) => asserted.has(each))) return [];
    return missesOf(sealed, ground).flatMap(([effect, index]) => {
      const own = { ...sighting, elements: [index] };
      const caught = { sighting: own, caughtAt: stack[0], caughtBy: describeStep(sealed) };
      return sighted(baseline.snapshots, own).flatMap((element) => {
        const fault = onElement(element, effect);
        const place = relocateElement(tentative(fault, caught).required, fault, ground);
        return place.state === 'found' ? place : [];
      });
    });
  });
}
