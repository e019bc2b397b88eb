// Tests that count on an app that has just started, or on the tests before them.
import { expect, test } from 'vitest';
import { isListening } from '../support/pull-request.js';
import { blocking, codes, pullRequest, ROUTES, rows } from '../support/review.js';

const CLUB = 'tests/club.spec.ts';
const APP = [
  'module.exports = {',
  `const members = [];
module.exports = {
  '/join': () => ({ place: members.push('Ada') }),
  '/members': () => ({ newest: members.at(-1) }),`,
];
const spec = (...tests) =>
  `import { expect, test } from '@playwright/test';\nimport { read } from './api';\n${tests
    .map(([title, line]) => `\ntest('${title}', async ({ request }) => {\n  ${line}\n});\n`)
    .join('')}`;
const joins = (matcher) => ['a member joins', `expect((await read(request, '/join')).place).${matcher};`];
const listed = (matcher) => ['the member is listed', `expect((await read(request, '/members')).newest).${matcher};`];

async function reviewed(before, after, args = []) {
  const atBase = () => ({ [ROUTES]: APP, ...(before && { [CLUB]: spec(...before) }) });
  const repo = await pullRequest({ [CLUB]: spec(...after) }, atBase);
  const { json } = await repo.review(['--json', ...args]);
  expect(await isListening(repo.port)).toBe(false);
  return json;
}
const restarted = ({ findings }) => findings.some(({ code }) => code === 'app-restarted');

test('a test that passes once on each start of the app gets a start for each run', async () => {
  const report = await reviewed([joins('toBe(1)')], [joins('toEqual(1)')]);
  expect([blocking(report), rows(report), restarted(report)]).toEqual([[], ['a member joins: reached, PASS'], true]);
});

test('its weakening is FAILED, although the weaker test could be repeated', async () => {
  const capped = "expect(Math.min((await read(request, '/join')).place, 1)).toBe(1);";
  const report = await reviewed([joins('toBe(1)')], [['a member joins', capped]]);
  expect([report.verdict, codes(report)]).toEqual(['FAILED', ['fault-missed']]);
});

test('a new test of that kind passes', async () => {
  const report = await reviewed(undefined, [joins('toBe(1)')]);
  expect([rows(report), restarted(report)]).toEqual([['a member joins: new, PASS'], true]);
});

test('a new test that is red on an app that has just started stays FAILED', async () => {
  const report = await reviewed(undefined, [joins('toBe(0)')]);
  expect([rows(report), restarted(report)]).toEqual([['a member joins: new, FAILED'], false]);
});

test('a test whose data piles up passes', async () => {
  const report = await reviewed([joins('toBeLessThan(4)')], [joins('toBeLessThanOrEqual(3)')], ['--repetitions', '5']);
  expect([blocking(report), restarted(report)]).toEqual([[], true]);
});

test.each([
  ["toEqual('Ada')", 'PASS'],
  ["toEqual(expect.stringContaining('Ad'))", 'FAILED'],
])('a test that builds on the one before it runs after that one: %s is %s', async (matcher, verdict) => {
  const first = joins('toBeGreaterThan(0)');
  const report = await reviewed([first, listed("toBe('Ada')")], [first, listed(matcher)]);
  expect([rows(report), restarted(report)]).toEqual([[`the member is listed: reached, ${verdict}`], false]);
});
