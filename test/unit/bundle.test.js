import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import * as tar from 'tar';
import { expect, test } from 'vitest';
import { openBundle } from '../../dist/bundle/open.js';
import { writeBundle } from '../../dist/bundle/write.js';
import { storedName } from '../../dist/model/bundle-layout.js';
import { surelyConforms } from '../../dist/support/conforms.js';
import { cli, ROOT, run } from '../support/cli.js';
import { commit, exchange, git, incident, put, repository, scratch } from '../support/io.js';

const SPEC = storedName('sources', 'tests/cart.spec.ts');
const seal = (sealed = incident()) => writeBundle(sealed, path.join(scratch(), 'my bündle'));
const sha256 = (content) => createHash('sha256').update(content).digest('hex');

/** Changes a file as one would who also mends the checksums. */
function forge(bundle, name, change) {
  const read = (file) => fs.readFileSync(path.join(bundle, file), 'utf8');
  const content = JSON.stringify(change(JSON.parse(read(name))));
  put(bundle, { 'checksums.txt': read('checksums.txt').replace(sha256(read(name)), sha256(content)), [name]: content });
}

test('the folder and the archive give back what was sealed, under one digest', async () => {
  const { bundle, archive, digest } = await seal();
  for (const place of [bundle, archive])
    expect({ ...(await openBundle(place, digest.slice(7))) }).toEqual({ ...incident(), digest });
  expect((await run('sha256sum', ['--check', 'checksums.txt'], { cwd: bundle })).code).toBe(0);
  expect(digest).toBe(`sha256:${sha256(fs.readFileSync(path.join(bundle, 'checksums.txt')))}`);
  await expect(openBundle(bundle, '0'.repeat(64))).rejects.toThrow(/pinned fingerprint/);
});

test('the same evidence at another time gives the same bytes', async () => {
  const sealAt = (ms) => {
    const date = (offset) => new Date(ms + offset).toUTCString();
    const responseHeaders = [
      ['date', date(0)],
      ['set-cookie', `a=b; Expires=${date(3_600_000)}; Path=/`],
    ];
    return seal(incident({ failing: [exchange({ responseHeaders, startMs: ms % 97, durationMs: ms % 89 })] }));
  };
  const [first, second] = [await sealAt(1e12), await sealAt(2e12)];
  expect(fs.readFileSync(second.archive)).toEqual(fs.readFileSync(first.archive));
  expect((await openBundle(first.bundle)).failing[0].responseHeaders).toEqual([
    ['set-cookie', 'a=b; Max-Age=3600; Path=/'],
  ]);
});

test('a changed, a missing and an added file are all named', async () => {
  const { bundle } = await seal();
  const baseline = JSON.stringify(incident().baseline);
  put(bundle, { 'baseline.json': baseline, [SPEC]: 'other', 'passing.har': null, 'extra.txt': '' });
  await expect(openBundle(bundle)).rejects.toThrow(
    /formatters.*passing.har is missing.*\(tests\/cart.spec.ts\) was changed.*extra.txt was added/s,
  );
});

test('git with Windows line endings, ignore rules and a lost empty file keep the digest', async () => {
  const dir = repository({ '.gitignore': 'tests/\n*.log\n*.ts\n', '.gitattributes': '* text=auto' });
  const { digest } = await writeBundle(incident(), path.join(dir, 'b'));
  commit(dir);
  for (const autocrlf of ['true', 'false']) {
    const clone = scratch();
    git(clone, '-c', `core.autocrlf=${autocrlf}`, 'clone', dir, '.');
    put(clone, { [`b/${storedName('sources', '.gitignore')}`]: null });
    expect((await openBundle(path.join(clone, 'b'), digest)).sources).toEqual(incident().sources);
  }
});

test('a newer format, schema errors and a path that escapes are named', async () => {
  const { bundle } = await seal();
  forge(bundle, 'manifest.json', ({ notes, ...rest }) => ({ ...rest, source: 'x', surprise: 1 }));
  forge(bundle, 'paths.json', (paths) => ({ ...paths, sources: ['a/../../x'] }));
  await expect(openBundle(bundle)).rejects.toThrow(
    /notes is missing.*surprise is not a known.*source must be one of.*leads out/s,
  );
  put(bundle, { 'manifest.json': '{"formatVersion":2}' });
  await expect(openBundle(bundle)).rejects.toThrow(/format version 2.*Upgrade/);
});

