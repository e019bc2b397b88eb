import { expect, test } from './fixtures';

test('the home page offers a server', async ({ page }) => {
  await page.goto('/hub/home');
  await expect(page.getByRole('navigation')).toMatchAriaSnapshot(`
    - list:
      - listitem:
        - link "Home"
      - listitem:
        - link "Token"
      - listitem:
        - link "Admin"
    - list:
      - listitem:
        - paragraph: teacher
        - button "Logout"
  `);
  await expect(page.getByRole('button', { name: 'Start My Server' })).toHaveAttribute('href', '/hub/spawn/teacher');
  await expect(page.getByPlaceholder('Name your server')).toBeEditable();
});
