import http from 'node:http';
import zlib from 'node:zlib';
import { messageOf } from '../../support/errors.js';
import type { Client } from './client.js';

const BODY_LIMIT = 256 * 1024 ** 2;
const UPLOAD_LIMIT = 500;
/** These tell the service which command calls it. */
const PASSED_ON = ['x-checkly-cli-version', 'x-checkly-source'];

export interface RelayOptions {
  socket: string;
  client: Client;
  accountId: string;
  /** Receives the test session that the command asks for, and answers in the service's place. */
  onSession(path: string, payload: unknown, client: Client): Promise<object>;
  /** Receives what the service said where a call failed. */
  onError(error: unknown): void;
}

async function bodyOf(request: http.IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > BODY_LIMIT) throw new Error('The command sent more than 256 MB.');
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  return request.headers['content-encoding'] === 'gzip' ? zlib.gunzipSync(body, { maxOutputLength: BODY_LIMIT }) : body;
}

/**
 * Stands between `checkly test` and the service. It holds the API key, makes only the calls that one test session
 * needs, and passes on no more of each answer than the command reads.
 */
export async function startRelay(options: RelayOptions): Promise<() => void> {
  const { socket, accountId, onSession, onError } = options;
  let uploads = 0;

  async function answer(request: http.IncomingMessage): Promise<object | undefined> {
    const path = request.url ?? '';
    const given = PASSED_ON.filter((name) => request.headers[name]).map((name) => [name, request.headers[name]]);
    const client = options.client.withHeaders(Object.fromEntries(given));
    switch (`${request.method} ${path}`) {
      case `GET /next/accounts/${accountId}`: {
        const { id, name, runtimeId, features } = await client.get<Record<string, unknown>>(path);
        return { id, name, runtimeId, features };
      }
      case 'GET /v1/runtimes':
      case 'GET /v1/locations':
        return client.get<object>(path);
      case 'GET /v1/private-locations':
        return (await client.get<Record<string, unknown>[]>(path)).map(({ id, slugName }) => ({ id, slugName }));
      case 'POST /next/checkly-storage/upload':
      case 'POST /next/checkly-storage/upload-code-bundle':
        if (++uploads > UPLOAD_LIMIT) return undefined;
        return client.post<object>(path, await bodyOf(request), { 'content-type': 'application/octet-stream' });
      case 'POST /v1/test-sessions/run':
      case 'POST /next/test-sessions/run':
        return onSession(path, JSON.parse((await bodyOf(request)).toString()), client);
      default:
        return undefined;
    }
  }

  const server = http.createServer(async (request, response) => {
    const send = (status: number, body: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    try {
      const body = await answer(request);
      if (body) send(200, body);
      else send(403, { statusCode: 403, error: 'Forbidden', message: 'A test session does not need this call.' });
    } catch (error) {
      onError(error);
      send(400, { statusCode: 400, error: 'Bad Request', message: messageOf(error) });
    }
  });
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(socket, resolve));
  return () => server.close().closeAllConnections();
}
