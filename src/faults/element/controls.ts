// Faults for a control that the original uses and the patched check does not.

import type { Alignment, StepPair } from '../../model/comparison.js';
import type { RequiredFault } from '../../model/fault.js';
import type { SealedAssertion, SealedStep } from '../../model/incident.js';
import { isControl, isSameControl, nested, type PageElement, sighted } from '../../model/page.js';
import { isAbsence } from '../../model/predicate.js';
import type { Assertion } from '../../model/run.js';
import { describeStep, gestureOf, isClick, isNavigation, isRead, runsScript, stepKey } from '../../model/steps.js';
import { distinct } from '../../support/collections.js';
import { findElement } from '../find/elements.js';
import type { Spot } from '../find/page-items.js';
import { caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import { faultId } from '../probe.js';
import { type ElementFault, onElement } from './fault.js';
import { pageAddress } from './previews.js';

const outOfOrder = (element: PageElement): ElementFault =>
  onElement(element, { type: /^(button|input|select|textarea)$/.test(element.tag) ? 'disable' : 'hide' });

/** The keyboard is stopped by a disabled button too, but not by one that is covered. */
const covered = (element: PageElement): ElementFault => onElement(element, { type: 'block' });

/** True where a new `goto` opens the very page to which the original's step led. */
function isJumpedOver({ sighting }: SealedStep, { pages, steps }: Ground): boolean {
  const [here, next] = sighting ? pages.slice(sighting.snapshot) : [];
  const opensNext = ({ detail }: SealedStep) => !!detail && pageAddress(detail) === pageAddress(next?.url ?? '');
  return (
    !!next && pageAddress(next.url) !== pageAddress(here?.url ?? '') && steps.added.filter(isNavigation).some(opensNext)
  );
}

/** True where a control has become a plain title, and all that the check looks at is in view with no step for it. */
function isUnfolded(old: PageElement, { element, page }: Spot, { run, steps }: Ground): boolean {
  const isInView = ({ sighting }: Assertion) => sighted(run.snapshots, sighting).every(({ visible }) => visible);
  return (
    isControl(old) &&
    /^(h\d|legend|caption)$/.test(element.tag) &&
    !page.elements.some((each) => isControl(each) && nested(each, element)) &&
    !steps.doesMore &&
    !steps.added.some(gestureOf) &&
    run.assertions.every(isInView)
  );
}

function faultsFor(step: SealedStep, ground: Ground): Relocated[] {
  const { baseline, run, original, steps, changes } = ground;
  const onTarget = original?.steps.find((each) => stepKey(each) === stepKey(step) && !each.failed);
  const [pages, sighting] = step.sighting?.elements.length
    ? [ground.pages, step.sighting]
    : [original?.snapshots ?? [], onTarget?.sighting];
  const [old] = sighted(pages, sighting);
  // A choice can be made through a label or a widget beside the control, so any new gesture may stand in for it.
  if (!old || !sighting || (!isClick(step) && !onTarget && steps.added.some(gestureOf))) return [];

  const requiring = (fault: ElementFault): RequiredFault => ({
    ...{ id: faultId(fault), fault, implied: true, about: stepKey(step) },
    ...{ caughtAt: step.stack[0], caughtBy: describeStep(step) },
  });
  const place = findElement({ sealed: pages, sighting, now: run.snapshots, changes });
  if (place.state === 'found') {
    if (!onTarget && isUnfolded(old, place, ground)) return [];
    const isUsed = run.steps.some(
      (each) =>
        gestureOf(each) &&
        (!isClick(step) || gestureOf(each) !== 'key') &&
        sighted(run.snapshots, each.sighting).some((control) => isSameControl(control, place.element)),
    );
    // A click on plain text, with no other step in its place, only waited for that text.
    const isPressed = isClick(step) && (isControl(old) || !steps.added.every(isRead) || steps.added.some(runsScript));
    return (isUsed ? [] : isPressed ? [outOfOrder, covered] : [outOfOrder]).map((breaking) => ({
      required: requiring(breaking(old)),
      state: 'found',
      fault: breaking(place.element),
    }));
  }
  const gestures = (all: SealedStep[]) => new Set(all.filter(gestureOf).map(stepKey)).size;
  const isJumped = isJumpedOver(step, ground);
  if (!isJumped && gestures(run.steps) >= gestures(baseline.steps)) return [];
  const required = requiring(outOfOrder(old));
  // A step that found its control shows that the control is there, even if something covered it.
  const isThere = original?.steps.some((each) => stepKey(each) === stepKey(step) && each.sighting?.elements.length);
  if (isJumped && isThere) return [{ required, state: 'dropped' }];
  if (onTarget && (ground.traffic.originalGreen || place.state === 'lost')) return [{ required, state: 'dropped' }];
  const goesRound = steps.added.some((each) => isNavigation(each) || each.call.startsWith('APIRequestContext'));
  return goesRound && place.state === 'lost' ? [{ required, ...place }] : [];
}

/** Each such control is put out of order, to see whether that shows. */
export const droppedControls = (ground: Ground): Relocated[] =>
  ground.steps.pairs
    .filter(({ sealed, match }) => match === 'removed' && sealed.selector && gestureOf(sealed))
    .flatMap(({ sealed }) => faultsFor(sealed, ground));

/** The original's click whose result an assertion checks, with what it has become. */
export const clickBefore = ({ afterAction }: SealedAssertion, { pairs }: Alignment): StepPair | undefined =>
  pairs.find(({ sealed }) => isClick(sealed) && stepKey(sealed) === afterAction);

/** A new step between a click and the assertion that something has gone may be what takes it away. */
export const bypassedControls = ({ pairing, steps, run, baseline }: Ground): Relocated[] =>
  pairing.pairs.flatMap(({ sealed, now }) => {
    if (!now || !isAbsence(sealed)) return [];
    const click = clickBefore(sealed, steps);
    const [[old], [control]] = [
      sighted(baseline.snapshots, click?.sealed.sighting),
      sighted(run.snapshots, click?.now?.sighting),
    ];
    if (!click?.now || !old || !control) return [];
    const from = click.now.at;
    const between = steps.added.find(
      (step) => (gestureOf(step) || isNavigation(step)) && step.at > from && step.at <= now.at,
    );
    const caught = { fault: onElement(old, { type: 'inert' }), caughtAt: sealed.stack[0] };
    return between ? tentative(onElement(control, { type: 'inert' }), { ...caught, about: stepKey(between) }) : [];
  });

/**
 * A new selector may find its element whether or not the click before it has any effect, as one does that names a
 * row and no longer its position. That is tried where the element showed the same before the click.
 */
export const idleClicks = ({ pairing, steps, run, baseline }: Ground): Relocated[] =>
  distinct(
    pairing.pairs.flatMap(({ sealed, now, match }, index) => {
      const click = match === 'same' || sealed.selector === now?.selector ? undefined : clickBefore(sealed, steps);
      const [[old], [control], [element]] = [
        sighted(baseline.snapshots, click?.sealed.sighting),
        sighted(run.snapshots, click?.now?.sighting),
        sighted(run.snapshots, now?.sighting),
      ];
      const wasThere = run.snapshots[click?.now?.sighting?.snapshot ?? -1]?.elements.some(
        (each) => each.visible && each.tag === element?.tag && each.text !== '' && each.text === element.text,
      );
      if (!old || !control || !wasThere) return [];
      const caught = { ...caughtBy(sealed, index), fault: onElement(old, { type: 'inert' }) };
      return tentative(onElement(control, { type: 'inert' }), caught);
    }),
    ({ required }) => required.id,
  );
