import net from 'node:net';

/** A server that joins each of its clients, byte for byte, to a new connection to `to`. */
export const relayTo = (to: net.NetConnectOpts): net.Server =>
  net.createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const server = net.connect({ ...to, allowHalfOpen: true, noDelay: true });
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).pipe(client);
    client.on('close', () => server.destroySoon());
  });
