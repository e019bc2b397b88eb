// The linter keeps the imports of src/ pointing one way.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folder, ROOT } from '../support/cli.js';

function lint(files) {
  const config = { ...JSON.parse(fs.readFileSync(path.join(ROOT, 'biome.json'), 'utf8')), vcs: { enabled: false } };
  const dir = folder({ ...files, 'biome.json': JSON.stringify(config), 'package.json': '{}' });
  const { status, stderr } = spawnSync(
    path.join(ROOT, 'node_modules/.bin/biome'),
    ['lint', '--error-on-warnings', 'src'],
    { cwd: dir, encoding: 'utf8' },
  );
  fs.rmSync(dir, { recursive: true });
  return status === 0 ? 'clean' : /noRestrictedImports|noImportCycles/.exec(stderr)?.[0];
}

const importing = (from) => `import type { B } from '${from}.js';\nexport type A = B[];\n`;
const LEAF = 'export type B = string;\n';

test.each([
  ['rules/a', 'faults/b', 'clean'],
  ['faults/a', 'rules/b', 'noRestrictedImports'],
  ['faults/value/a', 'experiments/b', 'noRestrictedImports'],
  ['rules/a', 'lint/b', 'noRestrictedImports'],
])('%s importing %s: %s', (from, to, result) => {
  expect(lint({ [`src/${from}.ts`]: importing(path.relative(path.dirname(from), to)), [`src/${to}.ts`]: LEAF })).toBe(
    result,
  );
});

test('two files of one folder may not import each other, even for a type', () => {
  const back = "import type { A } from './a.js';\nexport type B = { a: A };\n";
  expect(lint({ 'src/rules/a.ts': importing('./b'), 'src/rules/b.ts': back })).toBe('noImportCycles');
});
