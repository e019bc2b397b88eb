import { expect, test } from 'vitest';
import { alignSteps } from '../../dist/experiments/steps.js';

const stepsOf = (names) =>
  names.split(' ').map((name, at) => ({
    ...(name.startsWith('/') ? { call: 'Frame.goto', detail: name } : { call: 'Frame.click', selector: `#${name}` }),
    ...{ began: at, at: at + 0.9, stack: [] },
  }));

test.each([
  ['/ save list', '/ save list', 0],
  ['/ save list', '/ consent save list', 2],
  ['/ save list', '/ list', 1],
  ['/ save list', '/ save list list', 3],
  ['/ save list', '/ save list more', undefined],
  ['/ save list', '/ save /list', undefined],
])('after %j has become %j, the two act alike from step %s', (before, after, from) => {
  const run = { steps: stepsOf(after), snapshots: [] };
  expect(alignSteps({ steps: stepsOf(before), pages: [] }, run, { pairs: [] }, []).sameFrom).toBe(from);
});
