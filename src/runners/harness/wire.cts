import { isDeepStrictEqual } from 'node:util';
import type { Frame, Page } from '@playwright/test';
import type { Step } from '../../model/run.js';
import { noteGiven } from './given.cjs';
import { mocked } from './mocks.cjs';
import { elementNamed } from './named.cjs';
import { beginFaultAt, carryFaultInto, chosenIn, sight, sightOnArrival } from './pages.cjs';
import { callStack, current, isOurCall, noteActivity, projectFrames, steady, tell, testTitle } from './state.cjs';
import { tabOf } from './tabs.cjs';
import { traitsOf } from './traits.cjs';

/** The client's end of one of Playwright's protocol objects. */
interface Owner {
  _type: string;
  request?(): { method(): string; url(): string };
}
type Params = Record<string, unknown>;
type Send = (this: unknown, owner: Owner, method: string, params: Params, ...rest: unknown[]) => Promise<unknown>;
type Frames = { file: string; line: number }[];

const MAX_STEPS = 50_000;
/** A tolerant run waits no longer than this, once something has failed. One that is led on does so only after a step. */
const HASTE_MS = 150;
const GESTURES = /^(click|dblclick|tap|check|uncheck|selectOption|setInputFiles|fill|type|press|hover|focus)$/;
const WATCHED = /^(Frame|Page|ElementHandle|JSHandle|BrowserContext|Dialog|Route|WebSocketRoute|APIRequestContext)$/;
const ROUTINE =
  /^(expect|expectScreenshot|updateSubscription|close|dispose|.*[wW]ait(ForEvent)?Info.*|fetchResponseBody|fetchLog|dispose\w+|setDefault\w+|newPage|requests|consoleMessages|pageErrors|(aria)?[sS]napshot\w*)$/;
const READS =
  /^(innerText|textContent|innerHTML|inputValue|getAttribute|is[A-Z]\w+|queryCount|querySelector(All)?|evalOnSelector(All)?|waitForSelector)$/;

const underWay = new Set<Step>();

const names = (pairs: unknown): string[] =>
  Array.isArray(pairs) ? pairs.map((pair) => String(pair.name).toLowerCase()) : [];

function detailOf(owner: Owner, method: string, params: Params): string | undefined {
  const request = owner._type === 'Route' ? owner.request?.() : undefined;
  if (request) {
    const rewritten = method === 'continue' && (params.url || params.method || params.postData) ? ' rewritten' : '';
    return `${request.method()} ${request.url()}${rewritten}`;
  }
  if (method === 'fetch') return `${params.method ?? 'GET'} ${params.url}`;
  if (method === 'setOffline') return String(params.offline);
  if (method === 'selectOption') return JSON.stringify(params.options);
  const listed = names(params.cookies ?? params.headers);
  const text =
    listed.length > 0
      ? listed.join(' ')
      : (params.url ??
        params.value ??
        params.text ??
        params.key ??
        params.expression ??
        params.source ??
        params.type ??
        params.name ??
        params.state);
  return typeof text === 'string' ? text.slice(0, 2000) : undefined;
}

/** A clock is moved by milliseconds, or by a text such as `01:30`. */
function movedBy({ ticksNumber, ticksString }: Params): number | undefined {
  if (typeof ticksString !== 'string') return ticksNumber as number | undefined;
  return ticksString.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000;
}

/** Sends a new context's traffic to the proxy, and notes the options that change what it asks or accepts. */
function throughProxy(params: Params): Params {
  const state = params.storageState as { cookies?: unknown; origins?: { localStorage?: unknown }[] } | undefined;
  const note = (call: string, details: string[]) => {
    if (details.length > 0)
      current.seen.steps.push({ call, detail: details.sort().join(' '), stack: callStack(), at: Date.now() });
  };
  note(
    'Context.lenient',
    ['ignoreHTTPSErrors', 'bypassCSP'].filter((option) => params[option]),
  );
  note('Context.seed', [
    ...names(params.extraHTTPHeaders),
    ...names(state?.cookies),
    ...(state?.origins ?? []).flatMap((origin) => names(origin.localStorage)),
  ]);
  if (params.ignoreHTTPSErrors) tell({ vf: 'insecure' });
  // The only certificate that a context meets is the proxy's, and the proxy verifies the server's.
  return { ...params, ignoreHTTPSErrors: true, proxy: { server: `http://127.0.0.1:${current.settings?.port}` } };
}

