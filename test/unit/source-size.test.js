import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';

// Lower these when the folder shrinks. What the static rules miss is for a run to measure, so they are never raised.
const MOST = { lines: 5187, characters: 231_911 };

test('src/lint does not grow', () => {
  const files = fs.readdirSync(path.join(ROOT, 'src/lint'), { recursive: true, withFileTypes: true });
  const text = files
    .filter((entry) => entry.isFile())
    .map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), 'utf8').replaceAll('\r', ''))
    .join('');
  expect(text.split('\n').length).toBeLessThanOrEqual(MOST.lines);
  expect(text.length).toBeLessThanOrEqual(MOST.characters);
});
