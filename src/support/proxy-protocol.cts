// What the code in a workspace and the proxy outside it agree on.
import path from 'node:path';
import { type Address, writeAddress } from './tcp-address.cjs';

/** A connection to the proxy's socket may begin with one such line. */
const GREETING = /^\0(to|blocked) (.*)\n/;

/** Says where a connection was meant to go. */
export const headedFor = (address: Address): string => `\0to ${writeAddress(address)}\n`;

/** Says that the sandbox blocked a connection of this program. */
export const blockedIn = (program: string): string => `\0blocked ${program.replace(/[^ -~]+/g, ' ').slice(0, 80)}\n`;

export function readGreeting(first: Buffer): { kind?: string; text: string; rest: Buffer } {
  const [line = '', kind, text = ''] = GREETING.exec(first.toString('latin1', 0, 400)) ?? [];
  return { kind, text, rest: first.subarray(line.length) };
}

/** Where the certificate of the proxy's authority is, once TLS is in use. */
export const authorityFile = (socket: string): string => path.join(path.dirname(socket), 'authority.pem');

/** A server that `--allow-tcp` names. */
export interface TcpRoute extends Address {
  /** In a sandbox, the Unix socket that leads to it. */
  socket?: string;
  /** In a sandbox, the loopback addresses on which its port is opened. */
  loopback?: string[];
}

/** The variable that holds the routes as JSON. It is set only where there are some. */
export const TCP_ROUTES = 'VERIFY_FIX_TCP';

export const tcpRoutes = (): TcpRoute[] => JSON.parse(process.env[TCP_ROUTES] ?? '[]');