test('the quick check of a manifest agrees with Ajv', () => {
  const schema = JSON.parse(fs.readFileSync(path.join(ROOT, 'schemas/manifest.schema.json')));
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  const manifest = {
    ...incident().manifest,
    requirements: [{ key: 'k', label: 'l', value: null, direction: 'equal', location: { file: 'a', line: 1 } }],
    waivers: [{ finding: 'f', reason: 'r' }],
    parent: `sha256:${'0'.repeat(64)}`,
  };
  const places = (value) =>
    value && typeof value === 'object'
      ? [
          ['extra'],
          ...Object.keys(value).flatMap((key) => [[key], ...places(value[key]).map((rest) => [key, ...rest])]),
        ]
      : [];
  const other = fc.constantFrom(undefined, null, '', 'x', -1, 1, 1.5, true, [], [1], {});
  const property = fc.property(fc.constantFrom(...places(manifest)), other, (place, value) => {
    const copy = structuredClone(manifest);
    place.slice(0, -1).reduce((inner, key) => inner[key], copy)[place.at(-1)] = value;
    const changed = JSON.parse(JSON.stringify(copy));
    expect(surelyConforms(changed, schema)).toBe(validate(changed));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  [{ path: '../x', type: 'File' }, /leads out/],
  [{ path: '/x', type: 'File' }, /absolute/],
  [{ path: 'x', type: 'SymbolicLink', linkpath: '..' }, /is a link/],
  [{ path: 'x', type: 'File', size: 2 ** 31 }, /limit of 1024 MB/],
])('an archive with %j is refused', async (entry, cause) => {
  const header = new tar.Header({ size: 0, ...entry });
  header.encode();
  const dir = scratch({ archive: zlib.gzipSync(Buffer.concat([header.block, Buffer.alloc(1024)])) });
  await expect(openBundle(path.join(dir, 'archive'))).rejects.toThrow(cause);
});

test('nothing is overwritten unasked, and nothing is half written', async () => {
  const { bundle, digest } = await seal();
  await expect(writeBundle(incident(), bundle)).rejects.toThrow(/--force/);
  const scan = (name) => {
    if (name === 'run.log') throw new Error('a secret');
  };
  await expect(writeBundle(incident({ passing: null }), bundle, { force: true, scan })).rejects.toThrow('a secret');
  expect(fs.readdirSync(path.dirname(bundle))).toEqual(['my bündle', 'my bündle.tar.gz']);
  expect((await openBundle(bundle)).digest).toBe(digest);

  await writeBundle(incident({ passing: null }), bundle, { force: true });
  expect((await openBundle(bundle)).passing).toBeNull();
  await expect(writeBundle(incident(), scratch({ 'manifest.json': '{}' }), { force: true })).rejects.toThrow(
    /other than a bundle/,
  );
});

test('amend seals a copy that names its parent, and inspect shows it', async () => {
  const { archive, digest } = await seal();
  const out = path.join(scratch(), 'amended');
  expect((await cli(['amend', archive, '--out', out, '--waive', 'x1'])).code).toBe(3);
  const amended = await cli([
    'amend',
    archive,
    '--out',
    out,
    '--intended-change',
    '42=>43',
    '--waive',
    'x1',
    '--reason',
    'Retired',
    '--json',
  ]);
  expect(amended.json.digest).not.toBe(digest);
  const [json, text] = await Promise.all([cli(['inspect', out, '--json']), cli(['inspect', out])]);
  expect(json.json).toMatchObject({
    digest: amended.json.digest,
    parent: digest,
    intendedChanges: [{ from: '42', to: '43' }],
    waivers: [{ finding: 'x1', reason: 'Retired' }],
  });
  expect(text.stdout).toMatch(/no required fault.*\n {2}- tests\/cart.spec.ts:4/);
  expect(text.stdout).not.toMatch(/^\s*::/m);
});
