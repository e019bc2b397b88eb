// Faults for what the original waits for after an action: the control does nothing, or the element stays as it was.
import type { SealedStep } from '../../model/incident.js';
import { sighted } from '../../model/page.js';
import { isClick, stepKey } from '../../model/steps.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { type Awaited, awaitedIn, caughtAfter } from '../waits.js';
import { type ElementEffect, type ElementFault, onElement } from './fault.js';

function faultsFor({ action, now, waits, looks }: Awaited, { baseline, run, steps }: Ground): Found[] {
  const between = (old: SealedStep, its: SealedStep | undefined, effect: ElementEffect): Found[] => {
    const [[before], [element]] = [sighted(baseline.snapshots, old.sighting), sighted(run.snapshots, its?.sighting)];
    if (!before || !element) return [];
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
