import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyPatch } from '../../dist/project/patch/apply.js';
import { InputError } from '../../dist/support/errors.js';
import { commit, filesOf, git, repository, scratch, textsOf } from '../support/io.js';

const apply = (sources, patch) => textsOf(applyPatch(filesOf(sources), Buffer.from(patch)));
const SOURCES = { 'tests/a.ts': 'one\ntwo\nthree\n', 'package.json': '{}\n' };
const HUNK = '@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n';
const PATCH = `diff --git a/tests/a.ts b/tests/a.ts\n--- a/tests/a.ts\n+++ b/tests/a.ts\n${HUNK}`;
const creation = (name) => `--- /dev/null\n+++ ${name}\n@@ -0,0 +1 @@\n+x\n`;

test.each(
  Object.entries({
    'git diff': PATCH,
    CRLF: PATCH.replaceAll('\n', '\r\n'),
    CR: PATCH.replaceAll('\n', '\r'),
    BOM: `\ufeff${PATCH}`,
    'UTF-16': Buffer.from(`\ufeff${PATCH.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'no last newline': PATCH.trimEnd(),
    fenced: `Here it is:\n\n\`\`\`diff\n${PATCH}\`\`\`\n\n- It follows the rename.\n`,
    indented: `Here:\n\n${PATCH.replace(/^(?=.)/gm, '    ')}`,
    'prose with a list after it': `${PATCH}\n- I changed two.\n- Nothing else.\n`,
    'counts too small': PATCH.replace('-1,3 +1,3', '-1,1 +1,1'),
    'counts too large': PATCH.replace('-1,3 +1,3', '-1,9 +1,7'),
    'wrong line': PATCH.replace('-1,3 +1,3', '-40,3 +40,3'),
    'no numbers': PATCH.replace('-1,3 +1,3 ', ''),
    'from the repository root': PATCH.replaceAll('/tests', '/apps/web/tests'),
    'no prefix': PATCH.replaceAll(/ [ab]\//g, ' '),
    'diff -u with a backup': `--- tests/a.ts.orig\t2024-01-01 10:00:00\n+++ tests/a.ts\t2024-01-01 10:00:01\n${HUNK}`,
    'diff -u with a new copy': `--- ./tests/a.ts\n+++ /tmp/edited.ts\n${HUNK}`,
    'Windows paths': `--- old\\tests\\a.ts\n+++ new\\tests\\a.ts\n${HUNK}`,
  }),
)('applies %s', (_, patch) => {
  expect(apply(SOURCES, patch)).toEqual({ ...SOURCES, 'tests/a.ts': 'one\n2\nthree\n' });
});

test('an empty patch changes nothing', () => {
  for (const patch of ['', '\r\n', '\ufeff']) expect(apply(SOURCES, patch)).toEqual(SOURCES);
});

test("keeps a file's own line endings and BOM", () => {
  expect(apply({ 'tests/a.ts': '\ufeffone\r\ntwo\r\nthree\r\n' }, PATCH)['tests/a.ts']).toBe(
    '\ufeffone\r\n2\r\nthree\r\n',
  );
  expect(apply(SOURCES, PATCH.replace(/(one|two|\+2|three)\n/g, '$1\r\n'))['tests/a.ts']).toBe('one\n2\nthree\n');
});

test('reaches a sealed file outside the project by its path from the root', () => {
  const sources = { ...SOURCES, '../shared/b.ts': SOURCES['tests/a.ts'] };
  const outside = PATCH.replaceAll('tests/a', 'shared/b');
  for (const patch of [outside, PATCH.replaceAll('/tests', '/web/tests') + outside]) {
    expect(apply(sources, patch)['../shared/b.ts']).toBe('one\n2\nthree\n');
  }
});

test.each([
  ['I fixed it.', /no unified diff/],
  [PATCH.replace('-two', '-zwei'), /tests\/a.ts: hunk 1: the file has no line "zwei"/],
  [PATCH.replace('-two\n+2', '-2\n+two'), /already has this change/],
  [PATCH.replace(' one', 'one'), /neither a space/],
  [PATCH.replace(HUNK, ''), /cut short/],
  [PATCH.replaceAll('tests/a', 'src/app'), /src\/app.ts is not among/],
  [creation('b/package.json'), /exists already/],
  [creation('b/../x'), /leads out/],
  [creation('b/tests/../../x'), /leads out/],
  [creation('/tmp/x'), /absolute/],
  [creation('b/node_modules/x/index.js'), /node_modules/],
  [creation('b/.git/config'), /\.git/],
  [creation('b/package.json/x'), /both a file and a folder/],
  [`diff --git a/l b/l\nnew file mode 120000\n${creation('b/l')}`, /symbolic link/],
  ['diff --git a/p.png b/p.png\nnew file mode 100644\nBinary files /dev/null and b/p.png differ\n', /--binary/],
])('refuses %j', (patch, cause) => {
  expect(() => apply(SOURCES, patch)).toThrow(cause);
  expect(() => apply(SOURCES, patch)).toThrow(InputError);
});

describe('patches made by real tools', () => {
  const picture = Buffer.concat(Array.from({ length: 200 }, (_, n) => createHash('sha256').update(`${n}`).digest()));
  const long = 'a line\n'.repeat(20);
  const before = {
    'größe 1.ts': 'a\nb',
    'old.ts': `${long}x\n`,
    'gone.ts': '-- a\n',
    'p.png': picture,
    'crlf.ts': 'a\r\nb\r\n',
  };
  const after = {
    'größe 1.ts': 'a\nc\n',
    'dir/new name.ts': `${long}y\n`,
    'p.png': Buffer.concat([picture, Buffer.from([0, 1])]),
    'q.png': Buffer.from([0, 255]),
    'crlf.ts': 'a\r\nc\r\n',
    'empty.ts': '',
  };
  const under = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));

  test.each(['', 'apps/my web/'])('git diff and a format-patch series, with the project in %j', (prefix) => {
    const dir = repository(under(prefix, before));
    commit(dir, under(prefix, { ...after, 'größe 1.ts': 'between\n', 'old.ts': null, 'gone.ts': null }));
    commit(dir, under(prefix, after));
    for (const args of [
      ['diff', '--binary'],
      ['format-patch', '--stdout'],
    ]) {
      expect(applyPatch(filesOf(before), git(dir, ...args, 'HEAD~2'))).toEqual(filesOf(after));
    }
  });

  test('diff -ruN', () => {
    const [old, now] = [
      { 'a b.ts': 'a\n', 'gone.ts': 'x\n' },
      { 'a b.ts': 'b\n', 'dir/new.ts': 'y\n' },
    ];
    const cwd = scratch({ ...under('old/', old), ...under('new/', now) });
    expect(apply(old, spawnSync('diff', ['-ruN', 'old', 'new'], { cwd }).stdout)).toEqual(now);
  });
});

