import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { openSite } from '../../dist/project/workspace/workspace.js';
import { tempDir } from '../../dist/support/cleanup.js';
import { readGreeting } from '../../dist/support/proxy-protocol.cjs';
import { ROOT } from './cli.js';

/** A throw-away project that borrows this repository's packages. */
export function siteWith(files, { env = {}, lender = ROOT, isolation = 'process' } = {}) {
  const sockets = tempDir();
  const contents = new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
  const site = openSite(contents, { lender, env, isolation, sockets: sockets.path });
  const servers = [];
  const connections = [];
  return {
    site,
    /** Serves `handler` where a run expects its proxy, and returns the path of the socket. */
    async listen(handler) {
      const socket = path.join(sockets.path, `${servers.length}.sock`);
      const server = http.createServer(handler);
      // A connection first tells the proxy where it was headed.
      const door = net.createServer((connection) =>
        connection.once('data', (first) => {
          connection.pause().unshift(readGreeting(first).rest);
          server.emit('connection', connection);
          connection.resume();
        }),
      );
      door.on('connection', (connection) => connections.push(connection));
      servers.push(door);
      await new Promise((resolve) => door.listen(socket, resolve));
      return socket;
    },
    close() {
      for (const server of servers) server.close();
      for (const connection of connections) connection.destroy();
      site.remove();
      sockets.remove();
    },
  };
}
