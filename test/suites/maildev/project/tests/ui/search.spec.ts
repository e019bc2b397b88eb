import { expect, test } from '../support/test';

test('searching narrows the list to one recipient', async ({ inbox }) => {
  await expect(inbox.messages()).toHaveCount(3);
  await inbox.search('grace');
  await expect(inbox.messages()).toHaveCount(1);
  await expect(inbox.messages().first()).toContainText('Reset your password');
});
