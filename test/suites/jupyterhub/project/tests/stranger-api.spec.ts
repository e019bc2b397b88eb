import { expect, test } from '@playwright/test';

for (const path of ['users', 'groups', 'info']) {
  test(`a stranger may not read ${path}`, async ({ request }) => {
    const answer = await request.get(`/hub/api/${path}`);
    expect(answer.status()).toBe(403);
    expect(await answer.json()).toEqual({ status: 403, message: 'Forbidden' });
  });
}
