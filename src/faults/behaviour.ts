// A page that misbehaves: a script that throws or does not load, a dialog that stays, a request that is not sent
// or should not be, or a page that is not redrawn.

import { show } from '../model/describe.js';
import { isAbsence, literalsOf } from '../model/predicate.js';
import { describeStep, stepKey } from '../model/steps.js';
import { same } from '../support/collections.js';
import { shapeOf } from '../support/likeness.js';
import { isHealthy } from '../traffic/calls.js';
import type { ElementFault } from './element/fault.js';
import { caughtBy, type Found, type Ground, tentative } from './ground.js';
import type { FaultKind } from './kind.js';
import type { Probe } from './probe.js';
import { awaitedIn, caughtAfter } from './waits.js';

type Effect =
  | { type: 'script-missing' }
  | { type: 'warning' }
  | { type: 'script-throws'; message: string }
  /** The page's scripts cannot close a `<dialog>`. The browser still does on Escape. */
  | { type: 'dialog-stays' }
  /** The page sends this write and never hears of its answer, until it is loaded anew. */
  | { type: 'not-redrawn'; write: string }
  /** The page's scripts never send this request. */
  | { type: 'not-sent'; write: string }
  /** The page sends a request to each of these paths as it loads. The proxy answers them. */
  | { type: 'sends'; paths: string[] };

export interface BehaviourFault {
  kind: 'behaviour';
  effect: Effect;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    behaviour: BehaviourFault;
  }
}

const MISSING_SCRIPT = '/assets/lazy-part.js';
const UNASKED = '/assets/unasked/';
const MAX_MESSAGES = 4;

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function misbehave(report: () => void, effect: Effect, script: string): void {
  if (effect.type === 'dialog-stays') {
    HTMLDialogElement.prototype.close = report;
    return;
  }
  if (effect.type === 'warning') {
    addEventListener('DOMContentLoaded', () => [console.warn('Unexpected warning'), report()]);
    return;
  }
  if (!('write' in effect)) {
    addEventListener('DOMContentLoaded', () => {
      if (!location.protocol.startsWith('http')) return;
      if (effect.type === 'script-missing')
        document.head.append(Object.assign(document.createElement('script'), { src: script }));
      else if (effect.type === 'sends')
        for (const method of ['GET', 'POST']) for (const path of effect.paths) void window.fetch(path, { method });
      else {
        reportError(new Error(effect.message));
        report();
      }
    });
    return;
  }
  const pattern = new RegExp(
    `^${effect.write
      .split('#')[0]
      ?.replace(/[^\w\s:]/g, '\\$&')
      .replaceAll(':id', '[^/]+')}$`,
  );
  const isTheWrite = (method: string, url: string | URL) => {
    const { host, pathname } = new URL(url, location.href);
    return [pathname, host + pathname].some((path) => pattern.test(`${method.toUpperCase()} ${path}`));
  };
  const isSent = effect.type === 'not-redrawn';
  // A check that no longer waits may have ended before the page tries to send it.
  if (!isSent) report();
  const { fetch } = window;
  window.fetch = (input, init) => {
    const request = input instanceof Request ? input : { method: 'GET', url: input };
    if (!isTheWrite(init?.method ?? request.method, request.url)) return fetch(input, init);
    if (isSent) void fetch(input, init);
    report();
    // The mark tells the page's clock not to wait for it.
    return Object.assign(new Promise<never>(() => {}), { endless: true });
  };
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: [string, string | URL]) {
    Reflect.apply(open, this, args);
    if (!isTheWrite(...args)) return;
    report();
    if (!isSent) this.send = () => {};
    for (const event of ['readystatechange', 'load', 'loadend'])
      this.addEventListener(event, (each) => each.stopImmediatePropagation(), true);
  };
}

const thrown = (error?: 'ReferenceError' | 'TypeError'): Probe<ElementFault> => ({
  fault: { kind: 'element', effect: { type: 'script-error', error } },
});

/** Where a check listens for errors, a patch may have taught it to overlook some: those that it newly names. */
function overlookedErrors({ baseline, code }: Ground): Found[] {
  const listener = baseline.faults.find(({ fault }) => 'effect' in fault && fault.effect.type === 'script-error');
  if (!listener || code.outline) return [];
  const messages = literalsOf({ args: code.literals }).filter((each) => typeof each === 'string' && each.length > 3);
  const effects: Effect[] = [
    { type: 'script-missing' },
    ...messages.slice(0, MAX_MESSAGES).map((message) => ({ type: 'script-throws' as const, message: String(message) })),
  ];
  const caught = { assertion: listener.assertion, caughtAt: listener.caughtAt, caughtBy: listener.caughtBy };
  return effects.map((effect) => tentative({ kind: 'behaviour', effect }, caught));
}

