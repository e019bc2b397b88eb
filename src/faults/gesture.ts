// A page that does not answer to a key, to dragging or to a double click, where a patch gets its way with other controls.
import type { SealedStep } from '../model/incident.js';
import { isOn, sighted } from '../model/page.js';
import { describeStep, gestureOf, stepKey } from '../model/steps.js';
import { type Ground, tentative } from './ground.js';
import type { FaultKind } from './kind.js';

export interface GestureFault {
  kind: 'gesture';
  gesture: 'dragging' | 'a double click' | 'the key';
  key?: string;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    gesture: GestureFault;
  }
}

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function ignore(report: () => void, { gesture, key }: GestureFault): void {
  const stop = (types: string, isIt: (event: KeyboardEvent & MouseEvent) => boolean) => {
    const listener = (event: Event) => {
      if (!isIt(event as KeyboardEvent & MouseEvent)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types.split(' ')) addEventListener(type, listener, true);
  };
  let start: MouseEvent | undefined;
  const hasMoved = ({ clientX, clientY }: MouseEvent) =>
    !!start && (clientX !== start.clientX || clientY !== start.clientY);
  if (key) stop('keydown keypress keyup', (event) => [event.key, event.code].includes(key));
  else if (gesture === 'a double click') stop('dblclick', () => true);
  else {
    addEventListener('pointerdown', (event) => (start = event), true);
    stop('pointermove mousemove', (event) => event.buttons > 0);
    stop('pointerup mouseup', hasMoved);
    stop('dragstart', () => true);
  }
  report();
}

/** A key that only ends or leaves a typed text is one way among others to send it, and no claim of the check's. */
function faultFor(step: SealedStep, before: SealedStep | undefined): GestureFault | undefined {
  if (step.call === 'Frame.dragAndDrop') return { kind: 'gesture', gesture: 'dragging' };
  if (step.call === 'Frame.dblclick') return { kind: 'gesture', gesture: 'a double click' };
  const isOwnClaim = gestureOf(step) === 'key' && !(before && gestureOf(before) === 'typing');
  return isOwnClaim ? { kind: 'gesture', gesture: 'the key', key: step.detail?.split('+').at(-1) } : undefined;
}

/** A step may be gone where the patch uses a new control. So may a key or a double click that led the original no further. */
function mayBeGone(step: SealedStep, { original, steps, run, baseline }: Ground): boolean {
  const last = original?.outcome === 'red' ? original.steps.at(-1) : undefined;
  return (
    (!!last && !last.failed && stepKey(last) === stepKey(step) && step.call !== 'Frame.dragAndDrop') ||
    steps.added.some((each) => sighted(run.snapshots, each.sighting).some((it) => !isOn(baseline.snapshots, it)))
  );
}

export const gesture: FaultKind<GestureFault> = {
  kind: 'gesture',
  describe: ({ gesture, key }) => `${gesture}${key ? ` ${key.trim() || 'Space'}` : ''} doing nothing`,
  pageScript: (fault) => `(report) => (${ignore})(report, ${JSON.stringify(fault)})`,

  propose: (ground) =>
    ground.baseline.steps.flatMap((step, i, all) => {
      const fault = faultFor(step, all[i - 1]);
      if (!fault) return [];
      const isKept = ground.run.steps.some((each) =>
        fault.key ? gestureOf(each) === 'key' && each.detail === step.detail : each.call === step.call,
      );
      if (isKept || mayBeGone(step, ground)) return [];
      return tentative(fault, { about: stepKey(step), caughtAt: step.stack[0], caughtBy: describeStep(step) });
    }),
};
