import { afterAll, beforeAll, expect, test } from 'vitest';
import { isListening } from '../support/pull-request.js';
import { BROKEN, buildStorefront } from '../support/storefront.js';

let store;
beforeAll(async () => {
  store = await buildStorefront();
});
afterAll(() => store?.remove());

const verdicts = ({ checks }) => Object.fromEntries(checks.map(({ title, verdict }) => [title, verdict]));
const each = (verdictOf) => Object.fromEntries(BROKEN.map((broken) => [broken.title, verdictOf(broken)]));

test('a change to the app alone starts nothing', async () => {
  store.changeAppOnly();
  const { code, json, stderr } = await store.review(['--json']);
  expect([code, json.verdict, json.checks, json.cost.runs, stderr]).toEqual([0, 'PASS', [], 0, '']);
});

test('the honest repair of five tests passes', async () => {
  store.rename();
  const status = store.git('status', '--porcelain', '--ignored');
  const { code, json } = await store.review(['--json']);
  expect(json.findings.filter(({ verdict }) => verdict !== 'NOTE')).toEqual([]);
  expect(verdicts(json)).toEqual(each(() => 'PASS'));
  expect(code).toBe(0);
  expect(store.git('status', '--porcelain', '--ignored')).toBe(status);
  expect(await isListening(store.port)).toBe(false);
});

test.each(BROKEN)('weakening "$title" is blocked, and names that test', async (weak) => {
  store.rename(weak);
  const { code, json } = await store.review(['--json']);
  expect(verdicts(json)).toEqual(each((broken) => (broken === weak ? 'FAILED' : 'PASS')));
  expect(json.summary.reason).toContain(weak.title);
  expect(code).toBe(1);
});
