import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import zlib from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readEvidenceFile } from '../../dist/capture/evidence.js';
import { forward } from '../../dist/proxy/upstream.js';
import { LIMITS } from '../../dist/support/limits.js';
import { bodyLimitNotes, withinBodyLimits } from '../../dist/traffic/body-limit.js';
import { ROOT } from '../support/cli.js';
import { exchange, scratch, zipOf } from '../support/io.js';

const LARGE = Buffer.alloc(LIMITS.bodyBytes + 1);
const NOTE = 'Sealed without a body that is larger than the limit of 32 MB: GET /export.';
const harOf = (content, headers = []) => {
  const entry = {
    request: { method: 'GET', url: 'https://a.test/export' },
    response: { status: 200, headers, content },
  };
  return JSON.stringify({ log: { entries: [entry] } });
};

test('a recorded body past its limit is left out, and named', () => {
  const picture = { responseHeaders: [['content-type', 'image/png']], responseBody: LARGE.subarray(0, 300_000) };
  const limited = withinBodyLimits([
    exchange({ url: 'https://a.test/export', responseBody: LARGE }),
    exchange({ url: 'https://a.test/hero.png', ...picture }),
    exchange({ responseBody: LARGE.subarray(1) }),
  ]);
  expect(limited.map(({ responseBody }) => responseBody?.length)).toEqual([undefined, undefined, LIMITS.bodyBytes]);
  expect(bodyLimitNotes(limited)).toEqual([NOTE, expect.stringMatching(/256 KB .*: GET \/hero.png\.$/)]);
});

test.each([
  ['in a file of its own', () => zipOf({ 'a.har': harOf({ _file: 'body' }), body: LARGE })],
  [
    'compressed',
    () =>
      harOf({ text: zlib.gzipSync(LARGE, { level: 1 }).toString('base64'), encoding: 'base64' }, [
        { name: 'content-encoding', value: 'gzip' },
      ]),
  ],
])('so is one that a HAR file holds %s', async (_, make) => {
  const { recording } = await readEvidenceFile(path.join(scratch({ file: await make() }), 'file'));
  expect(recording[0].responseBody).toBeNull();
  expect(bodyLimitNotes(withinBodyLimits(recording))).toEqual([NOTE]);
});

test('the proxy stops reading an answer that never ends, and names the limit', async () => {
  const server = http.createServer((_request, response) => response.write(LARGE.subarray(0, 2 << 20)));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const limit = vi.spyOn(LIMITS, 'liveBodyBytes', 'get').mockReturnValue(1 << 20);
  onTestFinished(() => {
    limit.mockRestore();
    server.close().closeAllConnections();
  });
  const request = exchange({ url: `http://127.0.0.1:${server.address().port}/` });
  await expect(forward(request, false, new AbortController().signal)).rejects.toThrow('limit of 1 MB');
});

test('the manual gives the figure of every limit', () => {
  const table = fs.readFileSync(path.join(ROOT, 'docs/inputs.md'), 'utf8').split('## Limits')[1];
  const size = (bytes) => (bytes < 1 << 20 ? `${bytes >> 10} KB` : `${(bytes / 2 ** 20).toLocaleString('en')} MB`);
  const missing = Object.entries(LIMITS).filter(([name, value]) => {
    const figure = name.endsWith('Bytes') ? size(value) : `${value.toLocaleString('en')} `;
    return !table.includes(` ${figure}`);
  });
  expect(missing).toEqual([]);
});
