import { expect, test } from '@playwright/test';

test('lists the classes', async ({ request }) => {
  const query = '{ classes { name } }';
  const { data } = await (await request.post('/graphql', { data: { query } })).json();
  expect(data.classes.map((each) => each.name)).toEqual(['Yoga', 'Spin']);
});
