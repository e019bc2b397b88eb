import assert from 'node:assert';
import type { Assertion } from '../../model/run.js';
import { serialize } from './serialize.cjs';
import { callStack, current, testInfo, testTitle } from './state.cjs';

/** Each function of `node:assert` as the matcher that means the same. */
const MATCHERS: Record<string, [matcher: string, negated: boolean]> = {
  equal: ['toLooselyEqual', false],
  notEqual: ['toLooselyEqual', true],
  strictEqual: ['toBe', false],
  notStrictEqual: ['toBe', true],
  deepEqual: ['toEqual', false],
  notDeepEqual: ['toEqual', true],
  deepStrictEqual: ['toStrictEqual', false],
  notDeepStrictEqual: ['toStrictEqual', true],
  match: ['toMatch', false],
  doesNotMatch: ['toMatch', true],
  ok: ['toBeTruthy', false],
};

type Check = (...args: unknown[]) => void;

function watched(real: Check, matcher: string, negated: boolean): Check {
  return (...args) => {
    const stack = callStack();
    // A library that the check calls may assert too, and that is not the check's assertion.
    if (stack.length === 0 || new Error().stack?.split('\n')[2]?.includes('/node_modules/')) return real(...args);
    const { seen } = current;
    const record: Assertion = {
      matcher,
      negated,
      args: matcher === 'toBeTruthy' ? [] : [serialize(args[1])],
      subject: 'value',
      received: serialize(args[0]),
      passed: false,
      stack,
      test: testTitle() ?? 'global setup',
      at: Date.now(),
    };
    const mutant = current.settings?.mutant;
    const kind = mutant?.assertions.some((aim) => JSON.stringify(aim.stack) === JSON.stringify(stack))
      ? mutant.kind
      : undefined;
    if (kind === 'skip') testInfo()?.skip();
    if (kind === 'delete') return undefined;
    const index =
      seen.assertions.push(kind === 'weaken' ? { ...record, matcher: 'toBeDefined', args: [], passed: true } : record) -
      1;
    try {
      if (kind === 'break') assert.fail('broken on purpose');
      if (kind !== 'weaken') real(...args);
      record.passed = true;
    } catch (error) {
      seen.errors.push({ message: String((error as Error).message), assertion: index });
      if (kind !== 'catch') throw error;
    }
  };
}

/** Records the check's uses of `node:assert` as assertions. A bare `assert(x)` shows only when it throws. */
export function watchNodeAssert(): void {
  for (const target of [assert.strict, assert] as unknown as Record<string, Check>[]) {
    const strict = target === (assert.strict as unknown);
    for (const name of Object.keys(MATCHERS)) {
      const meaning = strict
        ? name.replace(/^equal$/, 'strictEqual').replace(/^(not|deep|notDeep)Equal$/, '$1StrictEqual')
        : name;
      const [matcher, negated] = MATCHERS[meaning] ?? ['', false];
      const real = target[name];
      if (real) target[name] = watched(real, matcher, negated);
    }
  }
}
