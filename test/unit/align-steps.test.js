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

test.each([
  ['POST', 1],
  ['GET', 0],
])("a new reload after the check's own %s comes before %i result", (method, count) => {
  const sealed = [...stepsOf('/'), { call: 'APIRequestContext.fetch', detail: `${method} /jobs`, at: 1, stack: [] }];
  const run = { steps: [...sealed, { call: 'Page.reload', at: 2, stack: [] }], snapshots: [] };
  const pairs = [{ sealed: { afterAction: 'Frame.goto /' }, now: { at: 3 } }];
  expect(alignSteps({ steps: sealed, pages: [] }, run, { pairs }, []).reloads).toHaveLength(count);
});
