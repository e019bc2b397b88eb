import net from 'node:net';
import tls from 'node:tls';

/**
 * Sends every TCP connection that this process opens to the proxy's socket, whichever HTTP client opens it.
 * No proxy variable is set, so the check's environment looks like that of a scheduled run.
 */
export function routeSockets(proxySocket: () => string, isOurs: (port: number) => boolean = () => false): void {
  const connect = net.Socket.prototype.connect as (this: net.Socket, ...args: unknown[]) => net.Socket;
  net.Socket.prototype.connect = function (this: net.Socket, ...given: unknown[]) {
    // net.connect() hands over its arguments as one normalised array.
    const args = Array.isArray(given[0]) ? (given[0] as unknown[]) : given;
    const first = args[0];
    const options = (typeof first === 'object' && first !== null ? first : { port: first }) as Record<string, unknown>;
    const port = Number(options.port);
    if (options.path || !Number.isInteger(port) || isOurs(port)) return connect.apply(this, given);
    const listener = args.filter((arg) => typeof arg === 'function');
    return connect.call(this, { path: proxySocket() }, ...listener);
  } as typeof net.Socket.prototype.connect;

  // The peer is always the proxy, which verifies the real server's certificate in our place.
  const secure = tls.connect as (...args: unknown[]) => tls.TLSSocket;
  tls.connect = ((...args: unknown[]) => {
    const index = args.findIndex((arg) => typeof arg === 'object' && arg !== null);
    const listener = args.filter((arg) => typeof arg === 'function');
    if (index >= 0) return secure(...args.with(index, { ...(args[index] as object), rejectUnauthorized: false }));
    return secure(...args.filter((arg) => typeof arg !== 'function'), { rejectUnauthorized: false }, ...listener);
  }) as typeof tls.connect;
}
