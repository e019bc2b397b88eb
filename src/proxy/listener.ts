import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { sceneCertificate } from './certificate.js';

const TLS_HANDSHAKE = 0x16;

export interface Handlers {
  request(url: URL, request: http.IncomingMessage, response: http.ServerResponse): void;
  upgrade(url: URL, request: http.IncomingMessage, socket: Duplex, head: Buffer): void;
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

/** Takes HTTP and TLS, direct or through CONNECT, on a Unix socket or a loopback port. */
export async function listen(address: string | number, handlers: Handlers): Promise<Listener> {
  const sockets = new Set<Duplex>();
  const parser = http.createServer({ maxHeaderSize: 131_072, keepAliveTimeout: 0, requestTimeout: 0 });

  const sniff = (socket: Duplex) =>
    socket.once('data', async (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] !== TLS_HANDSHAKE) {
        parser.emit('connection', socket);
        socket.resume();
        return;
      }
      const secureContext = await sceneCertificate();
      if (socket.destroyed) return;
      const secure = new tls.TLSSocket(socket, { isServer: true, secureContext, ALPNProtocols: ['http/1.1'] });
      secure.on('error', () => socket.destroy());
      parser.emit('connection', secure);
    });

  parser.on('request', (request, response) => {
    const url = urlOf(request);
    if (url) handlers.request(url, request, response);
    else response.writeHead(400).end();
  });
  parser.on('upgrade', (request, socket, head) => {
    const url = urlOf(request);
    if (url) handlers.upgrade(url, request, socket, head);
    else socket.destroy();
  });
  parser.on('connect', (_request, socket, head) => {
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
    if (head.length > 0) socket.unshift(head);
    sniff(socket).resume();
  });

  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    sniff(socket);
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
