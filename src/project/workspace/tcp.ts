import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Env } from '../../model/common.js';
import { InputError } from '../../support/errors.js';
import { TCP_ROUTES, type TcpRoute } from '../../support/proxy-protocol.cjs';
import { relayTo } from '../../support/relay.cjs';
import { type Address, isLocalhost, parseAddress } from '../../support/tcp-address.cjs';

/** What a process needs to reach the servers that `--allow-tcp` names. */
export interface TcpAccess {
  env: Env;
  bwrapArguments: string[];
  nodeArguments: string[];
  close(): void;
}

function addressIn(written: string): Address {
  const address = parseAddress(written);
  if (!address)
    throw new InputError(`--allow-tcp takes HOST:PORT, and ${JSON.stringify(written)} is not of that form.`);
  return address;
}

/** A name gets a loopback address of its own. Another machine's IP address cannot be given one without privileges. */
function loopbackFor(host: string, names: string[]): string[] {
  if (isLocalhost(host)) return ['127.0.0.1', '::1'];
  if (net.isIP(host)) return host.startsWith('127.') ? [host] : [];
  return [`127.0.9.${names.indexOf(host) + 1}`];
}

/** A sandbox has no network, so each server gets a Unix socket in `folder`, and its port on the sandbox's loopback. */
export function openTcp(allowTcp: string[], isSandboxed: boolean, folder: string): TcpAccess {
  const addresses = allowTcp.map(addressIn);
  const envFor = (routes: TcpRoute[]): Env => (routes.length > 0 ? { [TCP_ROUTES]: JSON.stringify(routes) } : {});
  if (!isSandboxed || addresses.length === 0)
    return { env: envFor(addresses), bwrapArguments: [], nodeArguments: [], close() {} };

  const names = addresses.map(({ host }) => host).filter((host) => !isLocalhost(host) && !net.isIP(host));
  const routes = addresses.map((address, index) => ({
    ...address,
    socket: path.join(folder, `tcp-${index}`),
    loopback: loopbackFor(address.host, names),
  }));
  const relays = routes.map(({ host, port, socket }) => relayTo({ host, port }).listen(socket).unref());
  const hosts = path.join(folder, 'hosts');
  const lines = ['127.0.0.1 localhost', ...names.map((name) => `${loopbackFor(name, names)} ${name}`)];
  fs.writeFileSync(hosts, `${lines.join('\n')}\n`);
  return {
    env: envFor(routes),
    bwrapArguments: ['--ro-bind', hosts, '/etc/hosts'],
    nodeArguments: ['--require', fileURLToPath(new URL('open-ports.cjs', import.meta.url))],
    close() {
      for (const relay of relays) relay.close();
    },
  };
}
