import { expect, test } from '@playwright/test';

test('the first order can be looked at', async ({ page }) => {
  await page.goto('/#/queues/%2F/orders');
  await page.getByRole('heading', { name: 'Get messages' }).click();
  await page.locator('select[name=requeue]').selectOption('Yes');
  await page.getByRole('button', { name: 'Get Message(s)' }).click();
  await expect(page.locator('#msg-wrapper')).toMatchAriaSnapshot(`
    - heading "Message 1"
    - table:
      - rowgroup:
        - row "Exchange shop"
        - row "Routing Key order.placed"
  `);
  const order = JSON.parse(await page.locator('.msg-payload').innerText());
  expect(order).toEqual({ order: 1041, total: 18.5 });
});
