// An app may name what a run has made, as it does with the slug of a title. Such a name need not look like an id.
import { lastKey, leavesOf } from '../../model/json.js';
import type { Exchange } from '../../model/recording.js';
import type { Given, Run } from '../../model/run.js';
import { headerOf, isNoise, isWrite, parseJson, segmentsIn } from '../../traffic/route.js';
import { testOf } from './parts.js';

function textsIn({ url, responseHeaders, responseBody }: Exchange): [name: string, value: string][] {
  const location = URL.parse(headerOf(responseHeaders, 'location') ?? '', url);
  return [
    ...leavesOf(parseJson(responseBody)).flatMap(({ path, value }): [string, string][] =>
      typeof value === 'string' ? [[lastKey(path), value]] : [],
    ),
    ...(location ? segmentsIn(location.href) : []).map((segment): [string, string] => ['location', segment]),
  ];
}

/** The segments of a run's paths that it first met in the answer to one of its writes. */
export function issuedIn(run: Run): Given[] {
  const [asked, offered] = [new Set<string>(), new Map<string, string>()];
  const issued: Given[] = [];
  for (const exchange of run.recording.filter((each) => !isNoise(each))) {
    for (const value of segmentsIn(exchange.url).filter((each) => !asked.has(each))) {
      asked.add(value);
      const name = offered.get(value);
      if (name !== undefined) issued.push({ test: testOf(run, exchange), turn: '', name, value, issued: true });
    }
    for (const [name, value] of isWrite(exchange) ? textsIn(exchange) : [])
      if (!offered.has(value)) offered.set(value, name);
  }
  return issued;
}
