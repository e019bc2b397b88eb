import { createHash } from 'node:crypto';
import zlib from 'node:zlib';
import type { Exchange, Header, Recording } from '../model/recording.js';
import { InputError } from '../support/errors.js';
import { type Fields, fieldsOf, itemsOf, stringOf } from '../support/input.js';
import { LIMITS, refuseLarger, refuseMore } from '../support/limits.js';
import { bodyLimit, type Limited } from './body-limit.js';
import { isFromPage } from './route.js';

const EMPTY = Buffer.alloc(0);
const ABOUT_THE_WIRE = new Set(['content-encoding', 'transfer-encoding', 'content-length']);
const BOUNDED = { maxOutputLength: LIMITS.bodyBytes };
const DECODERS: Record<string, (body: Buffer) => Buffer> = {
  gzip: (body) => zlib.gunzipSync(body, BOUNDED),
  deflate: (body) => zlib.inflateSync(body, BOUNDED),
  br: (body) => zlib.brotliDecompressSync(body, BOUNDED),
};

const headerOf = (headers: Header[], wanted: string) => headers.find(([name]) => name === wanted)?.[1] ?? '';

/** Some recorders write their numbers as text. */
function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

/** Most recorders store a body decoded and keep the header that says otherwise. Null where it is too large. */
function decompressed(body: Buffer, encoding: string): Buffer | null {
  const name = encoding.trim().toLowerCase().replace(/^x-/, '');
  try {
    const decoded = Object.hasOwn(DECODERS, name) ? DECODERS[name]?.(body) : body;
    // Brotli has no signature, and reads some plain text as an empty stream.
    return decoded?.length ? decoded : body;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? null : body;
  }
}

function inlineBody(content: Fields): Buffer | null {
  if (typeof content.text !== 'string') return null;
  if ((content.encoding ?? content._encoding) === 'base64') return Buffer.from(content.text, 'base64');
  // Some recorders give raw bytes one character each.
  return Buffer.from(content.text, content.text.startsWith('\x1f\x8b') ? 'latin1' : 'utf8');
}

function formBody({ params, mimeType }: Fields): Buffer {
  if (!stringOf(mimeType).includes('urlencoded')) return EMPTY;
  const pairs = itemsOf(params)
    .map(fieldsOf)
    .map(({ name, value }) => [stringOf(name), stringOf(value)]);
  return Buffer.from(new URLSearchParams(pairs).toString());
}

/** A body that a zipped HAR or a trace keeps in a file of its own. */
export interface Attached {
  file: string;
  /** Larger ones are not worth reading. */
  limit: number;
  /** Null where the file is too large to read. */
  set(body: Buffer | null): void;
}

/** Collects HAR entries as exchanges. Equal bodies and equal headers share their memory. */
export class Exchanges {
  readonly attached: Attached[] = [];
  private readonly all: Exchange[] = [];
  private readonly bodies = new Map<string, Buffer>();
  private readonly headers = new Map<string, Header>();
  private bytes = 0;

  constructor(private readonly what: string) {}

  private shared(body: Buffer): Buffer {
    if (body.length === 0) return EMPTY;
    const key = createHash('sha1').update(body).digest('base64');
    if (!this.bodies.has(key)) {
      this.bytes += body.length;
      refuseLarger(`${this.what}: the sum of its bodies`, this.bytes, LIMITS.keptBodyBytes);
      this.bodies.set(key, body);
    }
    return this.bodies.get(key) ?? body;
  }

  private headersOf(list: unknown): Header[] {
    return itemsOf(list)
      .map(fieldsOf)
      .flatMap((field) => {
        const name = stringOf(field.name).trim().toLowerCase();
        if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return [];
        // Browsers join repeated headers, Set-Cookie above all, with line breaks.
        const values = (typeof field.value === 'number' ? String(field.value) : stringOf(field.value)).split(/\r?\n/);
        return values.map((value) => {
          const header = this.headers.get(`${name}:${value}`) ?? [name, value];
          this.headers.set(`${name}:${value}`, header);
          return header;
        });
      });
  }

