import { expect, test } from './fixtures';

test('the panel lists the class, and who runs it', async ({ page }) => {
  await page.goto('/hub/admin');
  const names = await page.locator('td.name-col').allInnerTexts();
  const students = names.map((name) => name.trim()).filter((name) => name.startsWith('student'));
  expect(students.sort()).toEqual(['student-1', 'student-2', 'student-3']);
  await expect(page.locator('#user-teacher .admin-col')).toHaveText('admin');
  await expect(page.locator('#user-assistant .admin-col')).toBeEmpty();
});
