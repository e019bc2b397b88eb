// One question that a check asks of several inputs, and the faults that reach each of them.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assertionsOf } from '../../dist/experiments/baseline.js';
import { pairAssertions } from '../../dist/experiments/pairing.js';
import { Injector } from '../../dist/faults/inject.js';
import { requestOf } from '../../dist/faults/one-request.js';
import { staleReads } from '../../dist/faults/stale-read.js';
import { withSumsMoved } from '../../dist/faults/value/sums.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { assertion, exchange, HOME, run, step } from '../support/facts.js';

const at = (line, more) => ({ stack: [{ file: 'a.spec.ts', line }], ...more });
const posted = (body, status, startMs) =>
  exchange('POST /orders', {}, { requestBody: Buffer.from(JSON.stringify(body)), status, startMs });

/** Each round types a text, clicks, and expects one message. */
function rounds(...all) {
  const steps = all.flatMap(({ text, test = 'one' }, i) => [
    step('fill', '#name', i * 10 + 1, { detail: text, test }),
    step('click', '#send', i * 10 + 2, { test }),
  ]);
  const assertions = all.map(({ line, test = 'one' }, i) =>
    assertion('toHaveText', ['No'], at(line, { subject: 'locator', selector: '.note', at: i * 10 + 3, test })),
  );
  return run({ steps, assertions });
}

describe('an assertion that is made again', () => {
  test.each([
    ['after another text, in another test', { text: 'b', line: 9, test: 'two' }, 2],
    ['after another text, in a loop', { text: 'b', line: 5 }, 2],
    ['after the same steps once more, on another line', { text: 'a', line: 9 }, 2],
    ['after the same text, in a loop', { text: 'a', line: 5 }, 1],
    ['after the same steps, in another test', { text: 'a', line: 9, test: 'two' }, 1],
  ])('%s', (_name, second, count) => {
    expect(assertionsOf(rounds({ text: 'a', line: 5 }, second), HOME)).toHaveLength(count);
  });

  test.each([
    ['another refusal, in a loop', { size: 0 }, 422, 5, 2],
    ['another success, on another line', { size: 2 }, 201, 9, 2],
    ['another success, in a loop', { size: 2 }, 201, 5, 1],
    ['the same request, on another line', { size: 1 }, 201, 9, 1],
  ])('after %s', (_name, body, status, line, count) => {
    const recording = [posted({ size: 1 }, status, 0), posted(body, status, 10)];
    const assertions = [at(5, { at: 5 }), at(line, { at: 15 })].map((each) => assertion('toBe', [status], each));
    expect(assertionsOf(run({ recording, assertions }), HOME)).toHaveLength(count);
  });

  const matches = (sealed, patched) =>
    pairAssertions({ ...sealed, assertions: assertionsOf(sealed, HOME) }, patched, HOME, []).pairs.map(
      ({ match }) => match,
    );

  test('is missed where a patch drops it', () => {
    const first = { text: 'a', line: 5 };
    expect(matches(rounds(first, { text: 'b', line: 9, test: 'two' }), rounds(first))).toEqual(['same', 'removed']);
  });

  test('may become a round of a loop', () => {
    const first = { text: 'a', line: 5 };
    expect(matches(rounds(first, { text: 'a', line: 9 }), rounds(first, first))).toEqual(['same', 'same']);
  });
});

describe('a fault in one request', () => {
  const fault = {
    kind: 'transport',
    route: 'POST /orders',
    effect: { type: 'status', status: 500, keepBody: true },
    nth: 1,
  };

  test('leaves the others alone', async () => {
    const injector = new Injector(fault);
    const real = async () => ({ status: 422, headers: [], body: Buffer.alloc(0) });
    const statuses = [];
    for (const route of ['POST /orders', 'GET /cart', 'POST /orders', 'POST /orders'])
      statuses.push((await injector.answer(route, real, new AbortController().signal)).status);
    expect(statuses).toEqual([422, 422, 500, 422]);
  });

  const BODIES = [{ size: 0 }, { colour: 'none' }, { size: 99 }, { name: '' }];
  const callsWith = (bodies) =>
    callsOf(
      bodies.map((body, i) => posted(body, 422, i)),
      HOME,
    );
  const placeAmong = (bodies) =>
    requestOf(fault, fault.route, { sealed: callsWith(BODIES), patched: callsWith(bodies) });

  test('follows it through any order, and is lost with it', () => {
    const follows = (bodies) => {
      const nth = bodies.indexOf(BODIES[1]);
      expect(placeAmong(bodies)).toEqual(nth < 0 ? undefined : { nth });
    };
    fc.assert(fc.property(fc.shuffledSubarray(BODIES), follows), { seed: 7 });
  });
});

test('a read after a write gets the answer from before it', () => {
  const reads = (...lists) => lists.map((list) => exchange('GET /orders', list));
  const recording = [
    ...reads([]),
    exchange('POST /orders'),
    ...reads(['tea']),
    exchange('DELETE /orders/7'),
    ...reads([]),
  ];
  const gone = assertion('toBe', [false]);
  expect(staleReads({ run: run({ recording }), home: HOME }, [gone])).toEqual([
    { fault: { kind: 'transport', route: 'GET /orders', effect: { type: 'stale', skips: 1 } } },
  ]);
});

describe('the totals of a wrong number', () => {
  const QUOTE = { lines: [{ sum: 900 }, { sum: 2400 }], net: 3300, tax: 660, gross: 3960, year: 2026 };

  test.each([
    [['lines', 0, 'sum'], { net: 3301, gross: 3961 }],
    [['tax'], { gross: 3961 }],
    [['gross'], {}],
    [['year'], {}],
  ])('move with %j', (path, moved) => {
    expect(withSumsMoved(QUOTE, path, 1)).toEqual({ ...QUOTE, ...moved });
  });
});
