// Faults for what the original waits for after an action: the control does nothing, or the element stays as it was.
import type { SealedStep } from '../../model/incident.js';
import { sighted } from '../../model/page.js';
import { isClick, stepKey } from '../../model/steps.js';
import { spotsOf } from '../find/only-fit.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { type Awaited, awaitedIn, caughtAfter } from '../waits.js';
import { type ElementEffect, type ElementFault, onElement } from './fault.js';
import { toHide } from './lists.js';

function faultsFor({ action, now, waits, looks }: Awaited, ground: Ground): Found[] {
  const { baseline, run, steps } = ground;
  const between = (old: SealedStep, its: SealedStep | undefined, effect: ElementEffect): Found[] => {
    const [[before], [spot]] = [sighted(baseline.snapshots, old.sighting), spotsOf(run.snapshots, its?.sighting)];
    if (!before || !spot) return [];
    const element = effect.type === 'hide' ? toHide(spot, old.selector, ground) : spot.element;
    const from = (fault: ElementFault, { call, selector }: SealedStep) =>
      selector ? { ...fault, from: { call, selector } } : fault;
    const fault = from(onElement(before, effect), action);
    return [tentative(from(onElement(element, effect), now), { ...caughtAfter(old), fault })];
  };
  const kept = looks.map((look) => {
    const its = steps.pairs.find(({ sealed }) => stepKey(sealed) === stepKey(look))?.now;
    return between(look, its, { type: /^(hidden|detached)$/.test(look.detail ?? '') ? 'show' : 'hide' });
  });
  const isOpen = kept.some(({ length }) => length === 0) || waits.some((wait) => wait.for === 'event');
  return [...kept.flat(), ...(isOpen && isClick(now) ? between(action, now, { type: 'inert' }) : [])];
}

export const awaitedElements = (ground: Ground): Found[] =>
  awaitedIn(ground).flatMap((awaited) => faultsFor(awaited, ground));
