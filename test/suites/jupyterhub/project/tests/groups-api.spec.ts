import { expect, test } from './fixtures';

test('the physics group has its students', async ({ hub }) => {
  const answer = await hub.get('groups/physics');
  expect(answer.status()).toBe(200);
  expect(await answer.json()).toEqual({ kind: 'group', name: 'physics', users: ['student-1', 'student-2'] });
});
