import { elementAt, sighted, usesControl } from '../faults/aim-elements.js';
import { placeElement } from '../faults/place-elements.js';
import { faultId } from '../faults/probe.js';
import { selectorText } from '../model/describe.js';
import type { Fault } from '../model/fault.js';
import type { PageElement } from '../model/page.js';
import { shapeOf } from '../support/likeness.js';
import type { Ground, Placed } from './placement.js';

const outOfOrder = (element: PageElement): Fault => ({
  kind: 'element',
  effect: { type: /^(button|input|select)$/.test(element.tag) ? 'disable' : 'hide' },
  element: elementAt(element),
});

const isSameControl = (a: PageElement, b: PageElement) =>
  (`${a.path}/`.startsWith(`${b.path}/`) || b.path.startsWith(`${a.path}/`)) &&
  (a.text.includes(b.text) || b.text.includes(a.text));

/** A control that the original uses and the patched check does not: it is put out of order, to see whether that shows. */
export function droppedControls({ baseline, pages, run, traffic, changes }: Ground): Placed[] {
  const selectorsOf = (steps: typeof baseline.steps) => new Set(steps.map(({ selector }) => shapeOf(selector ?? '')));
  const [known, used] = [selectorsOf(baseline.steps), selectorsOf(run.steps)];
  const controls = run.steps.filter(usesControl).flatMap((step) => sighted(run.snapshots, step.sighting));
  const sealed = baseline.steps.filter(usesControl);
  // A choice can be made through a label or a widget beside the control, so any new step may stand in for it.
  const hasNewStep = run.steps.some(({ selector }) => selector && !known.has(shapeOf(selector)));
  return sealed.flatMap(({ call, selector = '', sighting, stack }): Placed[] => {
    const [old] = sighted(baseline.snapshots, sighting);
    if (!old || !sighting || used.has(shapeOf(selector)) || (call !== 'Frame.click' && hasNewStep)) return [];
    const fault = outOfOrder(old);
    const caughtBy = `${call.replace('Frame.', '')}(${selectorText(selector)})`;
    const owed = { id: faultId(fault), fault, caughtAt: stack[0], caughtBy, implied: true };
    const place = placeElement({ sealed: pages, sighting, now: run.snapshots, changes });
    if (place.state !== 'placed')
      return traffic.originalGreen && controls.length < sealed.length ? [{ owed, state: 'dropped' }] : [];
    if (controls.some((each) => isSameControl(each, place.element))) return [];
    const broken: Placed = { owed, state: 'placed', fault: outOfOrder(place.element) };
    if (call !== 'Frame.click') return [broken];
    // The keyboard is stopped by a disabled button too, but not by one that is covered.
    const covered = (element: PageElement): Fault => ({
      kind: 'element',
      effect: { type: 'block' },
      element: elementAt(element),
    });
    const blocked = { ...owed, id: faultId(covered(old)), fault: covered(old) };
    return [broken, { owed: blocked, state: 'placed', fault: covered(place.element) }];
  });
}
