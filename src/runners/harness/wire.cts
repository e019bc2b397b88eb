import type { Frame } from '@playwright/test';
import type { Step } from '../../model/run.js';
import { sight } from './pages.cjs';
import { callStack, current, isOurCall, noteActivity, projectFrames, tell } from './state.cjs';

/** The client's end of one of Playwright's protocol objects. */
interface Owner {
  _type: string;
  request?(): { method(): string; url(): string };
}
type Params = Record<string, unknown>;
type Send = (this: unknown, owner: Owner, method: string, params: Params, ...rest: unknown[]) => Promise<unknown>;
type Frames = { file: string; line: number }[];

const MAX_STEPS = 3000;
const WATCHED = /^(Frame|Page|ElementHandle|JSHandle|BrowserContext|Route|WebSocketRoute|APIRequestContext)$/;
const ROUTINE =
  /^(expect|expectScreenshot|updateSubscription|close|dispose|.*[wW]ait(ForEvent)?Info.*|fetchResponseBody|fetchLog|dispose\w+|setDefault\w+|newPage|requests|consoleMessages|pageErrors|(aria)?[sS]napshot\w*)$/;
const READS =
  /^(innerText|textContent|innerHTML|inputValue|getAttribute|is[A-Z]\w+|queryCount|evalOnSelector(All)?|waitForSelector)$/;

const names = (pairs: unknown): string[] =>
  Array.isArray(pairs) ? pairs.map((pair) => String(pair.name).toLowerCase()) : [];

function detailOf(owner: Owner, method: string, params: Params): string | undefined {
  const request = owner._type === 'Route' ? owner.request?.() : undefined;
  if (request) {
    const rewritten = method === 'continue' && (params.url || params.method || params.postData) ? ' rewritten' : '';
    return `${request.method()} ${request.url()}${rewritten}`;
  }
  if (method === 'fetch') return `${params.method ?? 'GET'} ${params.url}`;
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

async function record(owner: Owner, method: string, params: Params, rest: unknown[], send: () => Promise<unknown>) {
  // Versions of Playwright pass the caller's frames and the time limit in different places.
  const options = (rest[0] ?? {}) as { frames?: Frames; timeout?: number };
  const stack = projectFrames(options.frames ?? (rest.find(Array.isArray) as Frames | undefined) ?? []);
  const { seen, settings } = current;
  if ((stack.length === 0 && !owner._type.endsWith('Route')) || seen.steps.length >= MAX_STEPS) return send();
  const selector = typeof params.selector === 'string' ? params.selector : undefined;
  const step: Step = {
    call: `${owner._type}.${method}`,
    selector,
    detail: detailOf(owner, method, params),
    forced: params.force === true || undefined,
    timeoutMs: options.timeout ?? (params.timeout as number | undefined),
    stack,
    at: Date.now(),
  };
  const index = seen.steps.push(step) - 1;
  const look = async () => {
    if (settings?.observe && selector && owner._type === 'Frame')
      step.sighting = await sight((owner as unknown as Frame).locator(selector));
  };
  try {
    if (/^(click|check|selectOption)$/.test(method)) await look();
    const result = await send();
    step.at = Date.now();
    if (READS.test(method)) await look();
    return result;
  } catch (error) {
    Object.assign(step, { failed: true, at: Date.now() });
    seen.errors.push({ message: String((error as Error).message), step: index });
    throw error;
  } finally {
    noteActivity();
  }
}

/** Every call that a check makes to Playwright passes through this one method, in every version. */
export function watchWire(connection: object): void {
  const prototype = Object.getPrototypeOf(connection) as { sendMessageToServer: Send };
  const real = prototype.sendMessageToServer;
  prototype.sendMessageToServer = function (owner, method, given, ...rest) {
    const opens = /^(newContext|newContextForReuse|newRequest)$/.test(method);
    const params = opens ? throughProxy(given) : method === 'fetch' ? { ...given, ignoreHTTPSErrors: true } : given;
    const send = () => real.call(this, owner, method, params, ...rest);
    if (isOurCall()) return send();
    noteActivity();
    if (method === 'fetch' && given.ignoreHTTPSErrors) throughProxy({ ignoreHTTPSErrors: true });
    return WATCHED.test(owner._type) && !ROUTINE.test(method)
      ? record(owner, method, params ?? {}, rest, send)
      : send();
  };
}
