export interface Address {
  /** A name or an IP address, without brackets. */
  host: string;
  port: number;
}

/** Reads `HOST:PORT`, with an IPv6 address in brackets. */
export function parseAddress(written: string): Address | undefined {
  const [, name, ipv6, port] = /^(?:([\w.-]+)|\[([0-9a-f:.]+)\]):(\d{1,5})$/i.exec(written) ?? [];
  const host = (name ?? ipv6)?.toLowerCase();
  return host && Number(port) > 0 && Number(port) < 65_536 ? { host, port: Number(port) } : undefined;
}

export const writeAddress = ({ host, port }: Address): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

export function addressOf(origin: string): Address {
  const { hostname, port, protocol } = new URL(origin);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}

export const isLocalhost = (host: string): boolean => ['localhost', '127.0.0.1', '::1'].includes(host);

/** One name for all spellings of an address. */
export const nameOf = ({ host, port }: Address): string =>
  writeAddress({ host: isLocalhost(host.toLowerCase()) ? 'localhost' : host.toLowerCase(), port });
