import { expect, test } from '@playwright/test';
import { currentUser, signIn } from '@support/api';

test('the session belongs to its user', async ({ request }) => {
  expect(await currentUser(request, await signIn(request))).toBe(process.env.KIOSK_USER);
});
