import { type Address, addressOf, nameOf, writeAddress } from '../support/tcp-address.cjs';
import type { Network } from './network.js';

const WEB_PORTS = [80, 443];

/** Tells which of a run's connections were meant for something other than an HTTP server, and so led nowhere. */
export class TcpAttempts {
  private readonly suspects = new Map<string, Address>();
  private readonly http = new Set<string>();

  constructor({ home, aliases, allowed }: Network) {
    for (const origin of [home ?? [], aliases, allowed === 'any' ? [] : allowed].flat())
      if (URL.canParse(origin)) this.carriedHttp(addressOf(origin));
  }

  /** In some protocols the server speaks first, so a connection that stays silent counts too. */
  opened(to: Address | undefined): void {
    if (to && !WEB_PORTS.includes(to.port)) this.carriedOther(to);
  }

  carriedOther(to: Address | undefined): void {
    if (to) this.suspects.set(nameOf(to), to);
  }

  carriedHttp(to: Address | undefined): void {
    if (to) this.http.add(nameOf(to));
  }

  /** What was refused and the way out, on one line. Undefined where nothing was. */
  get problem(): string | undefined {
    const refused = [...this.suspects].flatMap(([name, to]) => (this.http.has(name) ? [] : [writeAddress(to)])).sort();
    if (refused.length === 0) return undefined;
    const flags = refused.map((each) => `--allow-tcp ${each}`).join(' ');
    return `The check's TCP connection to ${refused.join(' and ')} was refused, since only HTTP passes the proxy. A maintainer allows it with ${flags}.`;
  }
}
