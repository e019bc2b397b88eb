// A page that does not go where an action should take it, for a check that waits for that address.
import type { SealedStep } from '../model/incident.js';
import { describeStep, isNavigation, stepKey } from '../model/steps.js';
import { same } from '../support/collections.js';
import { type Found, type Ground, tentative } from './ground.js';
import type { FaultKind } from './kind.js';
import { type Awaited, awaitedIn, caughtAfter } from './waits.js';

const TYPES = ['stays', 'strays'] as const;

export interface NavigationFault {
  kind: 'navigation';
  /** The page keeps its address, or takes one whose last word is another. */
  effect: { type: (typeof TYPES)[number] };
  from: Pick<SealedStep, 'call' | 'selector' | 'detail'>;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    navigation: NavigationFault;
  }
}

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function misdirect(report: () => void, { type }: NavigationFault['effect'], inNextPage: boolean): void {
  type Navigate = Event & { destination: { url: string; sameDocument: boolean }; formData: unknown };
  let [isOn, hasActed] = [inNextPage === (document.readyState === 'loading'), false];
  // What the user does next is another action, and works.
  for (const input of ['pointerdown', 'keydown']) addEventListener(input, () => (isOn &&= !hasActed), true);
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', (event) => {
    const { destination, formData } = event as Navigate;
    const path = destination.url.slice(location.origin.length);
    const other = location.origin + path.replace(/[a-z]{3,}(?=[^a-z]*$)|$/i, 'elsewhere');
    const isLeftAlone = type === 'strays' && (formData || path.includes('elsewhere'));
    if (!isOn || isLeftAlone || destination.url === location.href) return;
    hasActed = true;
    event.preventDefault();
    if (type === 'stays' || !destination.url.startsWith(location.origin)) return;
    queueMicrotask(() => (destination.sameDocument ? history.pushState(null, '', other) : location.assign(other)));
  });
  // A check that no longer waits may have ended before the page tries to leave.
  report();
}

const startOf = ({ call, selector, detail }: SealedStep): NavigationFault['from'] =>
  selector ? { call, selector } : { call, detail };

/** A wait that asks the same can only have been swallowed, which one fault shows. */
function faultsFor({ action, now, waits }: Awaited, { run }: Ground): Found[] {
  const addresses = waits.filter((wait) => wait.for === 'address');
  const asked = run.steps.flatMap((each) => (stepKey(each) === stepKey(now) && each.waits) || []);
  const isKept = addresses.every((wait) => asked.some((each) => same(each, wait)));
  return TYPES.slice(0, addresses.length === 0 ? 0 : isKept ? 1 : 2).map((type) => {
    const at = (step: SealedStep): NavigationFault => ({ kind: 'navigation', effect: { type }, from: startOf(step) });
    return tentative(at(now), { ...caughtAfter(action), fault: at(action) });
  });
}

export const navigation: FaultKind<NavigationFault> = {
  kind: 'navigation',
  describe: ({ effect, from }) =>
    `the page ${effect.type === 'stays' ? 'keeping its address' : 'going to another address'} after ${describeStep(from)}`,
  pageScript: ({ effect, from }) =>
    `(report) => (${misdirect})(report, ${JSON.stringify(effect)}, ${isNavigation(from)})`,
  propose: (ground) => awaitedIn(ground).flatMap((awaited) => faultsFor(awaited, ground)),
};
