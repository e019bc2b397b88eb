// Loaded first in each Node program that a check starts, to send its traffic to the run's proxy.
import { syncBuiltinESMExports } from 'node:module';
import { noteOwnServers, routeToProxy } from './sockets.cjs';

const run: { socket: string; ports: number[] } | null = JSON.parse(process.env.VERIFY_FIX_PROXY ?? 'null');
if (run) {
  const ports = new Set(run.ports);
  noteOwnServers(ports);
  routeToProxy(
    () => run.socket,
    (port) => ports.has(port),
  );
  syncBuiltinESMExports();
}
