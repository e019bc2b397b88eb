import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';

test('gives a mat to one of two', async ({ request }) => {
  const take = () => request.post(`/api/mats?mat=${mat}`);
  const mat = randomUUID();
  const answers = await Promise.all([take(), take()]);
  expect((await answers[0].json()).name).toBe('Mat');
  expect(answers.map((each) => each.status()).sort()).toEqual([201, 409]);
});
