import net from 'node:net';
import { Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Bridge {
  port: number;
  /** Nothing reaches the proxy before this time, by `Date.now()`. */
  holdUntil: number;
  close(): void;
}

/** A browser reaches a proxy only by TCP, and the sandbox reaches ours only by its Unix socket. */
export async function openBridge(socket: string): Promise<Bridge> {
  const server = net.createServer({ noDelay: true }, (client) => {
    const proxy = net.connect(socket);
    const gate = new Transform({
      async transform(chunk, _encoding, pass) {
        while (Date.now() < bridge.holdUntil && server.listening) await sleep(10);
        pass(null, chunk);
      },
    });
    client
      .on('error', () => proxy.destroy())
      .pipe(gate)
      .pipe(proxy);
    proxy.on('error', () => client.destroy()).pipe(client);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const bridge = { port: (server.address() as net.AddressInfo).port, holdUntil: 0, close: () => void server.close() };
  return bridge;
}
