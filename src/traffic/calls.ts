import type { Json } from '../model/common.js';
import { lastKey, leavesOf, pathShape, withValue } from '../model/json.js';
import { ABANDONED, type Exchange, type Recording } from '../model/recording.js';
import type { Run } from '../model/run.js';
import { holdsPositions, jsonIn } from './answer-json.js';
import { headerOf, isFromPage, isNoise, isStream, isWrite, parseJson, type Request, routesIn } from './route.js';

/** An exchange that matters to a check, with what is asked of it again and again. */
export interface Call extends Exchange {
  route: string;
  json: Json | undefined;
  /** Made by the check's own code, not by a page. */
  direct: boolean;
  write: boolean;
}

const cache = new WeakMap<Recording, Call[]>();

function dataIn(exchange: Exchange): Json | undefined {
  const json = isStream(exchange) ? undefined : jsonIn(exchange.responseHeaders, exchange.responseBody);
  return isFromPage(exchange) && holdsPositions(json) ? undefined : json;
}

export function callsOf(recording: Recording, home: string): Call[] {
  const calls =
    cache.get(recording) ??
    recording
      .filter((exchange) => !isNoise(exchange) && exchange.status !== 101)
      .map((exchange) => ({
        ...exchange,
        route: routesIn(recording)(exchange, home),
        json: dataIn(exchange),
        direct: !isFromPage(exchange),
        write: isWrite(exchange),
      }));
  cache.set(recording, calls);
  return calls;
}

/** The calls that a run had begun by some moment. */
export const callsBefore = (run: Run, at: number, home: string): Call[] =>
  callsOf(run.recording, home).filter((call) => run.startedAt + call.startMs <= at);

/** The places at which some answers hold a value, whatever the item of a list. */
export const fieldShapesIn = (calls: Call[]): Set<string> =>
  new Set(calls.flatMap(({ json }) => leavesOf(json).map(({ path }) => pathShape(path))));

/** OAuth and many forms refuse by a redirect that names the `error`. Two of OAuth's names are for the server's own. */
const redirectsToError = ({ status, responseHeaders }: Exchange) =>
  status >= 300 &&
  status < 400 &&
  /[?&#]error(=(?!server_error|temporarily_unavailable)|&|$)/.test(headerOf(responseHeaders, 'location') ?? '');

/** True where the app finds fault with a request. */
export const isTurnedDown = (call: Exchange): boolean =>
  (call.status >= 400 && call.status < 500) || redirectsToError(call);

export const isHealthy = (call: Exchange): boolean => call.status >= 200 && call.status < 400 && !isTurnedDown(call);

export const isAnsweredAs =
  (one: Exchange) =>
  (other: Exchange): boolean =>
    one.status === other.status && isHealthy(one) === isHealthy(other);

export const isServerError = ({ status, error }: Exchange): boolean =>
  status >= 500 || (status === 0 && error !== ABANDONED);

/** True where the app turns down a request of the check's own. */
export const isRefusal = (call: Call): boolean => call.direct && isTurnedDown(call);

/** True for a document that the browser loaded. */
export const isPage = ({ direct, responseHeaders }: Call): boolean =>
  !direct && /html/.test(headerOf(responseHeaders, 'content-type') ?? '');

/** Marks an exchange that the check answered itself, in a recording and in a bundle. */
export const MOCKED = 'x-verify-fix-mock';

export const isMock = (call: Exchange): boolean => headerOf(call.responseHeaders, MOCKED) !== undefined;

/** The named values that a request carries in its query and body. */
export function fieldsSent(exchange: Request): [name: string, value: string][] {
  const type = headerOf(exchange.requestHeaders, 'content-type') ?? '';
  const body = exchange.requestBody.toString('utf8', 0, 200_000);
  const json = leavesOf(parseJson(exchange.requestBody));
  const parts = /multipart/.test(type) ? [...body.matchAll(/; name="([^"]+)"\r\n\r\n([^\r]*)/g)] : [];
  return [
    ...new URL(exchange.url).searchParams,
    ...(/urlencoded/.test(type) && json.length === 0 ? new URLSearchParams(body) : []),
    ...parts.map(([, name = '', value = '']): [string, string] => [name, value]),
    ...json.map(({ path, value }): [string, string] => [
      String(path.findLast((key) => typeof key === 'string') ?? ''),
      String(value),
    ]),
  ];
}

/** Gives a request with another value in one named field of its query, its JSON or its form. */
export const withFieldSent =
  (name: string, from: string, to: string) =>
  (request: Exchange): Exchange => {
    const inForm = (text: string) =>
      String(
        new URLSearchParams(
          [...new URLSearchParams(text)].map(([key, value]) => [key, key === name && value === from ? to : value]),
        ),
      );
    const url = new URL(request.url);
    url.search = inForm(url.search);
    const json = parseJson(request.requestBody);
    const edited = leavesOf(json)
      .filter(({ path, value }) => lastKey(path) === name && String(value) === from)
      .reduce(
        (root, { path, value }) => withValue(root ?? null, path, typeof value === 'number' ? Number(to) : to),
        json,
      );
    const isForm = /urlencoded/.test(headerOf(request.requestHeaders, 'content-type') ?? '');
    const body = edited === undefined ? isForm && inForm(String(request.requestBody)) : JSON.stringify(edited);
    return { ...request, url: url.href, requestBody: body ? Buffer.from(body) : request.requestBody };
  };
