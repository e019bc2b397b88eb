import { expect, test } from '@playwright/test';

test('the sign-in form lets a student in, and nobody else', async ({ request }) => {
  const signIn = async (password: string) => {
    return request.post('/hub/login', { form: { username: 'student-1', password } });
  };
  const refused = await signIn('guess');
  expect(await refused.text()).toContain('Invalid username or password');

  const admitted = await signIn(process.env.HUB_PASSWORD!);
  expect(admitted.status()).toBe(200);
  expect(await admitted.text()).toContain('/hub/spawn/student-1');
});
