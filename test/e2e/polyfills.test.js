// A fault runs among the page's own scripts, which may replace what the browser offers or undo the fault.
import { chromium } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { pageScriptOf } from '../../dist/faults/element/in-page.js';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { ROOT } from '../support/cli.js';

test("a text is changed once on a page whose polyfill has replaced a string's `at`", async () => {
  const browser = await chromium.launch({ executablePath: findBrowser(ROOT) });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent('<script>String.prototype.at = String.prototype.charAt;</script><p>245 <b>sold</b></p>');
  const element = { path: 'html:1/body:1/p:1', text: '245 sold' };
  const script = pageScriptOf({ kind: 'element', effect: { type: 'text', nudge: 'next', part: '245' }, element });
  await page.evaluate(`window.reports = 0; (${script})(() => { window.reports += 1; })`);
  expect([await page.innerHTML('p'), await page.evaluate('window.reports')]).toEqual(['246 <b>sold</b>', 1]);
});

test('a value that the page sets is wrong again before any timer runs', async () => {
  const browser = await chromium.launch({ executablePath: findBrowser(ROOT) });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent('<input value="Untitled">');
  const effect = { type: 'value', nudge: 'next', to: 'Untitled' };
  const script = pageScriptOf({ kind: 'element', effect, element: { path: 'html:1/body:1/input:1', text: '' } });
  await page.evaluate(`(${script})(() => {})`);
  const seen = await page.locator('input').evaluate(async (input) => {
    input.value = 'Harbour';
    await null;
    return input.value;
  });
  expect(seen).toBe('Untitled');
});
