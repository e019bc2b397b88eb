// The answers that a check gives to its own pages never pass the proxy, so they join the recording here.
import { altered } from '../../faults/inject.js';
import type { Fault } from '../../model/fault.js';
import type { Exchange, Recording } from '../../model/recording.js';
import type { Mock } from '../../model/run.js';
import { isMock, MOCKED } from '../../traffic/calls.js';
import { routeOf } from '../../traffic/route.js';

export function withMocks(recording: Recording, mocks: Mock[], startedAt: number): Recording {
  const exchanges = mocks
    .filter(({ url }) => /^https?:/.test(url))
    .map(
      ({ method, url, status, type, body, at }): Exchange => ({
        ...{ method, url, status, requestBody: Buffer.alloc(0), responseBody: Buffer.from(body) },
        requestHeaders: [
          ['user-agent', 'Chrome/'],
          ['accept-language', '*'],
        ],
        responseHeaders: [
          ['content-type', type],
          [MOCKED, '1'],
        ],
        ...{ startMs: at - startedAt, durationMs: 0 },
      }),
    );
  return exchanges.length === 0 ? recording : [...recording, ...exchanges].sort((a, b) => a.startMs - b.startMs);
}

/** Each mocked body that a fault changes, with what it becomes. */
export async function faultyMocks(fault: Fault, recording: Recording, home: string): Promise<[string, string][]> {
  const changed: [string, string][] = [];
  for (const mock of fault.kind === 'transport' ? [] : recording.filter(isMock)) {
    const answer = await altered(fault, routeOf(mock, home), mock);
    if (answer) changed.push([String(mock.responseBody ?? ''), String(answer.body)]);
  }
  return changed;
}
