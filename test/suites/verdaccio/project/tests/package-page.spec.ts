import { expect, test } from '../support/fixtures';

test('a package shows its readme, dependencies and versions', async ({ packagePage }) => {
  await packagePage.open('acme-http');
  await expect(packagePage.readmeTitle).toHaveText('acme-http');

  await packagePage.showTab('Dependencies');
  await expect(packagePage.dependency('acme-logger', '^1.4.0')).toBeVisible();

  await packagePage.showTab('Versions');
  await expect(packagePage.history).toMatchAriaSnapshot(`
    - list:
      - listitem:
        - link "2.1.0"
      - listitem:
        - link "2.0.0"
  `);
});
