import type { TransportFault } from '../model/fault.js';
import { InputError } from '../support/errors.js';
import { routeOf } from '../traffic/route.js';

export type Mode = { type: 'live' } | { type: 'replay'; file: string } | { type: 'inject'; fault: TransportFault };

/** Reads `live`, `replay:<har>` or `inject:<METHOD> [path] -> <status>`. */
export function parseMode(text: string): Mode {
  if (text === 'live') return { type: 'live' };
  if (/^replay:./.test(text)) return { type: 'replay', file: text.slice('replay:'.length) };
  const [, verb, path, status] = /^inject:\s*([A-Za-z]+)(?:\s+(\/\S*?))?\s*(?:->|→)\s*([2-5]\d\d)\s*$/.exec(text) ?? [];
  if (!verb)
    throw new InputError(
      `--mode must be live, replay:<har> or 'inject:<METHOD> [path] -> <status>', with a status from 200 to 599.`,
    );
  const method = verb.toUpperCase();
  const route = path
    ? routeOf({ method, url: `http://target${path}`, requestHeaders: [], requestBody: Buffer.alloc(0) }, null)
    : method;
  return {
    type: 'inject',
    fault: { kind: 'transport', route, effect: { type: 'status', status: Number(status), keepBody: false } },
  };
}
