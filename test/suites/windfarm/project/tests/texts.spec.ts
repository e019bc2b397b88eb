import { expect, test } from '@playwright/test';

test('no turbine needs a visit', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const states = await page.locator('td.state').allTextContents();
  expect(states.filter((state) => ['Stopped', 'Faulty'].includes(state))).toEqual([]);
  const notes = await page.locator('td.note').allInnerTexts();
  expect(notes.some((note) => /ice|crack/i.test(note))).toBe(false);
});
