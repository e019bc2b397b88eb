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
    const given = args.find((arg) => typeof arg === 'object' && arg !== null) as tls.ConnectionOptions | undefined;
    const listener = args.filter((arg) => typeof arg === 'function');
    const port = Number(typeof args[0] === 'object' ? given?.port : args[0]);
    const options = { ...given, rejectUnauthorized: false };
    // A TLS socket picks its kind of handle as it is made, so it cannot be redirected when it connects.
    if (Number.isInteger(port) && !options.socket && !isOurs(port))
      return secure({ ...options, path: proxySocket() }, ...listener);
    return secure(...args.filter((arg) => typeof arg === 'string' || typeof arg === 'number'), options, ...listener);
  }) as typeof tls.connect;
}