test('the diff of any two texts turns the first into the second', () => {
  const line = fc.constantFrom('a', 'b', '', ' ', '-- x', '++ y', '@@ z', '\\', 'é', 'c\r');
  const text = fc.array(line, { maxLength: 25 }).map((lines) => lines.join('\n'));
  const property = fc.property(text, text, fc.nat(3), (old, now, context) => {
    fc.pre(old !== now);
    expect(apply({ f: old }, createTwoFilesPatch('a/f', 'b/f', old, now, '', '', { context }))).toEqual({ f: now });
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each([
  ['latin1', /not UTF-8/],
  ['utf16le', /UTF-16 without a byte order mark/],
])('a patch in %s with no mark of it is not misread', (encoding, cause) => {
  const text = encoding === 'latin1' ? PATCH.replace('+2', '+zwölf') : PATCH;
  expect(() => applyPatch(filesOf(SOURCES), Buffer.from(text, encoding))).toThrow(cause);
});

describe('a binary patch', () => {
  function patchBetween(before, after, ...init) {
    const dir = scratch();
    git(dir, 'init', ...init);
    commit(dir, { 'p.bin': before });
    commit(dir, { 'p.bin': after });
    return git(dir, 'diff', '--binary', 'HEAD~1');
  }
  const [old, now] = [Buffer.from([0, 1]), Buffer.from([0, 2])];

  test.each(['sha1', 'sha256'])('from a %s repository applies to its own version of the file only', (format) => {
    const patch = patchBetween(old, now, `--object-format=${format}`);
    expect(applyPatch(filesOf({ 'p.bin': old }), patch).get('p.bin')).toEqual(now);
    expect(() => applyPatch(filesOf({ 'p.bin': now }), patch)).toThrow(/p\.bin: it was made for another version/);
  });

  test('that unpacks to a huge file is refused', () => {
    const patch = patchBetween(old, Buffer.alloc(30 * 1024 * 1024));
    expect(() => applyPatch(filesOf({ 'p.bin': old }), patch)).toThrow(/does not apply to p\.bin: .*over limit/);
  });
});
