import { expect, test } from '@playwright/test';

test('only a name finds a hive', async ({ page }) => {
  const field = page.getByRole('textbox', { name: 'Hive' });
  const expectAnswer = async (text: string, answer: string) => {
    await field.fill(text);
    await field.press('Enter');
    await expect(page.getByRole('paragraph')).toHaveText(answer);
  };
  await page.goto('/lookup');
  await expectAnswer('Thistle', 'No such hive');
  await expectAnswer('Clover', 'Row 1');
  await expectAnswer('1', 'No such hive');
});
