// Loaded first in a sandbox. It opens the ports of `--allow-tcp` there, for programs that are not Node.
// They are served by a thread, since the main one may be waiting for just such a program.
import { once } from 'node:events';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { tcpRoutes } from '../../support/proxy-protocol.cjs';
import { relayTo } from '../../support/relay.cjs';

const START_LIMIT_MS = 20_000;

async function openPorts(opened: Int32Array): Promise<void> {
  const listening = tcpRoutes().flatMap(({ port, socket = '', loopback = [] }) =>
    loopback.map((host) => once(relayTo({ path: socket }).listen(port, host), 'listening')),
  );
  // The sandbox may have no IPv6, and a port below 1024 cannot be opened. Node reaches the server all the same.
  await Promise.allSettled(listening);
  Atomics.store(opened, 0, 1);
  Atomics.notify(opened, 0);
}

if (isMainThread) {
  const opened = new Int32Array(new SharedArrayBuffer(4));
  new Worker(__filename, { execArgv: [], workerData: { opened } }).unref();
  Atomics.wait(opened, 0, 0, START_LIMIT_MS);
} else if (require.main === module) void openPorts(workerData.opened);
