import { expect, test } from '@playwright/test';

test('an operation can be tried from the docs', async ({ page }) => {
  await page.goto('/docs/');
  await page.getByText('Show one book').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByPlaceholder('id').fill('5');
  await page.getByRole('button', { name: 'Execute' }).click();

  const answer = page.locator('.responses-inner tbody').first();
  await expect(answer.locator('.col.response-col_status')).toHaveText('200');
  const book = JSON.parse(await answer.locator('.highlight-code pre').innerText());
  expect(book).toMatchObject({ title: 'Ember', price: 18 });
});
