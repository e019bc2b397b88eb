import { expect, test } from 'vitest';
import { prose } from '../../dist/report/markdown-text.js';

test('code that ends a sentence keeps its own span, and the stop stays outside it', () => {
  const sentence = '`toBe(1)` became the weaker `toBeGreaterThan(0)`.';
  expect(prose(sentence)).toBe(sentence);
});

test('a stop after a backtick does not let a mention out of its span', () => {
  expect(prose('see `@all` @all`.')).toBe('see `` `@all` @all` ``.');
});

test('a list stays in one span, whatever words it holds', () => {
  expect(prose('it reads ["bug", "docs", "news"], not {"a": 1, "b": 2}.')).toBe(
    'it reads `["bug", "docs", "news"],` not `{"a": 1, "b": 2}.`',
  );
});
