// The named values of a request, wherever it carries them.
import type { Json } from '../model/common.js';
import type { JsonPath } from '../model/fault.js';
import type { SealedStep } from '../model/incident.js';
import { isObject, lastKey, leavesOf, valueAt, withValue } from '../model/json.js';
import type { Exchange, Header } from '../model/recording.js';
import { typedIn } from '../model/steps.js';
import { memo } from '../support/memo.js';
import { fieldsSent, withFieldSent } from './calls.js';
import { headerOf, isId, parseJson } from './route.js';

export interface Sent {
  place: 'field' | 'header' | 'cookie' | 'path';
  name: string;
  value: string;
  /** For a field of a JSON body, where it stands and what it is there. */
  path?: JsonPath;
  json?: Json;
}

const cookiesOf = ({ requestHeaders }: Exchange): [string, string][] =>
  [...(headerOf(requestHeaders, 'cookie') ?? '').matchAll(/([^=;\s]+)=([^;]*)/g)].map(([, name = '', value = '']) => [
    name,
    value,
  ]);

const cookieHeader = (cookies: string[][]) => cookies.map((pair) => pair.join('=')).join('; ');

export const valuesSent = memo((request: Exchange): Sent[] => {
  const leaves = new Map(
    leavesOf(parseJson(request.requestBody)).map((leaf) => [`${lastKey(leaf.path)}=${leaf.value}`, leaf]),
  );
  const field = ([name, value]: [string, string]): Sent => {
    const leaf = leaves.get(`${name}=${value}`);
    return { place: 'field', name, value, path: leaf?.path, json: leaf?.value };
  };
  return [
    ...fieldsSent(request).map(field),
    ...request.requestHeaders.flatMap(([name, value]): Sent[] =>
      name === 'cookie' ? [] : [{ place: 'header', name, value }],
    ),
    ...cookiesOf(request).map(([name, value]): Sent => ({ place: 'cookie', name, value })),
  ];
});

/** The ids in a request's path. A date there is a version or a day, and names no record. */
export const idsSent = ({ url }: Exchange): Sent[] =>
  new URL(url).pathname
    .split('/')
    .filter((segment) => isId(segment) && !/^\d{4}-\d\d/.test(segment))
    .map((value, i) => ({ place: 'path', name: `id ${i + 1}`, value }));

/** Gives a request with an old value again, in the place of `now`, which is empty where it was left out. */
export const withOldValue =
  ({ place, name, value, path = [], json = null }: Sent, now: string) =>
  (request: Exchange): Exchange => {
    const withHeader = (header: string, text: string): Exchange => ({
      ...request,
      requestHeaders: [...request.requestHeaders.filter(([each]) => each !== header), [header, text]],
    });
    if (place === 'path') {
      const url = new URL(request.url);
      url.pathname = url.pathname
        .split('/')
        .map((segment) => (segment === now ? value : segment))
        .join('/');
      return { ...request, url: url.href };
    }
    if (place === 'header') return withHeader(name, value);
    if (place === 'cookie') {
      const cookies = [...cookiesOf(request).filter(([each]) => each !== name), [name, value]];
      return withHeader('cookie', cookieHeader(cookies));
    }
    if (now || fieldsSent(request).some((field) => field[0] === name && field[1] === ''))
      return withFieldSent(name, now, value)(request);
    const body = parseJson(request.requestBody);
    const parent = valueAt(body, path.slice(0, -1));
    if (body === undefined || !isObject(parent)) return request;
    const whole = withValue(body, path.slice(0, -1), { ...parent, [name]: json });
    return { ...request, requestBody: Buffer.from(JSON.stringify(whole)) };
  };

/** True for a header that says how a request travels, and not who asks or for what. */
export const describesTransfer = ({ place, name }: Pick<Sent, 'place' | 'name'>): boolean =>
  place === 'header' && /^(host|origin|referer|user-agent|connection|(accept|content|sec|transfer)(-.*)?)$/.test(name);

export const chosenIn = (requests: Exchange[]): Sent[] =>
  requests.flatMap(valuesSent).filter((each) => !describesTransfer(each));

/** The same for two requests that ask the very same. */
export const requestKey = memo((request: Exchange): string =>
  JSON.stringify([request.method, request.url, String(request.requestBody), chosenIn([request])]),
);

/** Gives a request without some of its values: in its query, headers and cookies, and in its JSON or form. */
export const without =
  (isLeftOut: (sent: Sent) => boolean) =>
  (request: Exchange): Exchange => {
    const gone = valuesSent(request).filter(isLeftOut);
    const keeps = (place: Sent['place']) => (pair: [string, string]) =>
      !gone.some((each) => each.place === place && each.name === pair[0] && each.value === pair[1]);
    const inForm = (text: string) => String(new URLSearchParams([...new URLSearchParams(text)].filter(keeps('field'))));
    const url = new URL(request.url);
    url.search = inForm(url.search);
    const cookies = cookiesOf(request).filter(keeps('cookie'));
    const requestHeaders = request.requestHeaders.filter(keeps('header')).flatMap(([name, value]): Header[] => {
      if (name !== 'cookie') return [[name, value]];
      return cookies.length > 0 ? [[name, cookieHeader(cookies)]] : [];
    });
    const names = new Set(gone.flatMap(({ place, name }) => (place === 'field' ? name : [])));
    const json = parseJson(request.requestBody);
    const isForm = /urlencoded/.test(headerOf(request.requestHeaders, 'content-type') ?? '');
    const edited =
      json === undefined
        ? isForm && inForm(String(request.requestBody))
        : JSON.stringify(json, (name, value) => (names.has(name) ? undefined : value));
    const requestBody = names.size > 0 && edited !== false ? Buffer.from(edited) : request.requestBody;
    return { ...request, url: url.href, requestHeaders, requestBody };
  };

/** All that a run types or sends in a field. */
export const typedOrSent = (steps: SealedStep[], calls: Exchange[]): string[] => [
  ...typedIn(steps),
  ...calls.flatMap(fieldsSent).map(([, value]) => value),
];
