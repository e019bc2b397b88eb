import { randomBytes } from 'node:crypto';
import type { BrowserContext, Frame, Locator } from '@playwright/test';
import type { Sighting } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { watchWaits } from './client-waits.cjs';
import { awaitsWords, inOwnWords } from './given.cjs';
import { snapshotPage } from './in-page.cjs';
import { current, steady, testInfo, unobserved } from './state.cjs';

const MAX_SNAPSHOTS = 200;
const PATIENCE_MS = 3000;
const LOOK_EVERY_MS = 20;
const { setTimeout: startTimer, clearTimeout: stopTimer } = globalThis;

/** A page that is stuck or gone must not hold up the check. */
function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = startTimer(() => resolve(undefined), PATIENCE_MS);
    unobserved(work)
      .then(resolve, () => resolve(undefined))
      .finally(() => stopTimer(timer));
  });
}

/** Takes a snapshot of the locator's frame, and finds the locator's elements in it. */
export async function sight(locator: Locator): Promise<Sighting | undefined> {
  const { snapshots } = current.seen;
  if (snapshots.length >= MAX_SNAPSHOTS) return undefined;
  const found = await attempt(() => locator.evaluateAll(snapshotPage));
  if (!found) return undefined;
  if (JSON.stringify(snapshots.at(-1)) !== JSON.stringify(found.snapshot)) snapshots.push(found.snapshot);
  return { snapshot: snapshots.length - 1, elements: found.subjects };
}

/** Looks at a control that an action is still waiting for, as soon as it is there. */
export async function sightOnArrival(locator: Locator, isWanted: () => boolean): Promise<Sighting | undefined> {
  await attempt(() => locator.first().waitFor({ state: 'attached', timeout: PATIENCE_MS }));
  return isWanted() ? sight(locator) : undefined;
}

/** The labels of a select's chosen options. It does not wait, since choosing may have left the page. */
export const chosenIn = (locator: Locator): Promise<string | undefined> =>
  attempt(() =>
    locator.evaluateAll(([select]) =>
      Array.from((select as HTMLSelectElement).selectedOptions, ({ label }) => label).join(', '),
    ),
  );

const waitingFaults = new Map<BrowserContext, string>();

/** How often each test has taken the step at which the run's fault begins. */
const timesTaken = new WeakMap<object, number>();

/** Call before each step. Begins the run's fault where this is the step that it waits for, or gives it its last words. */
export async function beginFaultAt(
  { call, selector, detail, test: title }: Step,
  frame: Frame | undefined,
): Promise<void> {
  const from = current.settings?.pageScriptFrom;
  const fits = (wanted: string | undefined, own?: string) => !wanted || steady(inOwnWords(wanted)) === steady(own);
  const isItsStep =
    from?.call === call && fits(from.selector, selector) && fits(from.detail, detail) && (from.test ?? title) === title;
  const test = testInfo() ?? current.seen;
  if (isItsStep) timesTaken.set(test, (timesTaken.get(test) ?? 0) + 1);
  if (isItsStep && (timesTaken.get(test) ?? 0) <= (from.skips ?? 0)) return;
  for (const [context, fault] of waitingFaults) {
    if (from ? !isItsStep || context !== frame?.page().context() : awaitsWords(fault)) continue;
    waitingFaults.delete(context);
    const script = inOwnWords(fault);
    const frames = context.pages().flatMap((page) => page.frames());
    await attempt(() => Promise.all([context.addInitScript(script), ...frames.map((each) => each.evaluate(script))]));
  }
}

/** A sandboxed frame may run no script of its own, so the run's fault is taken there before the check looks into it. */
export async function carryFaultInto(locator: Locator): Promise<void> {
  const { settings, seen } = current;
  if (!settings?.pageScript || seen.elementFaultDelivered || waitingFaults.has(locator.page().context())) return;
  await attempt(() => locator.first().waitFor({ state: 'attached', timeout: PATIENCE_MS }));
  if (seen.elementFaultDelivered) return;
  const script = `(() => { let changed = false; (${inOwnWords(settings.pageScript)})(() => { changed = true; }); return changed; })()`;
  if (await attempt(() => locator.evaluateAll(script))) seen.elementFaultDelivered = true;
}

const hasWaited = new WeakSet<object>();

/** A mutant no longer waits for the page, so its run could end before the fault is there. This waits, once in a run. */
export async function untilFaultShows(): Promise<void> {
  const { settings, seen } = current;
  if (!settings?.pageScript || hasWaited.has(seen)) return;
  hasWaited.add(seen);
  for (let waited = 0; waited < PATIENCE_MS && !seen.elementFaultDelivered; waited += LOOK_EVERY_MS)
    await new Promise((resolve) => startTimer(resolve, LOOK_EVERY_MS));
}

/** Gives a new context the run's element fault, and looks at its last page before it closes. */
export async function watchContext(context: BrowserContext): Promise<void> {
  const { settings, seen } = current;
  const binding = `_${randomBytes(6).toString('hex')}`;
  // Up to 1.52, Playwright looks the binding up on each call, so it must stay. Healthy runs get one too.
  const fault = `(${settings?.pageScript ?? '() => {}'})(() => window.${binding}());`;
  const waits = !!settings?.pageScriptFrom || awaitsWords(fault);
  const script = `Object.defineProperty(window, '${binding}', { enumerable: false }); ${waits ? '' : inOwnWords(fault)}`;
  if (waits) waitingFaults.set(context, fault);
  context.once('close', () => waitingFaults.delete(context));
  watchWaits(context);
  await unobserved(async () => {
    await context.exposeBinding(binding, () => {
      seen.elementFaultDelivered = true;
    });
    await context.addInitScript(script);
  });
  const close = context.close.bind(context);
  context.close = async (options) => {
    const page = context.pages().at(-1);
    if (page && settings?.observe) await sight(page.locator('title'));
    if (page && settings?.screenshot) {
      seen.screenshot = (await attempt(() => page.screenshot({ type: 'jpeg', quality: 60 })))?.toString('base64');
    }
    return close(options);
  };
}
