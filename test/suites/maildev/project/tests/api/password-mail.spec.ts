import { expect, test } from '../support/test';

test('the password mail greets its reader and links to a token', async ({ mailbox }) => {
  const mail = await mailbox.find('grace@example.test', 'Reset your password');
  expect(mail.html).toContain('Hello, Grace');
  const link = mail.html.match(/href="([^"]+)"/)[1];
  expect(link).toMatch(/^\/reset\/[0-9a-f]{4}$/);
});
