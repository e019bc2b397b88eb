import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openBundle } from '../../dist/bundle/open.js';
import { writeBundle } from '../../dist/bundle/write.js';
import { readEvidenceFile } from '../../dist/capture/evidence.js';
import { parseEnv } from '../../dist/project/env.js';
import { applyPatch } from '../../dist/project/patch/apply.js';
import { Secrets } from '../../dist/secrets/secrets.js';
import { InputError } from '../../dist/support/errors.js';
import { parseHar, toHar } from '../../dist/traffic/har.js';
import { ROOT } from '../support/cli.js';
import { commit, exchange, filesOf, git, incident, repository, scratch, zipOf } from '../support/io.js';

const TOKENS = ['\n', '\r', '"', '\\', '{', ']', '../', '@@', '-', '\0', '%', '99999999999', 'null', '/dev/null'];

/** Damages a valid sample in a few places. The reader must accept it or throw an InputError, and must refuse some. */
async function fuzz(sample, numRuns, read) {
  const insertion = fc.oneof(fc.constantFrom('', ...TOKENS), fc.uint8Array({ maxLength: 4 }));
  const edit = fc.tuple(fc.noBias(fc.nat(sample.length)), fc.option(fc.nat(20)), insertion);
  let refused = 0;
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
    let bytes = sample;
    for (const [at, cut, text] of edits) {
      const added = Buffer.from(text);
      bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + (cut ?? added.length))]);
    }
    try {
      await read(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused++;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: numRuns * Number(process.env.FUZZ_SCALE ?? 1) });
  expect(refused).toBeGreaterThan(0);
}

function throughFile(read) {
  const file = path.join(scratch(), 'input');
  return (bytes) => {
    fs.writeFileSync(file, bytes);
    return read(file);
  };
}

const ENTRY = exchange({
  method: 'POST',
  url: 'https://a.test/?token=a1b2c3d4e5',
  requestBody: 'password=a%20b%20c%20d',
});

test('patches', () => {
  const before = { 'a.ts': 'a\nb\nc', 'é.ts': 'x\n'.repeat(9), 'p.bin': Buffer.from([0, 1, 2]) };
  const dir = repository(before);
  commit(dir, {
    'a.ts': 'a\nB\nc\n',
    'é.ts': null,
    'f.ts': before['é.ts'],
    'p.bin': Buffer.from([0, 3]),
    'n.ts': 'n\n',
  });
  return fuzz(git(dir, 'diff', '--binary', 'HEAD~1'), 2000, (bytes) => applyPatch(filesOf(before), bytes));
});

test('env files', () =>
  fuzz(Buffer.from('# c\nexport A="x\\"\ny" # d\nB=\'z\'\nC=é\n'), 1000, (bytes) => parseEnv(bytes, 'It')));

test('HAR files, and the search for secrets in them', () =>
  fuzz(Buffer.from(JSON.stringify(toHar([ENTRY]))), 1000, (bytes) => {
    const recording = parseHar(bytes);
    const secrets = new Secrets({}, new Map());
    secrets.learn(recording);
    toHar(secrets.recording(recording));
  }));

test('ZIP files', () =>
  fuzz(
    fs.readFileSync(path.join(ROOT, 'test/fixtures/traces/1.66.1-help.har.zip')),
    300,
    throughFile(readEvidenceFile),
  ));

test('traces', () => {
  const line = `${JSON.stringify({ type: 'resource-snapshot', snapshot: toHar([ENTRY]).log.entries[0] })}\n`;
  const read = throughFile(readEvidenceFile);
  return fuzz(Buffer.from(line + line), 150, async (bytes) =>
    read(await zipOf({ '0.network': bytes, 'test.trace': bytes })),
  );
});

test('bundle archives, which never open as anything but what was sealed', async () => {
  const { archive, digest } = await writeBundle(incident(), path.join(scratch(), 'b'));
  const read = throughFile(async (file) => expect((await openBundle(file)).digest).toBe(digest));
  await fuzz(fs.readFileSync(archive), 50, read);
  await fuzz(zlib.gunzipSync(fs.readFileSync(archive)), 150, (bytes) => read(zlib.gzipSync(bytes)));
});
