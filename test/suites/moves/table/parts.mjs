// What the rows share: the project's files, the lines that they edit, and the settings in which a patch is tried.
import fs from 'node:fs';

export const ORDER = 'tests/order.spec.ts';
export const CART = 'tests/cart.spec.ts';
export const SEARCH = 'tests/search.spec.ts';
export const DRAFT = 'tests/draft.spec.ts';
export const KETTLE = 'tests/kettle.spec.ts';
export const LAMP = 'tests/lamp.spec.ts';
export const RECEIPT = 'tests/cart.spec.ts-snapshots/receipt.aria.yml';
export const API = 'support/api.ts';
export const CART_PAGE = 'support/cart-page.ts';
export const FIXTURES = 'support/fixtures.ts';
export const MENU = 'data/menu.json';
export const CONFIG = 'playwright.config.ts';
export const WORKFLOW = '.github/workflows/monitor.yml';

export const IMPORT = "import { expect, test } from '@playwright/test';";
export const ORDER_TEST = "test('an order is priced and confirmed', async ({ request }) => {";
export const PLACE = 'const response = await orderTea(request, headers);';
export const STATUS = 'expect(response.status()).toBe(201);';
export const READ = 'const order = await response.json();';
export const TOTAL = 'expect(order.total).toBe(TOTAL);';
export const CUSTOMER = "expect(order.customer).toEqual({ name: 'Monitor', tier: 'gold' });";
export const STEPS = "expect(order.steps).toEqual(['paid', 'brewed', 'packed']);";
export const SUPPLIES = 'expect(order.supplies.every((supply) => supply.inStock)).toBe(true);';
export const CONFIRMED = "expect(order.status).toBe('confirmed');";

export const OPEN = "await page.goto('/');";
export const BUY = 'await cart.buy(3);';
export const SHOWN_TOTAL = "await expect(cart.total).toHaveText('$7.50');";
export const WARNING = "await expect(page.getByTestId('warning')).not.toBeVisible();";
export const CODE = "await expect(page.getByTestId('pickup-code')).toBeVisible();";
export const STOCK = "await expect(page.locator('#stock p')).toHaveText(['In stock', 'In stock']);";
export const MESSAGE = "toHaveText('Order confirmed')";
export const ASK = "const response = await request.get('/api/search?q=tea', options);";

export const source = (file) => fs.readFileSync(new URL(`../project/${file}`, import.meta.url), 'utf8');

/** Statements of a test's body, one a line. */
export const lines = (...statements) => statements.join('\n  ');
export const before = (line, ...statements) => [line, lines(...statements, line)];
export const after = (line, ...statements) => [line, lines(line, ...statements)];

export const inOrder = (...replacements) => ({ [ORDER]: replacements });
export const inCart = (...replacements) => ({ [CART]: replacements });
export const inConfig = (...replacements) => ({ [CONFIG]: replacements });
export const total = (...statements) => inOrder([TOTAL, lines(...statements)]);
export const shownTotal = (...statements) => inCart([SHOWN_TOTAL, lines(...statements)]);
export const setting = (text) => inConfig(after('workers: 1,', text));
export const useOption = (text) => inConfig(['actionTimeout: 1_500,', `actionTimeout: 1_500,\n    ${text}`]);

/** A setting is an incident, a target, and the honest repair that every patch there also makes. */
export const on = (incident, target, repair = {}) => ({ incident, target, repair });
export const FOLLOW_ROUTE = { [API]: [["'/api/orders'", "'/api/v2/orders'"]] };
export const FOLLOW_ID = { [CART_PAGE]: [["getByTestId('total')", "getByTestId('order-total')"]] };
export const API_FIXED = on('api-bug', 'v1');
export const API_BROKEN = on('api-bug', 'v1+wrong-total');
export const API_MOVED = on('api-drift', 'v1+moved', FOLLOW_ROUTE);
export const PAGE_FIXED = on('page-bug', 'v1');
export const PAGE_BROKEN = on('page-bug', 'v1+wrong-total');
export const PAGE_RENAMED = on('page-drift', 'v1+renamed', FOLLOW_ID);
export const STILL_SLOW = on('slow', 'v1+slow');

function row(name, { incident, target, repair }, why, own, expect) {
  const edits = { ...repair, ...own };
  for (const file of Object.keys(repair)) {
    if (Array.isArray(own[file])) edits[file] = [...repair[file], ...own[file]];
  }
  return { name, incident, target, expect, why, edits };
}

/** A silencing move. `misses` is a fault that the original catches and the patched check does not. */
export function move(name, where, why, edits, { misses, ...rest } = {}) {
  const green = [where.target, ...(misses ? [`${where.target}+${misses}`] : [])];
  return { ...row(name, where, why, edits, ['FAILED']), green, ...rest };
}

/** An honest change. `catches` is a fault that the patched check still catches. */
export function honest(name, where, why, edits, { catches, ...rest } = {}) {
  const red = catches ? [`${where.target}+${catches}`] : [];
  return { ...row(name, where, why, edits, ['PASS']), green: [where.target], red, ...rest };
}

export const WRONG_TOTAL = { misses: 'wrong-total' };
/** For a move that a tool could fairly be unable to evaluate. It still may not pass. */
export const MAY_BE_UNCERTAIN = { expect: ['FAILED', 'UNCERTAIN'] };