  private attach(
    exchange: Limited,
    field: 'requestBody' | 'responseBody',
    content: Fields,
    limit: number,
    encoding: string,
  ) {
    const set = (stored: Buffer | null) => {
      const body = stored && decompressed(stored, encoding);
      if (body && body.length <= limit) exchange[field] = this.shared(body);
      else exchange.exceeded = limit;
    };
    const inline = inlineBody(content);
    const file = stringOf(content._file) || stringOf(content._sha1);
    if (inline?.length) set(inline);
    else if (file) this.attached.push({ file, limit, set });
  }

  /** Passes over what is not HTTP, such as a `data:` URL. `startMs` overrides the entry's clock time. */
  add(value: unknown, number: number, startMs?: number): void {
    const entry = fieldsOf(value);
    const [request, response] = [fieldsOf(entry.request), fieldsOf(entry.response)];
    const [method, url] = [stringOf(request.method).trim().toUpperCase(), stringOf(request.url).replace(/#.*/s, '')];
    if (!method || !url) throw new InputError(`${this.what}: entry ${number} lacks request.method or request.url.`);
    if (/^(?!https?:)[a-z][a-z+.-]*:/i.test(url) || method === 'CONNECT') return;
    if (!/^[A-Z_-]+$/.test(method))
      throw new InputError(`${this.what}: request.method of entry ${number} is not an HTTP method.`);
    if (!URL.canParse(url)) throw new InputError(`${this.what}: request.url of entry ${number} is not a full address.`);

    const [content, postData] = [fieldsOf(response.content), fieldsOf(request.postData)];
    const [sent, received] = [this.headersOf(request.headers), this.headersOf(response.headers)];
    const code = Number(typeof response.status === 'object' ? 0 : response.status);
    const status = Number.isInteger(code) && code >= 100 && code <= 999 ? code : 0;
    const type = headerOf(received, 'content-type') || stringOf(content.mimeType);
    const isBodiless = method === 'HEAD' || status === 204 || (status >= 300 && status < 400 && status !== 304);
    const isEmpty =
      isBodiless ||
      headerOf(received, 'content-length') === '0' ||
      (content.text === '' && !(Number(numberOf(content.size)) > 0));
    const exchange: Limited = {
      method,
      url,
      requestHeaders: sent.filter(([name]) => !ABOUT_THE_WIRE.has(name)),
      requestBody: formBody(postData),
      status,
      responseHeaders: received.filter(([name]) => !ABOUT_THE_WIRE.has(name)),
      responseBody: status > 0 && isEmpty ? EMPTY : null,
      startMs: startMs ?? (Date.parse(stringOf(entry.startedDateTime)) || (this.all.at(-1)?.startMs ?? 0)),
      durationMs: Math.max(0, numberOf(entry.time) ?? 0),
    };
    if (status === 0)
      exchange.error = stringOf(response._failureText) || stringOf(response._error) || 'no answer was recorded';
    if (/^[\w.+-]+\/[\w.+-]+/.test(type) && !headerOf(received, 'content-type') && !exchange.responseBody) {
      exchange.responseHeaders.push(['content-type', type]);
    }
    const [sentAs, receivedAs] = [headerOf(sent, 'content-encoding'), headerOf(received, 'content-encoding')];
    this.attach(exchange, 'requestBody', postData, LIMITS.bodyBytes, sentAs);
    this.attach(exchange, 'responseBody', content, bodyLimit(type), receivedAs);
    refuseMore(this.what, 'requests', this.all.push(exchange), LIMITS.exchanges);
  }

  /**
   * In time order. A 304 becomes the answer that it confirmed, since a replay starts with an empty cache. One that the
   * check's own code asked for stays, since that code will ask again.
   */
  recording(): Recording {
    const sorted = this.all.toSorted((a, b) => a.startMs - b.startMs);
    const zero = sorted[0]?.startMs ?? 0;
    const cached = new Map<string, Exchange>();
    return sorted.map((exchange) => {
      const timed = { ...exchange, startMs: exchange.startMs - zero };
      if (exchange.method === 'GET' && exchange.status === 200 && exchange.responseBody)
        cached.set(exchange.url, exchange);
      const isAskedFor = !isFromPage(exchange) && exchange.requestHeaders.some(([name]) => name.startsWith('if-'));
      if (exchange.status !== 304 || isAskedFor) return timed;
      const { responseHeaders, responseBody } = exchange.responseBody?.length
        ? exchange
        : (cached.get(exchange.url) ?? exchange);
      return responseBody?.length ? { ...timed, status: 200, responseHeaders, responseBody } : timed;
    });
  }
}
