import { describe, expect, test } from 'vitest';
import { caughtPastFailures } from '../../dist/experiments/red-original.js';
import { hasAllOf } from '../../dist/model/claims.js';

const ANY_TEXT = { $matcher: 'Any', sample: { $function: 'String' }, inverse: false };
const at = (line, passed, more) => ({
  ...{ matcher: 'toBe', negated: false, args: [1], passed },
  stack: [{ file: 'a.spec.ts', line }],
  ...more,
});
const run = (...assertions) => ({ outcome: 'green', delivered: true, assertions });

describe('an original that is green nowhere', () => {
  const [aim, stale] = [at(1, true), at(2, false)];
  const control = run(aim, stale);

  test('catches a fault that fails an assertion which held', () => {
    expect(caughtPastFailures(control, run(at(1, false), stale), aim)).toBe(true);
  });

  test('misses a fault that changes nothing, whatever else is failing', () => {
    expect(caughtPastFailures(control, run(aim, stale), aim)).toBe(false);
  });

  test.each([
    ['the assertion fails without the fault too', run(aim, stale), stale],
    ['the fault was meant for no assertion', run(aim, stale), undefined],
    ['the fault did not arrive', { ...run(aim, stale), delivered: false }, aim],
    ['the run ended before the assertion', run(), aim],
    ['its own code threw', { ...run(aim, stale), outcome: 'red' }, aim],
    ['the assertion timed out', run(at(1, false, { timeoutMs: 5000 }), stale), aim],
  ])('cannot tell where %s', (_why, faulted, meant) => {
    expect(caughtPastFailures(control, faulted, meant)).toBeUndefined();
  });

  const whole = (passed, received) => at(1, passed, { matcher: 'toEqual', args: [{ at: ANY_TEXT, n: 2 }], received });

  test('still watches the fields of an object that has gained one', () => {
    const grown = (fields) => run(whole(false, { at: 'noon', n: 2, more: null, ...fields }));
    expect(caughtPastFailures(grown(), grown({ at: 'dusk' }), whole())).toBe(false);
    expect(caughtPastFailures(grown(), grown({ n: 3 }), whole())).toBe(true);
  });

  test('catches a new field where the object had none', () => {
    const [was, now] = [whole(true, { at: '', n: 2 }), whole(false, { at: '', n: 2, more: 1 })];
    expect(caughtPastFailures(run(was), run(now), was)).toBe(true);
  });
});

test.each([
  [{ a: [1, { b: 2 }] }, { a: [1, { b: 2, c: 3 }], d: 4 }, true],
  [{ a: [1] }, { a: [1, 2] }, false],
  [{ a: ANY_TEXT }, { a: 1 }, false],
  [{ a: null }, {}, false],
  [{ a: { $matcher: 'ArrayContaining', sample: [1] } }, { a: [1] }, undefined],
])('hasAllOf(%j, %j) is %s', (expected, value, result) => {
  expect(hasAllOf(expected, value)).toBe(result);
});
