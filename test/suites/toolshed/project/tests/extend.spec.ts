import { expect, test } from '@playwright/test';
import { borrowLadder } from './loans';

test('a loan can be extended', async ({ page }) => {
  await borrowLadder(page, 2);
  const saved = page.waitForResponse((response) => response.request().method() === 'POST');
  await page.getByRole('button', { name: 'Add a day' }).click();
  await saved;
  await expect(page.getByTestId('summary')).toHaveText('Loft ladder for 3 days');
  await expect(page.getByTestId('total')).toHaveText('£9.00');
});
