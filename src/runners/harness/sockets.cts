import net from 'node:net';
import tls from 'node:tls';
import { headedFor, tcpRoutes } from '../../support/proxy-protocol.cjs';
import { type Address, nameOf } from '../../support/tcp-address.cjs';

/** Where a connection goes in place of its address. */
interface Detour {
  /** A Unix socket. Without one, the connection goes to its address after all. */
  path?: string;
  /** Sent before the connection's own data. */
  greeting?: string;
  /** True where the peer is the real server, whose certificate the client must verify. */
  isReal?: boolean;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The address in the arguments of `net.connect` or `tls.connect`. None for a Unix socket. */
function addressIn(args: unknown[]): Address | undefined {
  const options = args.find(isObject) ?? {};
  const [first, second] = args;
  const port = Number(isObject(first) ? first.port : first);
  const host = String((typeof second === 'string' ? second : options.host) || 'localhost');
  return options.path || !Number.isInteger(port) ? undefined : { host, port };
}

function redirect(detourFor: (address: Address) => Detour | undefined): void {
  const connect = net.Socket.prototype.connect as (this: net.Socket, ...args: unknown[]) => net.Socket;
  const detours = new WeakMap<net.Socket, Detour>();
  net.Socket.prototype.connect = function (this: net.Socket, ...given: unknown[]) {
    // net.connect() hands over its arguments as one normalised array.
    const args = Array.isArray(given[0]) ? (given[0] as unknown[]) : given;
    const address = addressIn(args);
    const detour = address && detourFor(address);
    if (detour) detours.set(this, detour);
    if (!detour?.path) return connect.apply(this, given);
    connect.call(this, { path: detour.path }, ...args.filter((arg) => typeof arg === 'function'));
    if (detour.greeting) this.write(detour.greeting);
    return this;
  } as typeof net.Socket.prototype.connect;

  const secure = tls.connect as (...args: unknown[]) => tls.TLSSocket;
  tls.connect = ((...args: unknown[]) => {
    const given = (args.find(isObject) ?? {}) as tls.ConnectionOptions;
    const listener = args.filter((arg) => typeof arg === 'function');
    const address = given.socket ? undefined : addressIn(args);
    const detour = address ? detourFor(address) : detours.get(given.socket as net.Socket);
    // The proxy verifies the real server's certificate in our place.
    const options = detour?.isReal ? given : { ...given, rejectUnauthorized: false };
    if (!address || !detour?.path)
      return secure(...args.filter((arg) => typeof arg === 'string' || typeof arg === 'number'), options, ...listener);
    // A TLS socket picks its kind of handle as it is made, so it cannot be redirected when it connects.
    const socket = secure({ ...options, host: address.host, socket: net.connect(address) }, ...listener);
    return given.timeout ? socket.setTimeout(given.timeout) : socket;
  }) as typeof tls.connect;
}

/** Sends every TCP connection that this process opens to one HTTP server's socket, whichever client opens it. */
export const routeSockets = (socket: () => string): void => redirect(() => ({ path: socket() }));

/**
 * Sends every TCP connection to the run's proxy, but for those to `--allow-tcp` and to the ports that are `ours`.
 * No proxy variable is set, so the check's environment looks like that of a scheduled run.
 */
export function routeToProxy(proxySocket: () => string, isOurs: (port: number) => boolean = () => false): void {
  const allowed = new Map(tcpRoutes().map((route) => [nameOf(route), route]));
  redirect((address) => {
    const route = allowed.get(nameOf(address));
    if (route) return { path: route.socket, isReal: true };
    return isOurs(address.port) ? undefined : { path: proxySocket(), greeting: headedFor(address) };
  });
}

/** A server that the check starts itself is its own affair, and what it answers cannot hide a fault of the target. */
export function noteOwnServers(ports: Set<number>): void {
  const listen = net.Server.prototype.listen as (this: net.Server, ...args: unknown[]) => net.Server;
  net.Server.prototype.listen = function (this: net.Server, ...args: unknown[]) {
    this.prependOnceListener('listening', () => ports.add((this.address() as net.AddressInfo).port));
    return listen.apply(this, args);
  };
}
