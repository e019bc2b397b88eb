import http from 'node:http';
import path from 'node:path';
import { openSite } from '../../dist/project/workspace/workspace.js';
import { tempDir } from '../../dist/support/cleanup.js';
import { ROOT } from './cli.js';

/** A throw-away project that borrows this repository's packages. */
export function siteWith(files, { env = {}, lender = ROOT, isolation = 'process' } = {}) {
  const sockets = tempDir();
  const contents = new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
  const site = openSite(contents, { lender, env, isolation, sockets: sockets.path });
  const servers = [];
  return {
    site,
    /** Serves `handler` where a run expects its proxy, and returns the path of the socket. */
    async listen(handler) {
      const socket = path.join(sockets.path, `${servers.length}.sock`);
      const server = http.createServer(handler);
      servers.push(server);
      await new Promise((resolve) => server.listen(socket, resolve));
      return socket;
    },
    close() {
      for (const server of servers) server.close().closeAllConnections();
      site.remove();
      sockets.remove();
    },
  };
}
