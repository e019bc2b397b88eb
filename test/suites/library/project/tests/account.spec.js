const assert = require('node:assert');
const { test, expect } = require('../lib/expect');
const { fines } = require('../data/library.json');

test.describe('account', () => {
  let response;

  test.beforeEach(async ({ page }) => {
    response = await page.goto('/account');
  });

  test.afterEach(() => {
    assert.strictEqual(response.headers()['cache-control'], 'private, no-store');
  });

  test('adds up the fines', async ({ page }) => {
    await expect(page.locator('#fines .amount')).toHaveText(fines.lines);
    await expect(page.locator('#fines-total')).toShowPence(fines.totalPence);
  });
});
