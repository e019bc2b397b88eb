// What Playwright's waiting calls wait for, and how to ask whether they would go through on the page as it is.
import type { Frame } from '@playwright/test';
import { askClock } from './page-activity.cjs';
import { unobserved } from './state.cjs';

export type Params = Record<string, unknown>;
export type Answer = { value: unknown } | { error: Error };

/** One call on Playwright's protocol. */
export interface Call {
  owner: { _type: string };
  method: string;
  params: Params;
  /** 0 for no limit. */
  limitMs: number;
  /** Sends a copy with another limit. A time-out of the copy names the limit of the original. */
  copy(limitMs: number, more?: Params): Promise<Answer>;
}

const QUERY =
  /^(queryCount|title|isVisible|isHidden|innerText|textContent|innerHTML|inputValue|getAttribute|is(Checked|Enabled|Disabled|Editable))$/;
const ALL_TEXTS = /^\(?ee\)? => ee\.map\(\(?e\)? => e\.(textContent|innerText)\b/;
const POINTER = /^(click|dblclick|tap|hover|check|uncheck)$/;
const NEEDS_VISIBLE = /^(click|dblclick|tap|hover|fill|selectOption)$/;
const NEEDS_ENABLED = /^(click|dblclick|tap|fill|selectOption)$/;
const NEEDS_ELEMENT = /^(press|type|focus|blur|setInputFiles|dispatchEvent|waitForSelector|dragAndDrop)$/;
/** Playwright tries a covered element at four scroll positions. */
const SCROLL_POSITIONS = 4;
const TRIAL_MS = 700;
const LAST_TRY_MS = 30;

/** True for a call that only looks at the page, and runs none of the check's code in it. */
export const onlyReads = ({ owner, method, params }: Call): boolean =>
  owner._type === 'Frame' &&
  (method === 'expect' ||
    QUERY.test(method) ||
    (method === 'evalOnSelectorAll' && ALL_TEXTS.test(String(params.expression))));

/** True for a call that retries until the page is in some state. One that types or holds a key slowly is not. */
export const waitsForPage = ({ owner, method, params }: Call): boolean =>
  owner._type === 'Frame' &&
  !params.delay &&
  (method === 'expect' ||
    (typeof (params.selector ?? params.source) === 'string' &&
      [QUERY, POINTER, NEEDS_VISIBLE, NEEDS_ELEMENT].some((kind) => kind.test(method))));

/** Versions of Playwright report an assertion's time-out as a result or as an error. */
function timedOut(answer: Answer): boolean {
  if ('value' in answer) return (answer.value as Params | undefined)?.timedOut === true;
  return answer.error.name === 'TimeoutError' || Reflect.get(answer.error, 'details')?.timedOut === true;
}

/** Runs in the page, in one task: whether another element takes the pointer wherever this one is scrolled to. */
function liesUnder([element]: Element[]): boolean {
  if (!element) return false;
  const target = element.closest('button, [role=button], a, [role=link]') ?? element;
  let outermost = target;
  for (let root = target.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode())
    outermost = root.host;
  const isHidden = () => {
    const { left, right, top, bottom } = element.getClientRects()[0] ?? new DOMRect();
    const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
    const hit = document.elementFromPoint(x, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2);
    return hit !== null && !outermost.contains(hit);
  };
  const places: [Element, ScrollToOptions][] = [];
  for (let parent = outermost.parentElement; parent; parent = parent.parentElement)
    places.push([parent, { left: parent.scrollLeft, top: parent.scrollTop, behavior: 'instant' }]);
  const isHiddenAt = (place: ScrollLogicalPosition) => {
    element.scrollIntoView({ block: place, inline: place, behavior: 'instant' });
    return isHidden();
  };
  const covered = isHidden() && isHiddenAt('end') && isHiddenAt('center') && isHiddenAt('start');
  for (const [parent, place] of places) parent.scrollTo(place);
  return covered;
}

/**
 * Playwright's own word that the element is covered. A trial presses the mouse where it is not, and the two presses
 * then disturb each other, so ask only where the page can no longer change.
 */
async function failsTrial(call: Call): Promise<boolean> {
  const answer = await call.copy(TRIAL_MS, { trial: true });
  if (!('error' in answer) || !timedOut(answer)) return false;
  // A trial that a busy machine cut short says nothing, so count its attempts. The log folds repeats into "2 × …".
  const attempts = [...answer.error.message.matchAll(/(?:(\d+) × [^×]*?)?intercepts pointer events/g)];
  return attempts.reduce((sum, [, times = 1]) => sum + Number(times), 0) >= SCROLL_POSITIONS;
}

async function isActionBlocked(call: Call): Promise<boolean | 'covered'> {
  const { method, params } = call;
  const all = (call.owner as unknown as Frame).locator(String(params.selector ?? params.source));
  const count = await all.count();
  const first = all.first();
  if (method === 'waitForSelector') {
    const { state = 'visible' } = params;
    if (state === 'attached' || state === 'detached') return count > 0 === (state === 'detached');
    return (await first.isVisible()) === (state === 'hidden');
  }
  if (count === 0) return !/^(queryCount|isVisible|isHidden)$/.test(method);
  if (count > 1 || params.force) return false;
  // `evaluate` would wait out the time limit for an element that has just gone.
  const is = (css: string) => first.evaluateAll(([element], wanted) => !!element?.matches(wanted), css);
  // These act on the control of a label, whatever the state of the label itself.
  if (!POINTER.test(method) && (await is('label, label *'))) return false;
  if (NEEDS_VISIBLE.test(method) && !(await first.isVisible())) return true;
  if (NEEDS_ENABLED.test(method) && (await is(':disabled'))) return true;
  return POINTER.test(method) && !params.position && (await first.evaluateAll(liesUnder)) && 'covered';
}

/** An action that has reached the page may have hidden or covered its own element, and then only looks stuck. */
async function isUnderWay({ owner }: Call, began: number): Promise<boolean> {
  const frames = (owner as unknown as Frame).page().frames();
  const inputs = await Promise.all(frames.map((frame) => askClock(frame, 'lastInput')));
  return inputs.some((at) => at > began);
}

/**
 * Where the call cannot go through on the page as it is now, gives a way to get the time-out with which it would
 * end. That comes from Playwright itself, as the answer to a copy with a short limit.
 */
export async function blocked(call: Call, began: number): Promise<(() => Promise<Answer | undefined>) | undefined> {
  const attempt = async (limitMs: number) => {
    const answer = await unobserved(() => call.copy(limitMs));
    return timedOut(answer) ? answer : undefined;
  };
  if (call.method !== 'expect') {
    const cause = await unobserved(() => isActionBlocked(call));
    if (!cause || (await isUnderWay(call, began))) return undefined;
    return async () =>
      cause === 'covered' && !(await unobserved(() => failsTrial(call))) ? undefined : attempt(LAST_TRY_MS);
  }
  // An assertion looks once, however short its limit.
  const answer = await attempt(1);
  return answer && (async () => answer);
}
