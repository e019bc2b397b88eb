import { expect, test } from '@playwright/test';

test('a patient writes to the care team', async ({ page }) => {
  await page.goto('/messages');
  await page.getByLabel('Subject').fill('Question about my dosage');
  await page.getByLabel('Your message').fill('Should I take it with food?');
  await page.getByRole('button', { name: 'Send' }).click();

  await expect(page.getByRole('status')).toHaveText('Message sent');
  await expect(page.getByText('Question about my dosage')).toBeVisible();
  await expect(page.getByLabel('Subject')).toHaveValue('');
});
