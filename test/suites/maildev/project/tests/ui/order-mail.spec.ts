import { expect, test } from '../support/test';

test('the order confirmation lists what was bought', async ({ inbox }) => {
  await inbox.open('Order 1042 confirmed');
  await expect(inbox.header()).toContainText('Teapot Shop <shop@teapot.test>');
  await expect(inbox.body().locator('body')).toMatchAriaSnapshot(`
    - heading "Thank you, Ada" [level=1]
    - list:
      - listitem: Sencha 12.00
      - listitem: Strainer 6.50
  `);
  await expect(inbox.body().locator('#total')).toHaveText('Total: 18.50 EUR');
});
