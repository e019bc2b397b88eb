import { expect, test } from '@playwright/test';

test('a new jar is stored', async ({ page }) => {
  await page.goto('/');
  await page.getByTestId('add').click();
  await page.getByLabel('Name').fill('Barley');
  await page.getByLabel('Grams').fill('250');
  await page.getByLabel('Sealed').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(async () => {
    const jars = await page.evaluate(() => JSON.parse(localStorage.getItem('jars') || '[]'));
    const jar = jars.find((each) => each.name === 'Barley');
    expect(jar).toBeTruthy();
    expect(jar.grams).toBe(250);
    expect(jar.sealed).toBe(true);
  }).toPass({ timeout: 5000 });
});