/** A list that must stay empty may collect warnings, or the requests that fail, as a script that does not load does. */
const complaints = ({ pairing, open, run, code }: Ground): Found[] =>
  pairing.pairs.flatMap(({ sealed }, assertion) =>
    open.has(assertion) && (sealed.breakable || !code.outline) && same(sealed.received, []) && run.snapshots.length > 0
      ? (['script-missing', 'warning'] as const).map((type) =>
          tentative({ kind: 'behaviour', effect: { type } }, caughtBy(sealed, assertion)),
        )
      : [],
  );

/** It may also collect the requests that must not be made. The original names those, and no healthy run has them. */
function bannedRequests({ pairing, open, run, code }: Ground): Found[] {
  const paths = code.words.known
    .filter((word) => /^\/?\w[\w-]*[/.][\w./-]+$|^\/[\w-]+$/.test(word) && Number.isNaN(Number(word)))
    .filter((word) => !run.recording.some(({ url }) => url.includes(word)))
    .map((word) => UNASKED + word.replace(/^\//, ''));
  if (paths.length === 0 || run.snapshots.length === 0 || code.outline) return [];
  const fault: BehaviourFault = { kind: 'behaviour', effect: { type: 'sends', paths } };
  return pairing.pairs.flatMap(({ sealed }, assertion) =>
    open.has(assertion) && [[], 0, false].some((nothing) => same(sealed.received, nothing))
      ? tentative(fault, { ...caughtBy(sealed, assertion), onlyThere: true })
      : [],
  );
}

/** A new reload shows what was stored, whether or not the page was redrawn. */
const stalePages = ({ steps, traffic, run }: Ground): Found[] =>
  steps.reloads.flatMap((step) => {
    const write = traffic.patched.findLast(
      (call) => call.write && !call.direct && run.startedAt + call.startMs < step.at,
    );
    const about = { about: stepKey(step), caughtBy: `what ${describeStep(step)} now comes before` };
    return write ? [tentative({ kind: 'behaviour', effect: { type: 'not-redrawn', write: write.route } }, about)] : [];
  });

/** A new Escape closes a dialog, whether or not the app would have. */
const stuckDialogs = ({ steps, pairing }: Ground): Found[] =>
  steps.added
    .filter(
      ({ detail, at }) => detail === 'Escape' && pairing.pairs.some(({ now }) => now && now.at >= at && isAbsence(now)),
    )
    .map((step) => tentative({ kind: 'behaviour', effect: { type: 'dialog-stays' } }, { about: stepKey(step) }));

/** The requests that the original waits for, as long as the app on the target still makes them. */
const unsentRequests = (ground: Ground): Found[] =>
  awaitedIn(ground).flatMap(({ action, waits }) =>
    waits.flatMap(({ what }) => {
      const { traffic, routes } = ground;
      const was = traffic.sealed.find(({ method, url }) => shapeOf(what) === shapeOf(`${method} ${url.split('?')[0]}`));
      const place = was && routes.get(was.route);
      const route = place?.state === 'found' ? place.route : was?.route;
      const isMade = [...traffic.patched, ...traffic.original].some((call) => call.route === route && isHealthy(call));
      if (!was || !route || !isMade) return [];
      const unsent = (write: string): BehaviourFault => ({ kind: 'behaviour', effect: { type: 'not-sent', write } });
      return tentative(unsent(route), { ...caughtAfter(action), fault: unsent(was.route) });
    }),
  );

export const behaviour: FaultKind<BehaviourFault> = {
  kind: 'behaviour',

  describe({ effect }) {
    if (effect.type === 'script-missing') return 'a script of the page failing to load';
    if (effect.type === 'warning') return 'a warning on the console';
    if (effect.type === 'dialog-stays') return 'a dialog that the page fails to close';
    if (effect.type === 'script-throws') return `the uncaught error ${show(effect.message)} in the page`;
    if (effect.type === 'sends')
      return `the page asking for ${effect.paths.map((path) => path.slice(UNASKED.length - 1)).join(' and ')}`;
    if (effect.type === 'not-sent') return `the page never sending ${effect.write}`;
    return `the page not redrawn after ${effect.write} until it is loaded anew`;
  },

  aim: ({ run, routes, targets }) =>
    run.snapshots.length > 0 && (routes || targets.some(([{ subject }]) => subject === 'value'))
      ? [{ ...thrown(), ifCaught: [thrown('ReferenceError'), thrown('TypeError')] }]
      : [],

  pageScript: ({ effect }) => `(report) => (${misbehave})(report, ${JSON.stringify(effect)}, '${MISSING_SCRIPT}')`,

  change:
    ({ effect }) =>
    async (_real, { route }) =>
      route.includes(effect.type === 'sends' ? UNASKED : MISSING_SCRIPT)
        ? { status: 404, headers: [['content-type', 'text/plain']], body: Buffer.from('Not Found') }
        : undefined,

  propose: (ground) =>
    [overlookedErrors, complaints, bannedRequests, stalePages, stuckDialogs, unsentRequests].flatMap((each) =>
      each(ground),
    ),
};
