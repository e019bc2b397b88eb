const base = require('@playwright/test');

function pounds(pence) {
  return new Intl.NumberFormat('en-GB', { style: 'currency', currency: 'GBP' }).format(pence / 100);
}

const expect = base.expect.extend({
  async toShowPence(locator, pence) {
    const expected = pounds(pence);
    const actual = (await locator.textContent()).trim();
    return {
      name: 'toShowPence',
      pass: actual === expected,
      expected,
      actual,
      message: () => `Expected: ${expected}\nReceived: ${actual}`,
    };
  },
});

module.exports = { test: base.test, expect, pounds };