const frameOf = (owner: Owner): Frame | undefined =>
  owner._type === 'Frame' ? (owner as unknown as Frame) : (owner as Partial<Page>).mainFrame?.();

async function record(owner: Owner, method: string, params: Params, rest: unknown[], send: () => Promise<unknown>) {
  // Versions of Playwright pass the caller's frames and the time limit in different places.
  const options = (rest[0] ?? {}) as { frames?: Frames; timeout?: number };
  const frames = projectFrames(options.frames ?? (rest.find(Array.isArray) as Frames | undefined) ?? []);
  const { seen, settings } = current;
  // `locator.evaluate` and its like wait for the element and then work on it, and only the wait comes with frames.
  const wait = seen.steps.at(-1);
  const goesOn =
    owner._type === 'ElementHandle' && wait?.call === 'Frame.waitForSelector' && wait.detail === 'attached';
  const stack = frames.length === 0 && goesOn ? wait.stack : frames;
  if (seen.steps.length >= MAX_STEPS) seen.capped = `more than ${MAX_STEPS} steps`;
  if ((stack.length === 0 && !owner._type.endsWith('Route')) || seen.capped) return send();
  const call = `${owner._type}.${method}`;
  if (settings?.without?.some((each) => each.call === call && isDeepStrictEqual(each.stack, stack))) {
    // Playwright counts on getting an answer to a request and a handle for a script, so empty ones take their place.
    if (method === 'fetch') return { response: { url: params.url, status: 200, statusText: 'OK', headers: [] } };
    if (method !== 'addInitScript') return {};
    params.source = '';
    return send();
  }
  const selector = typeof params.selector === 'string' ? params.selector : undefined;
  const step: Step = {
    call,
    selector,
    detail: detailOf(owner, method, params),
    movedMs: movedBy(params),
    pausedMs: method === 'waitForTimeout' ? Number(params.waitTimeout ?? params.timeout) : undefined,
    traits: GESTURES.test(method) ? traitsOf(params) : undefined,
    forced: params.force === true || undefined,
    timeoutMs: options.timeout ?? (params.timeout as number | undefined),
    stack,
    test: testTitle(),
    tab: /^(Frame|Page)$/.test(owner._type) ? tabOf(owner) : undefined,
    began: Date.now(),
    at: Date.now(),
  };
  const twins = [...underWay].filter((each) => method === 'fetch' && each.call === call && each.detail === step.detail);
  for (const each of twins.length > 0 ? [step, ...twins] : []) each.together = true;
  underWay.add(step);
  const index = seen.steps.push(step) - 1;
  const dragged = method === 'dragAndDrop' ? String(params.source) : undefined;
  const aim = settings?.observe && owner._type === 'Frame' && (selector ?? dragged);
  const locator = aim ? (owner as unknown as Frame).locator(aim) : undefined;
  try {
    if (locator && (dragged || GESTURES.test(method))) {
      step.sighting = await sight(locator);
      if (!step.sighting?.elements.length) {
        void sightOnArrival(locator, () => underWay.has(step)).then((late) => {
          if (late?.elements.length) step.sighting = late;
        });
      }
    }
    noteGiven(method, params);
    if (settings?.pageScript) await beginFaultAt(step, frameOf(owner));
    const result = await send();
    step.at = Date.now();
    if (locator && method === 'selectOption') step.chosen = await chosenIn(locator);
    if (locator && READS.test(method)) step.sighting = await sight(locator);
    const named = settings?.observe && owner._type === 'Frame' && elementNamed(method, step.detail);
    if (named) step.sighting = await sight((owner as unknown as Frame).locator(named));
    return result;
  } catch (error) {
    Object.assign(step, { failed: true, at: Date.now() });
    seen.errors.push({ message: String((error as Error).message), step: index });
    if (settings?.tolerant) return {};
    throw error;
  } finally {
    underWay.delete(step);
    noteActivity();
  }
}

