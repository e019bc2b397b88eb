import { isUtf8 } from 'node:buffer';
import type { Exchange, Header, Recording } from '../model/recording.js';
import { Exchanges } from './exchanges.js';
import { HarEntries } from './har-entries.js';

export const HAR_HEAD = { version: '1.2', creator: { name: 'verify-fix', version: '1' } };

/** Reads a HAR file that we wrote. `what` begins each message. */
export function parseHar(content: Buffer, what = 'The HAR file'): Recording {
  const exchanges = new Exchanges(what);
  const entries = new HarEntries(what, (entry, number) => exchanges.add(entry, number));
  entries.write(content);
  entries.end();
  return exchanges.recording();
}

const fields = (pairs: Iterable<Header>) => [...pairs].map(([name, value]) => ({ name, value }));
const headerOf = (headers: Header[], wanted: string) => headers.find(([name]) => name === wanted)?.[1] ?? '';

/** HAR has no `encoding` for a request's body, and lets a custom field begin with an underscore. */
function bodyFields(body: Buffer, encodingField: string): object {
  const isText = isUtf8(body) && !body.includes(0) && body[0] !== 0x1f;
  return isText ? { text: body.toString() } : { text: body.toString('base64'), [encodingField]: 'base64' };
}

export function toHarEntry(exchange: Exchange): object {
  const { method, url, requestHeaders, requestBody, status, responseHeaders, responseBody, error } = exchange;
  const common = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1 };
  const postData = { mimeType: headerOf(requestHeaders, 'content-type'), ...bodyFields(requestBody, '_encoding') };
  return {
    startedDateTime: new Date(exchange.startMs).toISOString(),
    time: exchange.durationMs,
    request: {
      method,
      url,
      ...common,
      headers: fields(requestHeaders),
      queryString: fields(new URLSearchParams(/\?.*/s.exec(url)?.[0])),
      bodySize: requestBody.length,
      ...(requestBody.length > 0 ? { postData } : {}),
    },
    response: {
      status,
      statusText: '',
      ...common,
      headers: fields(responseHeaders),
      redirectURL: headerOf(responseHeaders, 'location'),
      bodySize: responseBody?.length ?? -1,
      content: {
        size: responseBody?.length ?? 0,
        mimeType: headerOf(responseHeaders, 'content-type'),
        ...(responseBody ? bodyFields(responseBody, 'encoding') : {}),
      },
      ...(error === undefined ? {} : { _error: error }),
    },
    cache: {},
    timings: { send: 0, wait: exchange.durationMs, receive: 0 },
  };
}

/** HAR 1.2, with the recording's first request at the start of 1970. */
export const toHar = (recording: Recording): object => ({ log: { ...HAR_HEAD, entries: recording.map(toHarEntry) } });
