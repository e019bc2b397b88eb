import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { authorityFile, readGreeting } from '../support/proxy-protocol.cjs';
import { type Address, parseAddress } from '../support/tcp-address.cjs';
import { type Authority, sceneAuthority } from './certificate.js';
import type { TcpAttempts } from './tcp-attempts.js';

const TLS_HANDSHAKE = 0x16;

export interface Handlers {
  request(url: URL, request: http.IncomingMessage, response: http.ServerResponse): void;
  upgrade(url: URL, request: http.IncomingMessage, socket: Duplex, head: Buffer): void;
  /** The sandbox turned a connection away while this program ran. Its address is not known. */
  blocked(program: string): void;
  tcp: TcpAttempts;
}

export interface Listener {
  port: number;
  close(): void;
}

function urlOf(request: http.IncomingMessage): URL | null {
  const origin = `${request.socket instanceof tls.TLSSocket ? 'https' : 'http'}://${request.headers.host}`;
  const written = request.url?.startsWith('/') ? origin + request.url : (request.url ?? '').replace(/^ws/, 'http');
  return URL.canParse(written) ? new URL(written) : null;
}

/** Makes the proxy's authority, and leaves its certificate beside a Unix socket for the programs that use it. */
export async function prepareTls(address: string | number): Promise<Authority> {
  const authority = await sceneAuthority();
  // The folder is the check's to write in, so whatever is there is left alone.
  if (typeof address === 'string')
    await fs.promises.writeFile(authorityFile(address), authority.pem, { flag: 'wx' }).catch(() => {});
  return authority;
}

/** Takes HTTP and TLS, direct or through CONNECT, on a Unix socket or a loopback port. */
export async function listen(address: string | number, { tcp, ...handlers }: Handlers): Promise<Listener> {
  const sockets = new Set<Duplex>();
  /** Where each connection was meant to go, if it said so. */
  const destinations = new WeakMap<Duplex, Address | undefined>();
  const parser = http.createServer({ maxHeaderSize: 131_072, keepAliveTimeout: 0, requestTimeout: 0 });

  function parse(socket: Duplex, to: Address | undefined): void {
    destinations.set(socket, to);
    parser.emit('connection', socket);
  }

  async function begin(socket: Duplex, first: Buffer, to: Address | undefined): Promise<void> {
    if (first.length === 0) return void socket.once('data', (data) => begin(socket, data, to)).resume();
    socket.pause().unshift(first);
    if (first[0] !== TLS_HANDSHAKE) {
      parse(socket, to);
      socket.resume();
      return;
    }
    const secureContext = await (await prepareTls(address)).contextFor(to?.host ?? 'localhost');
    if (socket.destroyed) return;
    const secure = new tls.TLSSocket(socket, { isServer: true, secureContext, ALPNProtocols: ['http/1.1'] });
    secure.on('error', () => socket.destroy());
    parse(secure, to);
  }

  function greet(socket: Duplex, first: Buffer): void {
    const { kind, text, rest } = readGreeting(first);
    const to = kind === 'to' ? parseAddress(text) : undefined;
    if (kind === 'blocked') handlers.blocked(text);
    tcp.opened(to);
    void begin(socket, rest, to);
  }

  parser.on('request', (request, response) => {
    tcp.carriedHttp(destinations.get(request.socket));
    const url = urlOf(request);
    if (url) handlers.request(url, request, response);
    else response.writeHead(400).end();
  });
  parser.on('upgrade', (request, socket, head) => {
    tcp.carriedHttp(destinations.get(socket));
    const url = urlOf(request);
    if (url) handlers.upgrade(url, request, socket, head);
    else socket.destroy();
  });
  parser.on('connect', async (request, socket, head) => {
    tcp.carriedHttp(destinations.get(socket));
    const to = parseAddress(request.url ?? '');
    // A client reads the certificates that it trusts as soon as it has our answer.
    if (to?.port === 443) await prepareTls(address);
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
    void begin(socket, head, to);
  });
  // An HTTP error would reach a database client as nonsense, so the connection is only closed.
  parser.on('clientError', (error: NodeJS.ErrnoException, socket) => {
    if (error.code?.startsWith('HPE_')) tcp.carriedOther(destinations.get(socket));
    socket.destroy();
  });

  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    socket.once('data', (first: Buffer) => greet(socket, first));
  });
  await new Promise<void>((resolve, reject) => {
    server.once('error', reject);
    server.listen(typeof address === 'string' ? { path: address } : { port: address, host: '127.0.0.1' }, resolve);
  });
  return {
    port: (server.address() as net.AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
