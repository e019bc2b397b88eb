import dns from 'node:dns';
import net from 'node:net';
import type { Duplex, Readable } from 'node:stream';
import tls from 'node:tls';
import zlib from 'node:zlib';
import { Agent, request as send } from 'undici';
import type { Exchange, Header } from '../model/recording.js';
import { LIMITS, megabytes } from '../support/limits.js';
import { headerOf, isFromPage, type Request } from '../traffic/route.js';

export interface Answer {
  status: number;
  headers: Header[];
  /** Decompressed. */
  body: Buffer;
  /** The rest of an event stream or a feed, which is passed on as it comes. */
  stream?: Readable;
}

const HOP_BY_HOP = /^(connection|proxy-.*|keep-alive|transfer-encoding|te|trailer|upgrade|expect|host)$/;
const bounded = { maxOutputLength: LIMITS.liveBodyBytes };
const lenient = { ...bounded, finishFlush: zlib.constants.Z_SYNC_FLUSH };
const CODECS: Record<string, { decode(body: Buffer): Buffer; encode(body: Buffer): Buffer }> = {
  gzip: { decode: (body) => zlib.gunzipSync(body, lenient), encode: (body) => zlib.gzipSync(body, { level: 0 }) },
  deflate: { decode: (body) => zlib.unzipSync(body, lenient), encode: (body) => zlib.deflateSync(body, { level: 0 }) },
  br: {
    decode: (body) => zlib.brotliDecompressSync(body, bounded),
    encode: (body) => zlib.brotliCompressSync(body, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 0 } }),
  },
};

/** To a browser every name under `localhost` is loopback. Not every system's resolver knows that. */
const lookup: net.LookupFunction = (name, options, done) =>
  dns.lookup(name.replace(/^.+\.localhost$/, 'localhost'), options, done);

const agents = new Map<boolean, Agent>();
function agentFor(insecure: boolean): Agent {
  const agent =
    agents.get(insecure) ??
    new Agent({
      connect: { rejectUnauthorized: !insecure, lookup },
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: 131_072,
    });
  agents.set(insecure, agent);
  return agent;
}

/** An answer that falls silent for this long after a whole line is a feed, whose end may never come. */
const FEED_PAUSE_MS = 1000;

const tooLarge = () => new Error(`the answer is larger than verify-fix's limit of ${megabytes(LIMITS.liveBodyBytes)}`);

/** Reads an answer to its end, or a feed to its first pause. */
function read(stream: Readable, mayBeFeed: boolean): Promise<Pick<Answer, 'body' | 'stream'>> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  let pause: NodeJS.Timeout | undefined;
  return new Promise((resolve, reject) => {
    const passOn = () => resolve({ body: Buffer.concat(chunks), stream: stream.pause().off('data', take) });
    const take = (chunk: Buffer) => {
      clearTimeout(pause);
      bytes += chunk.length;
      if (bytes > LIMITS.liveBodyBytes) return void stream.destroy(tooLarge());
      chunks.push(chunk);
      if (mayBeFeed && chunk.at(-1) === 0x0a) pause = setTimeout(passOn, FEED_PAUSE_MS);
    };
    stream.on('data', take).on('error', reject);
    stream.on('end', () => resolve({ body: Buffer.concat(chunks) })).on('close', () => clearTimeout(pause));
  });
}

function decoded(raw: Buffer, encoding = ''): Buffer {
  try {
    return (raw.length > 0 && CODECS[encoding]?.decode(raw)) || raw;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  }
}

/** Playwright's `request`, known by its list of encodings, and an API check see nothing of an answer until it is whole. */
const awaitsTheEnd = ({ requestHeaders }: Request) =>
  headerOf(requestHeaders, 'accept-encoding') === 'gzip,deflate,br' ||
  !!headerOf(requestHeaders, 'user-agent')?.startsWith('Checkly/');

/** Makes one request for real. Redirects go back to the client. */
export async function forward(request: Request, insecure: boolean, signal: AbortSignal): Promise<Answer> {
  const wantsStream = /event-stream/.test(headerOf(request.requestHeaders, 'accept') ?? '');
  const readable = (encodings: string) =>
    encodings
      .split(/\s*,\s*/)
      .filter((name) => !wantsStream && Object.hasOwn(CODECS, name))
      .join(', ') || 'identity';
  const response = await send(request.url, {
    method: request.method,
    headers: request.requestHeaders
      .filter(([name]) => !HOP_BY_HOP.test(name) && name !== 'content-length')
      .flatMap(([name, value]) => [name, name === 'accept-encoding' ? readable(value) : value]),
    body: request.requestBody.length > 0 ? request.requestBody : null,
    dispatcher: agentFor(insecure),
    signal,
  });
  const status = response.statusCode;
  const headers = Object.entries(response.headers).flatMap(([name, values]) =>
    [values ?? []].flat().map((value): Header => [name, value]),
  );
  const type = headerOf(headers, 'content-type') ?? '';
  const hasEvents = /event-stream/.test(type);
  if (hasEvents && !awaitsTheEnd(request)) return { status, headers, body: Buffer.alloc(0), stream: response.body };
  const encoding = headerOf(headers, 'content-encoding');
  const isWhole = encoding || headerOf(headers, 'content-length') || /html/.test(type);
  const { body, stream } = await read(response.body, status === 200 && !isWhole && isFromPage(request));
  if (hasEvents && !headerOf(headers, 'content-length')) headers.push(['content-length', String(body.length)]);
  return { status, headers, body: decoded(body, encoding), stream };
}

/** The answer as it goes on the wire, in the encoding that its headers name. */
export function encode(answer: Answer, method: string, open: boolean): { headers: string[]; body: Buffer } {
  const codec = CODECS[headerOf(answer.headers, 'content-encoding') ?? ''];
  const empty = method === 'HEAD' || [204, 304].includes(answer.status);
  const body = codec && !empty && !open ? codec.encode(answer.body) : answer.body;
  const headers = answer.headers
    .filter(([name]) => /^[\w!#$%&'*+.^`|~-]+$/.test(name) && !HOP_BY_HOP.test(name) && name !== 'alt-svc')
    .filter(([name]) => (name !== 'content-length' || empty) && (name !== 'content-encoding' || codec))
    .map(([name, value]): Header => [name, value.replace(/[^\t\x20-\x7e\x80-\xff]/g, ' ')]);
  if (!empty && !open) headers.push(['content-length', String(body.length)]);
  return { headers: headers.flat(), body };
}

/** Joins a client's WebSocket to the server's, byte for byte and uncompressed, and gives the server's end. */
export function tunnel(request: Request, client: Duplex, head: Buffer, insecure: boolean): Duplex {
  const url = new URL(request.url);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'https:';
  const port = Number(url.port || (secure ? 443 : 80));
  const server = secure
    ? tls.connect({ host, port, lookup, servername: net.isIP(host) ? undefined : host, rejectUnauthorized: !insecure })
    : net.connect({ host, port, lookup });
  const lines = request.requestHeaders
    .filter(([name]) => name !== 'sec-websocket-extensions')
    .map(([name, value]) => `${name}: ${name === 'host' ? url.host : value}\r\n`);
  server.write(`${request.method} ${url.pathname}${url.search} HTTP/1.1\r\n${lines.join('')}\r\n`);
  server.write(head);
  server.on('error', () => client.destroy()).pipe(client);
  client.on('close', () => server.destroy()).pipe(server);
  return server;
}

export const answerIn = ({ status, responseHeaders, responseBody }: Exchange): Answer => ({
  status,
  headers: responseHeaders,
  body: responseBody ?? Buffer.alloc(0),
});
