// A new look at the page may decide whether the check asserts at all. Each gets a fault under which it sees the opposite.
import { type PageElement, sighted } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { isRead, stepKey } from '../../model/steps.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { insertionsFor } from './absent.js';
import { type ElementEffect, type ElementFault, onElement } from './fault.js';

function opposite({ call, detail = '' }: Step, { visible, attributes }: PageElement): ElementEffect | undefined {
  switch (call.replace('Frame.', '')) {
    case 'isVisible':
    case 'isHidden':
    case 'waitForSelector':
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
