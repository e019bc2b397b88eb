import type { Env } from '../model/common.js';
import type { RunOptions } from '../model/options.js';
import { InputError } from '../support/errors.js';
import { addressOf, nameOf, parseAddress } from '../support/tcp-address.cjs';

/** Where requests may go. */
export interface Network {
  /** The target's origin. Null where a recording is served whatever origin it was made on. */
  home: string | null;
  /** Other names for the target. */
  aliases: string[];
  /** The other origins that the proxy forwards to. */
  allowed: string[] | 'any';
  /** Added to each request for the target, and kept out of the recording. */
  headers: Env;
  /** True where the check may open TCP connections of its own, which no replay can stand in for. */
  usesTcp?: boolean;
}

/** The network of runs against one target. `allowed` are the origins that the recordings name. */
export function networkOf(
  target: string,
  aliases: string[],
  allowed: string[] | 'any',
  { allowOrigins = [], allowTcp = [], targetHeaders = {} }: RunOptions,
): Network & { home: string } {
  const home = new URL(target).origin;
  const ours = [home, ...aliases].map((origin) => nameOf(addressOf(origin)));
  const bypass = allowTcp.find((written) => ours.includes(nameOf(parseAddress(written) ?? { host: '', port: 0 })));
  if (bypass) throw new InputError(`--allow-tcp ${bypass} names the target, whose traffic must pass the proxy.`);
  return {
    home,
    aliases: aliases.filter((origin) => origin !== home),
    allowed: allowed === 'any' ? allowed : [...allowed, ...allowOrigins.map((url) => new URL(url).origin)],
    headers: targetHeaders,
    usesTcp: allowTcp.length > 0,
  };
}
