import { expect, test } from 'vitest';
import { diagnose } from '../../dist/experiments/diagnose.js';
import { callsOf } from '../../dist/traffic/calls.js';

const home = 'http://app.test';
const recordingOf = (json, responseHeaders = []) => [
  {
    ...{ method: 'GET', url: `${home}/items`, requestHeaders: [], requestBody: Buffer.alloc(0) },
    ...{ status: 200, responseHeaders, responseBody: Buffer.from(JSON.stringify(json)), startMs: 0, durationMs: 5 },
  },
];
const counting = (received) => ({
  ...{ matcher: 'toBe', negated: false, args: [6], subject: 'value', received },
  ...{ stack: [{ file: 'a.spec.ts', line: 3 }], test: 'list' },
});

/** Why a check that expects six items is red, where it counts another number. */
function stateOf(count, json, headers, sealed = {}) {
  const run = {
    ...{ outcome: 'red', startedAt: 0, recording: recordingOf(json, headers), steps: [], snapshots: [] },
    assertions: [{ ...counting(count), passed: false, at: 100 }],
    failure: { assertion: 0, at: 100, message: 'Expected 6' },
  };
  const baseline = { assertions: [counting(6)], faults: [], snapshots: [], steps: [] };
  return diagnose(run, { baseline, sealed: callsOf(recordingOf(sealed), home), patched: [], home, changes: [] }).state;
}

test('a shorter list is no wrong value only where the app newly offers the rest', () => {
  expect(stateOf(4, { nextCursor: 'c2' })).toBe('unexplained');
  expect(stateOf(4, {}, [['link', '</items?page=2>; rel="next"']])).toBe('unexplained');
  expect(stateOf(4, {})).toBe('persists');
  expect(stateOf(4, { hasMore: false })).toBe('persists');
  expect(stateOf(7, { nextCursor: 'c2' })).toBe('persists');
  expect(stateOf(4, { nextCursor: 'c2' }, [], { nextCursor: 'c2' })).toBe('persists');
});
