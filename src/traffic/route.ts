import { unescape as decoded } from 'node:querystring';
import type { Json } from '../model/common.js';
import { isObject, lastKey, leavesOf } from '../model/json.js';
import type { Exchange, Header, Recording } from '../model/recording.js';
import { decodeText } from '../support/input.js';
import { memo } from '../support/memo.js';
import { type Operation, operationIn } from './graphql.js';

export type Request = Pick<Exchange, 'method' | 'url' | 'requestHeaders' | 'requestBody'>;

export const headerOf = (headers: readonly Header[], name: string): string | undefined =>
  headers.find(([key]) => key === name)?.[1];

/** An address without its origin, as it was written. `URL` would normalise it, and refuse a part of one. */
export const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*/, '');

export const segmentsIn = (url: string): string[] =>
  new URL(url).pathname.split('/').map((segment) => decoded(segment));

export function parseJson(body: Buffer | null): Json | undefined {
  const text = body && decodeText(body);
  if (!text || !/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isId(segment: string): boolean {
  if (/^v\d+(\.\d+)*$/.test(segment)) return false;
  return (
    /^\d+$/.test(segment) ||
    // A bundle has this in the place of a token.
    /__VF_SECRET_\d/.test(segment) ||
    /\d.*\d/.test(segment) ||
    /(^|[-_])[0-9a-f]{8,}(?![a-z\d])/i.test(segment) ||
    (segment.length >= 8 && /[a-z]\d+[a-z]/i.test(segment)) ||
    (segment.length >= 16 && (/\d/.test(segment) || /[A-Z].*[A-Z]{2}/.test(segment)))
  );
}

export function graphqlOperation({ url, requestBody }: Request): Operation | undefined {
  const parsed = parseJson(requestBody);
  const body = (Array.isArray(parsed) ? parsed[0] : parsed) ?? Object.fromEntries(new URL(url).searchParams);
  return isObject(body) ? operationIn(body) : undefined;
}

/** What stays the same when a request is made again: `GET /api/orders/:id`. Other origins keep their host. */
export function routeOf(request: Request, home: string | null): string {
  const url = new URL(request.url);
  const path = url.pathname
    .split('/')
    .map((segment) => (isId(segment) ? ':id' : segment))
    .join('/');
  const operation = graphqlOperation(request);
  const host = home === null || url.origin === home ? '' : url.host;
  return `${request.method} ${host}${path}${operation ? `#${operation.name}` : ''}`;
}

const SHORT_ID = /^([\da-f]{4,7}|[a-z]+[_-]?\d)$/i;

/** The routes within one recording. A short word, hexadecimal or with a counter, looks like an id only by chance, unless a write issued it. */
export const routesIn = memo((recording: Recording) => {
  const answers = recording.flatMap((each) => (isWrite(each) ? leavesOf(parseJson(each.responseBody)) : []));
  const issued = new Set(
    answers
      .filter(({ path, value }) => /id$/i.test(lastKey(path)) && SHORT_ID.test(String(value)))
      .map(({ value }) => value),
  );
  return (request: Request, home: string | null): string =>
    routeOf(request, home).replace(/(?<=\/)\w+(?=[/#]|$)/g, (part) => (issued.has(part) ? ':id' : part));
});

export function isWrite(request: Request): boolean {
  if (['GET', 'HEAD', 'OPTIONS'].includes(request.method)) return false;
  return graphqlOperation(request)?.writes ?? true;
}

const ASSET = /\.(m?js|css|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|ttf|otf|eot|mp4|webm|wasm|webmanifest)$/i;
const ASSET_TYPE = /^(image|font|video|audio)\/|javascript|text\/css/;
const TRACKER_HOST =
  /(^|\.)(google-analytics|googletagmanager|doubleclick|segment|mixpanel|amplitude|hotjar|sentry|datadoghq|nr-data|posthog|intercom|plausible|clarity|facebook|fullstory)\./;
/** What a framework's development server and its host ask for themselves. */
const TOOLING = /^\/(__nextjs[\w-]*|_vercel)(\/|$)/;

/** True for a request that a page made, and false for one that the check's own code made. */
export function isFromPage({ requestHeaders }: Request): boolean {
  const has = (name: string) => !!headerOf(requestHeaders, name);
  // A preflight names no language, and nor does a shared worker.
  const isWorkers = /\.m?js(\?|$)/.test(headerOf(requestHeaders, 'referer') ?? '');
  const isPreflight = has('access-control-request-method') && has('referer');
  const isChrome = /Chrome\//.test(headerOf(requestHeaders, 'user-agent') ?? '');
  return isChrome && (has('accept-language') || isPreflight || isWorkers);
}

export const opensPage = (request: Request): boolean =>
  isFromPage(request) && !!headerOf(request.requestHeaders, 'upgrade-insecure-requests');

/** A development server's modules have any ending, and an answer that says "not modified" has no type. */
export const isAsset = ({ url, requestHeaders, responseHeaders = [] }: Request & Partial<Exchange>): boolean =>
  /^(script|style|font)$/.test(headerOf(requestHeaders, 'sec-fetch-dest') ?? '') ||
  ASSET.test(new URL(url).pathname) ||
  ASSET_TYPE.test(headerOf(responseHeaders, 'content-type') ?? '');

/** Assets, prefetches and analytics, which earn no faults and set no pace. */
export function isNoise(exchange: Request & Partial<Exchange>): boolean {
  const { hostname, pathname } = new URL(exchange.url);
  if (TRACKER_HOST.test(hostname)) return true;
  if (!isFromPage(exchange)) return false;
  return (
    exchange.method === 'OPTIONS' ||
    isAsset(exchange) ||
    TOOLING.test(pathname) ||
    // A beacon, whose answer the page cannot read.
    (exchange.method === 'POST' && headerOf(exchange.requestHeaders, 'sec-fetch-mode') === 'no-cors') ||
    exchange.requestHeaders.some(
      ([name, value]) => /prefetch/.test(name) || (/purpose$/.test(name) && /prefetch/.test(value)),
    )
  );
}

/** Events of a stated length are over, and are an answer like any other. */
export const isStream = ({ status, requestHeaders, responseHeaders }: Exchange): boolean =>
  status === 101 ||
  (/event-stream/.test(`${headerOf(responseHeaders, 'content-type')}${headerOf(requestHeaders, 'accept')}`) &&
    !headerOf(responseHeaders, 'content-length'));

/**
 * A random name does not always look like an id. This gives the one known route from which an unknown one differs only
 * where either has an id, or else the route itself.
 */
export function asKnown(route: string, known: ReadonlySet<string>): string {
  if (known.has(route)) return route;
  const parts = route.split('/');
  const fitting = [...known].filter((each) => {
    const others = each.split('/');
    return (
      others.length === parts.length &&
      others.every((part, i) => part === parts[i] || (!!part && !!parts[i] && [part, parts[i]].includes(':id')))
    );
  });
  return fitting.length === 1 ? (fitting[0] ?? route) : route;
}
