import http from 'node:http';
import zlib from 'node:zlib';
import type { HttpRequest } from './request.js';

export interface HttpResponse {
  status: number;
  statusText: string;
  /** Names are in lower case. */
  headers: Record<string, string | string[] | undefined>;
  body: string;
  /** From the first request to the end of the last response. */
  ms: number;
}

/** Checkly reads no more of a body than this. */
const BODY_LIMIT = 25 * 1024 * 1024;
const REDIRECT_LIMIT = 10;

function decode(body: Buffer, encoding: string | undefined): string {
  const options = { maxOutputLength: BODY_LIMIT };
  if (body.length === 0) return '';
  if (encoding === 'gzip' || encoding === 'deflate') return zlib.unzipSync(body, options).toString();
  return (encoding === 'br' ? zlib.brotliDecompressSync(body, options) : body).toString();
}

async function exchange({ method, url, headers, body }: HttpRequest, socketPath: string, signal: AbortSignal) {
  const length = body ? { 'content-length': Buffer.byteLength(body) } : {};
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    const path = `${url.origin}${url.pathname}${url.search}`;
    const options = { socketPath, method, path, headers: { host: url.host, ...headers, ...length } };
    http
      .request({ ...options, agent: false, signal }, resolve)
      .on('error', reject)
      .end(body || undefined);
  });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= BODY_LIMIT) break;
  }
  return {
    status: response.statusCode ?? 0,
    statusText: response.statusMessage ?? '',
    headers: { ...response.headers },
    body: decode(Buffer.concat(chunks), response.headers['content-encoding']),
  };
}

function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  const url = new URL(location, request.url);
  const toGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const dropped = [
    ...(toGet ? ['content-type', 'content-length'] : []),
    ...(url.origin === request.url.origin ? [] : ['authorization', 'cookie', 'host']),
  ];
  const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => !dropped.includes(name)));
  return toGet ? { method: 'GET', url, headers, body: '' } : { ...request, url, headers };
}

/** Makes a check's request through its proxy. Rejects where no whole response comes, or `signal` ends the wait. */
export async function send(
  first: HttpRequest,
  options: { socket: string; followRedirects: boolean; signal: AbortSignal; onActivity(): void },
): Promise<HttpResponse> {
  const started = performance.now();
  let request = first;
  for (let hops = 0; hops <= REDIRECT_LIMIT; hops++) {
    const response = await exchange(request, options.socket, options.signal);
    options.onActivity();
    const { location } = response.headers;
    if (!options.followRedirects || !location || ![301, 302, 303, 307, 308].includes(response.status)) {
      return { ...response, ms: Math.round(performance.now() - started) };
    }
    request = redirected(request, response.status, location);
  }
  throw new Error(`It was redirected more than ${REDIRECT_LIMIT} times.`);
}
