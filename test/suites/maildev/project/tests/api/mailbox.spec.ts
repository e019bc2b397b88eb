import { expect, test } from '../support/test';

const ADA = 'ada@example.test';

test('mail is filtered by its recipient', async ({ mailbox }) => {
  const subjects = (await mailbox.sentTo(ADA)).map(({ subject }: { subject: string }) => subject);
  expect(subjects.sort()).toEqual(['Order 1042 confirmed', 'Welcome to Teapot Shop']);
});

test('the order confirmation carries its invoice', async ({ mailbox }) => {
  const mail = await mailbox.find(ADA, 'Order 1042 confirmed');
  expect(mail.from).toEqual([{ address: 'shop@teapot.test', name: 'Teapot Shop' }]);
  expect(mail.attachments[0].fileName).toBe('invoice.csv');

  const invoice = await mailbox.get(`/${mail.id}/attachment/invoice.csv`);
  const rows = (await invoice.text()).trim().split(/\r?\n/);
  expect(rows).toEqual(['item,price', 'Sencha,12.00', 'Strainer,6.50']);
});

test('an unknown id is not found', async ({ mailbox }) => {
  const response = await mailbox.get('/no-such-mail');
  expect(response.status()).toBe(404);
});