/** The text of an aria snapshot is here even where the check keeps it in a file. */
function noteTemplate({ expression, expectedValue }: Params): void {
  const text = (expectedValue as { value?: { s?: unknown } } | undefined)?.value?.s;
  const assertion = current.seen.assertions.findLast(({ matcher }) => matcher === 'toMatchAriaSnapshot');
  if (expression === 'to.match.aria' && assertion && typeof text === 'string' && typeof assertion.args[0] !== 'string')
    assertion.template = text;
}

const inHaste = <T,>(options: T): T =>
  current.settings?.tolerant &&
  current.seen.errors.some(({ step }) => step !== undefined || !current.settings?.reaimed) &&
  typeof options === 'object' &&
  options &&
  'timeout' in options
    ? { ...options, timeout: HASTE_MS }
    : options;

function withFaultyResult(given: Params): Params {
  const name = current.settings?.resultHook;
  if (!name || !given.isFunction || isOurCall()) return given;
  const hook = `(window[Symbol.for('${name}')] ?? ((same) => same))`;
  return { ...given, expression: `async (...all) => ${hook}(await (${given.expression})(...all))` };
}

function paramsFor(owner: Owner, method: string, given: Params): Params {
  if (/^(newContext|newContextForReuse|newRequest)$/.test(method)) return throughProxy(given);
  if (method === 'fetch') return { ...given, ignoreHTTPSErrors: true };
  const { selector, from, to } = current.settings?.retyped ?? {};
  const typed = { fill: 'value', type: 'text', keyboardType: 'text', goto: 'url' }[method];
  if (typed && steady(String(given.selector ?? '')) === steady(selector) && given[typed] === to)
    return { ...given, [typed]: from };
  const request = method === 'fulfill' ? owner.request?.() : undefined;
  return request ? mocked(request, given) : inHaste(given);
}

function reaimed(method: string, given: Params): Params {
  // A tolerant run goes past an assertion whose element has moved.
  const selector = method === 'expect' && current.settings?.tolerant ? undefined : given?.selector;
  if (typeof selector !== 'string') return given;
  const aim = current.settings?.reaimed?.find((each) => steady(each.selector) === steady(selector));
  return aim ? { ...given, selector: selector.replace(aim.from, () => aim.to) } : given;
}

/** Every call that a check makes to Playwright passes through this one method, in every version. */
export function watchWire(connection: object): void {
  const prototype = Object.getPrototypeOf(connection) as { sendMessageToServer: Send };
  const real = prototype.sendMessageToServer;
  prototype.sendMessageToServer = function (owner, method, given, ...rest) {
    const params = paramsFor(owner, method, reaimed(method, given));
    const sent = method === 'evaluateExpression' ? withFaultyResult(params) : params;
    const send = () => real.call(this, owner, method, sent, ...rest.map(inHaste));
    if (isOurCall()) return send();
    noteActivity();
    if (method === 'expect') noteTemplate(given);
    if (method === 'fetch' && given.ignoreHTTPSErrors) throughProxy({ ignoreHTTPSErrors: true });
    const go = () =>
      WATCHED.test(owner._type) && !ROUTINE.test(method) ? record(owner, method, params ?? {}, rest, send) : send();
    const selector = owner._type === 'Frame' && current.settings?.pageScript ? String(given?.selector) : '';
    const frame = /^.*internal:control=enter-frame/.exec(selector)?.[0];
    return frame ? carryFaultInto((owner as unknown as Frame).locator(`${frame} >> body *`)).then(go) : go();
  };
}
