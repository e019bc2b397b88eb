import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { renderHtml } from '../../dist/report/html/page.js';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { folder, ROOT } from '../support/cli.js';
import { sampleReport } from '../support/sample-report.js';

const dir = folder();
let browser;
let report;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findBrowser(ROOT) });
  const shop = await browser.newPage({ viewport: { width: 640, height: 160 } });
  await shop.setContent('<h1>Your cart</h1><p>Total: $142.00</p>');
  report = sampleReport();
  report.scenes.find((scene) => scene.screenshot).screenshot = (await shop.screenshot({ type: 'jpeg' })).toString(
    'base64',
  );
});

afterAll(async () => {
  await browser?.close();
  fs.rmSync(dir, { recursive: true });
});

async function open(shown, options) {
  const file = path.join(dir, 'report.html');
  fs.writeFileSync(file, renderHtml(shown));
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const events = [];
  page.on('request', (request) => request.isNavigationRequest() || events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  return { page, events };
}

test('shows the verdict, the assertions, the grid and the witness, and asks for nothing else', async () => {
  const { page, events } = await open(report);
  expect(await page.locator('h1').innerText()).toBe('FAILED');
  expect(await page.locator('#assertions tbody tr').first().innerText()).toMatch(/"\$42.00"[\s\S]*\/42\//);
  const grid = await page.locator('#faults tbody tr').first().locator('td').allInnerTexts();
  expect(grid).toEqual(['142.00', 'caught', 'missed'].map((word) => expect.stringContaining(word)));
  expect(await page.locator('#findings img').evaluate((image) => image.naturalWidth)).toBe(640);
  expect(events).toEqual([]);
});

test("the keyboard alone reaches a run's requests", async () => {
  const { page } = await open(report);
  const tabTo = async (locator) => {
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  };
  expect(await page.locator('#run-3 table').isVisible()).toBe(false);
  await tabTo(page.locator('#findings a'));
  await expect.poll(() => page.locator('#run-3 table').innerText()).toContain('GET https://shop.example/api/cart');
  await tabTo(page.locator('summary', { hasText: 'is dropped' }));
  await expect.poll(() => page.locator('#run-4 table').innerText()).toContain('no answer');
});

/** Runs in the page: the lightness of its background, and the worst WCAG contrast of any text. */
function measureColours() {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith('rgb(') ? luminance(colour) : ground(element.parentElement);
  };
  const ratios = [...document.querySelectorAll('body *')].map((element) => {
    const pair = [luminance(getComputedStyle(element).color) + 0.05, ground(element) + 0.05];
    return Math.max(...pair) / Math.min(...pair);
  });
  return { background: ground(document.body), contrast: Math.min(...ratios) };
}

test.each(['light', 'dark'])('reads well in %s, and on a phone', async (colorScheme) => {
  const { page } = await open(report, { colorScheme, viewport: { width: 380, height: 800 } });
  const { background, contrast } = await page.evaluate(measureColours);
  expect(background > 0.5).toBe(colorScheme === 'light');
  expect(contrast).toBeGreaterThanOrEqual(4.5);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(380);
});

test('markup is shown as text, and the policy would stop a script', async () => {
  const markup = `"><img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;
  const { page, events } = await open(sampleReport(() => markup));
  expect(await page.locator('.reason').innerText()).toBe(markup);
  expect(await page.locator('img, script').count()).toBe(0);
  expect(events).toEqual([]);
  await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow('Content Security Policy');
  expect(await page.title()).toBe(`FAILED: ${markup}`);
});
