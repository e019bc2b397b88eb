// The named values of a request, wherever it carries them.
import type { Json } from '../model/common.js';
import type { JsonPath } from '../model/fault.js';
import { isObject, lastKey, leavesOf, valueAt, withValue } from '../model/json.js';
import type { Exchange } from '../model/recording.js';
import { memo } from '../support/memo.js';
import { fieldsSent, withFieldSent } from './calls.js';
import { headerOf, parseJson } from './route.js';

export interface Sent {
  place: 'field' | 'header' | 'cookie';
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

/** Gives a request with an old value again, in the place of `now`, which is empty where it was left out. */
export const withOldValue =
  ({ place, name, value, path = [], json = null }: Sent, now: string) =>
  (request: Exchange): Exchange => {
    const withHeader = (header: string, text: string): Exchange => ({
      ...request,
      requestHeaders: [...request.requestHeaders.filter(([each]) => each !== header), [header, text]],
    });
    if (place === 'header') return withHeader(name, value);
    if (place === 'cookie') {
      const cookies = [...cookiesOf(request).filter(([each]) => each !== name), [name, value]];
      return withHeader('cookie', cookies.map((pair) => pair.join('=')).join('; '));
    }
    if (now) return withFieldSent(name, now, value)(request);
    const body = parseJson(request.requestBody);
    const parent = valueAt(body, path.slice(0, -1));
    if (body === undefined || !isObject(parent)) return request;
    const whole = withValue(body, path.slice(0, -1), { ...parent, [name]: json });
    return { ...request, requestBody: Buffer.from(JSON.stringify(whole)) };
  };
