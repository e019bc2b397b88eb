import { expect, test } from '@playwright/test';

test('one batch gives the pilot and the fees', async ({ request }) => {
  const answers = await (await request.get('/trpc/pilot.me,fees.due', { params: { batch: 1, input: '{}' } })).json();
  const [pilot, fees] = answers.map(({ result }) => result.data);
  expect(pilot).toEqual({ name: 'Ines', licence: 'valid' });
  expect(fees.cents).toBe(4200);
});
