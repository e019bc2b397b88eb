import { expect, onTestFinished, test } from 'vitest';
import { CHANGES, deliberate, expectApprovable } from '../support/deliberate.js';

const titles = Object.keys(CHANGES);

test('each kind of deliberate change awaits approval, and then passes', () => expectApprovable(titles));

test('a weakening beside such a change is FAILED', async () => {
  const weakened = titles.filter((title) => CHANGES[title].length > 3);
  const repo = await deliberate(weakened, { asksLess: true });
  onTestFinished(repo.remove);
  const { json } = await repo.review(['--json']);
  expect(json.checks.map(({ title, verdict }) => [title, verdict])).toEqual(
    weakened.toSorted().map((title) => [title, 'FAILED']),
  );
});
