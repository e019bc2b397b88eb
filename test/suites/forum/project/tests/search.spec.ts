import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a person is found by name', async ({ request }) => {
  const person = { name: fake.name(), motto: fake.sentence() };
  await expect(await request.post('/api/people', { data: person })).toBeOK();
  const { results } = await (await request.get('/api/people', { params: { q: person.name } })).json();
  expect(results).toHaveLength(1);
  expect(results[0].name).toBe(person.name);
  expect(results[0].motto).toBe(person.motto);
});
