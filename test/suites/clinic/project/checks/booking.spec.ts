import { expect, test } from '@playwright/test';

const VISIT_DATE = '2025-03-17';

test('a patient books an appointment', async ({ page }) => {
  await page.goto('/appointments/new');
  await page.getByLabel('Clinician').selectOption({ label: 'Dr. Lena Varga' });
  await page.getByLabel('Date').fill(VISIT_DATE);
  await page.getByLabel('Reason for visit').fill('Annual check-up');
  await page.getByRole('button', { name: 'Book appointment' }).click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Appointment booked');
  await expect(page.locator('dt:text-is("Clinician") + dd')).toHaveText('Dr. Lena Varga');
  await expect(page.locator('dt:text-is("Date") + dd')).toHaveText(VISIT_DATE);
  await expect(page.locator('dt:text-is("Reason") + dd')).toHaveText('Annual check-up');
});
