// A file with one byte wrong, for a check that compares it whole, takes its checksum or reads its signature.
import type { Seen } from '../model/comparison.js';
import type { OnRoute } from '../model/fault.js';
import { type Call, isHealthy } from '../traffic/calls.js';
import { headerOf } from '../traffic/route.js';
import { onWire } from './find/on-wire.js';
import type { FaultKind } from './kind.js';
import type { Probe, View } from './probe.js';
import { answeredBefore, sourcesOf } from './sources.js';
import { aimAtText } from './value/aim-text.js';

const CHANGES = {
  first: 'with its first byte changed',
  middle: 'with a byte in its middle changed',
  last: 'with its last byte changed',
  cut: 'one byte short',
  extra: 'one byte too long',
};
type ByteChange = keyof typeof CHANGES;

export interface BytesFault extends OnRoute {
  kind: 'bytes';
  change: ByteChange;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    bytes: BytesFault;
  }
}

function changed(body: Buffer, change: ByteChange): Buffer {
  if (change === 'cut') return body.subarray(0, -1);
  if (change === 'extra') return Buffer.concat([body, Buffer.from('\n')]);
  const at = { first: 0, middle: body.length >> 1, last: body.length - 1 }[change];
  const copy = Buffer.from(body);
  copy[at] = body.readUInt8(at) ^ 1;
  return copy;
}

function isFile(call: Call): boolean {
  const header = (name: string) => headerOf(call.responseHeaders, name) ?? '';
  const isFetched = call.direct && call.json === undefined && !/html/.test(header('content-type'));
  return (
    isHealthy(call) && !!call.responseBody?.length && (isFetched || /^attachment/.test(header('content-disposition')))
  );
}

/** The file that came last before an assertion on a value, unless that value is its status, a header or a field. */
function fileBehind(view: View, assertion: Seen): Call | undefined {
  const call = answeredBefore(view, assertion).findLast((each) => each.direct || isFile(each));
  if (!call || !isFile(call) || call.status === assertion.received) return undefined;
  const source = sourcesOf(view, assertion).find((each) => each.call.route === call.route);
  return source && source.headers.length + source.leaves.length === 0 ? call : undefined;
}

export const bytes: FaultKind<BytesFault> = {
  kind: 'bytes',
  describe: ({ route, change }) => `the file of ${route} ${CHANGES[change]}`,

  aim(view) {
    const reads = view.targets.flatMap(([assertion, aim]) => {
      const call = fileBehind(view, assertion);
      return call ? { call, aim, isText: aimAtText(view, call, assertion, aim).length > 0 } : [];
    });
    // A file that is read as text has faults in its words. Which word a byte falls into would be chance.
    const texts = new Set(reads.flatMap(({ call, isText }) => (isText ? call.route : [])));
    return reads.flatMap(({ call: { route }, aim }) => {
      const probe = (change: ByteChange, ...ifCaught: Probe[]): Probe => ({
        fault: { kind: 'bytes', route, change },
        aim,
        ifCaught,
      });
      return texts.has(route) ? [] : [probe('first'), probe('last', probe('middle')), probe('cut', probe('extra'))];
    });
  },

  change:
    ({ change }) =>
    async (real) => {
      const answer = await real();
      return answer.body.length > 0 ? { ...answer, body: changed(answer.body, change) } : undefined;
    },

  relocate: (required, fault, ground) =>
    onWire(required, fault, ground, (aimed, _sealed, now) =>
      now.some(isFile) ? { state: 'found', fault: aimed } : { state: 'idle' },
    ),
};
