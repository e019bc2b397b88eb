import { expect, test } from '@playwright/test';
import { bodyOf } from './support/http';

test('the hives are listed', async ({ request }) => {
  const { items } = await bodyOf(request.get('/api/hives'));
  expect(items).toHaveLength(3);
  const problems: string[] = [];
  const seen = new Set();
  for (const { id, hiveName, frameCount } of items) {
    if (typeof id !== 'number') problems.push(`${id} is no number`);
    if (seen.has(id)) problems.push(`${id} is used twice`);
    if (!hiveName) problems.push(`${id} has no name`);
    if (!(typeof frameCount === 'number' && frameCount > 0)) problems.push(`${id} has no frames`);
    seen.add(id);
  }
  expect(problems).toEqual([]);
});
