import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import type { Progress } from '../../model/common.js';
import { InputError, messageOf, Unevaluable } from '../../support/errors.js';
import { type Account, isLoopback } from './account.js';

const ATTEMPTS = 7;
const PAGE_SIZE = 100;
const PAGE_LIMIT = 200;
const DOWNLOAD_LIMIT = 1024 ** 3;

/** The service answered, and refused. */
export class Refusal extends InputError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

type Query = Record<string, string | number | boolean | undefined>;

interface Call {
  method?: 'GET' | 'POST';
  body?: Buffer | string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Client {
  get<T>(path: string, query?: Query, signal?: AbortSignal): Promise<T>;
  post<T>(path: string, body: Buffer | string, headers: Record<string, string>): Promise<T>;
  /** All pages of a list that is paged by number. */
  list<T>(path: string): Promise<T[]>;
  download(url: string, file: string): Promise<void>;
  /** A client that also sends these headers to the API. */
  withHeaders(headers: Record<string, string>): Client;
}

/** As long as the service asks, or twice as long each time. */
function backOffMs(response: Response, attempt: number): number {
  const header = response.headers.get('retry-after');
  const asked =
    header === null ? Number.NaN : /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Math.min(Number.isNaN(asked) ? 1000 * 2 ** attempt : Math.max(asked, 0), 60_000);
}

export function createClient(account: Account, progress?: Progress, more: Record<string, string> = {}): Client {
  const api = new URL(account.apiUrl);
  const credentials = { ...more, authorization: `Bearer ${account.apiKey}`, 'x-checkly-account': account.id };
  const proxied = process.env.HTTPS_PROXY || process.env.https_proxy ? new EnvHttpProxyAgent() : undefined;

  async function attempt(url: URL, call: Call): Promise<Response> {
    for (let tries = 0; ; tries++) {
      const response = await fetch(url, {
        ...call,
        headers: { ...call.headers, ...(url.origin === api.origin && credentials) },
        // We follow redirects ourselves, so that the credentials stay with the API's origin.
        redirect: 'manual',
        dispatcher: isLoopback(url) ? undefined : proxied,
      }).catch((error: Error) => {
        throw new Unevaluable(`${url.origin} could not be reached: ${messageOf(error.cause ?? error)}`);
      });
      // A POST that met a server error may have been carried out.
      const isPassing = response.status === 429 || (call.method !== 'POST' && response.status >= 502 && tries < 2);
      if (!isPassing || tries + 1 === ATTEMPTS) return response;
      await response.body?.cancel();
      const waitMs = backOffMs(response, tries);
      progress?.(`Checkly answered ${response.status}. Trying again in ${Math.ceil(waitMs / 1000)} s`);
      await sleep(waitMs, undefined, { signal: call.signal });
    }
  }

  async function request(first: URL, call: Call = {}): Promise<Response> {
    let url = first;
    let response = await attempt(url, call);
    for (let hops = 0; hops < 5 && !call.body && response.status >= 300 && response.status < 400; hops++) {
      await response.body?.cancel();
      url = new URL(response.headers.get('location') ?? '', url);
      response = await attempt(url, call);
    }
    if (response.ok) return response;
    const { status } = response;
    const said = /"message"\s*:\s*"([^"]{1,300})/.exec(await response.text())?.[1]?.replaceAll(account.apiKey, '…');
    const answer = `Checkly answered ${status} to ${first.origin === api.origin ? first.pathname : 'a download'}`;
    if (status === 429)
      throw new Unevaluable(`${answer} ${ATTEMPTS} times. Its rate limit is used up: try again later.`);
    if (status >= 500) throw new Unevaluable(`${answer}. Try again later.`);
    const hint = status === 401 ? ' Check CHECKLY_API_KEY and CHECKLY_ACCOUNT_ID.' : '';
    throw new Refusal(status, `${answer}${said ? ` (${said})` : ''}.${hint}`);
  }

  async function json<T>(path: string, query: Query, call: Call): Promise<T> {
    const url = new URL(account.apiUrl + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const response = await request(url, call);
    const body = await response.json().catch(() => undefined);
    if (typeof body !== 'object' || body === null) throw new Unevaluable(`Checkly's answer to ${path} is not JSON.`);
    return body as T;
  }

  return {
    withHeaders: (headers) => createClient(account, progress, headers),
    get: (path, query = {}, signal = AbortSignal.timeout(300_000)) => json(path, query, { signal }),
    post: (path, body, headers) => json(path, {}, { method: 'POST', body, headers }),
    async list<T>(path: string) {
      const all: T[] = [];
      for (let page = 1; page <= PAGE_LIMIT; page++) {
        const items = await json<T[]>(path, { limit: PAGE_SIZE, page }, {});
        if (!Array.isArray(items)) throw new Unevaluable(`Checkly's answer to ${path} is not a list.`);
        all.push(...items);
        if (items.length < PAGE_SIZE) break;
      }
      return all;
    },
    async download(url, file) {
      const response = await request(new URL(url, api));
      async function* limited() {
        let size = 0;
        for await (const chunk of response.body ?? []) {
          size += chunk.length;
          if (size > DOWNLOAD_LIMIT) throw new InputError('It is larger than 1 GB.');
          yield chunk;
        }
      }
      await pipeline(limited, fs.createWriteStream(file));
    },
  };
}
