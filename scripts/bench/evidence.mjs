import { createCipheriv, createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import yazl from 'yazl';
import { HAR_HEAD, toHarEntry } from '../../dist/traffic/har.js';

const HAR_ENTRIES = 10_000;
const TRACE_ENTRIES = 2000;
const FRAMES = 1600;
const FRAME_BYTES = 100_000;
const IMAGE_BYTES = 400_000;

/** Bytes that do not compress, and are the same for a seed. */
function noise(seed, length) {
  const key = createHash('md5').update(String(seed)).digest();
  return createCipheriv('aes-128-ctr', key, key).update(Buffer.alloc(length));
}

/** What fills real recordings: one script again and again, distinct answers with distinct tokens, and pictures. */
function filler(index, origin, withImages) {
  const token = noise(index, 24).toString('hex');
  const items = Array.from({ length: 100 }, (_, item) => ({
    id: index * 100 + item,
    title: `Item ${item}`,
    price: item,
  }));
  let [route, type, body] = [`feed/${index}`, 'application/json', JSON.stringify({ nextToken: token, items })];
  if (index % 4 === 0) [route, type, body] = ['vendor.js', 'text/javascript', 'void function () {}();\n'.repeat(1000)];
  if (withImages && index % 20 === 1) [route, type, body] = [`${index}.jpg`, 'image/jpeg', noise(index, IMAGE_BYTES)];
  return {
    method: 'GET',
    url: `${origin}/padding/${route}`,
    requestHeaders: [
      ['accept', '*/*'],
      ['user-agent', 'Mozilla/5.0'],
      ['x-request-id', token.slice(0, 8)],
    ],
    requestBody: Buffer.alloc(0),
    status: 200,
    responseHeaders: [
      ['content-type', type],
      ['cache-control', 'no-store'],
    ],
    responseBody: Buffer.from(body),
    durationMs: 1,
  };
}

function* padded(exchanges, count, withImages) {
  yield* exchanges;
  const last = exchanges.at(-1);
  const origin = new URL(exchanges[0].url).origin;
  for (let index = 0; index < count - exchanges.length; index++) {
    yield { ...filler(index, origin, withImages), startMs: last.startMs + 1 + index };
  }
}

function* harText(exchanges) {
  let before = `{"log":${JSON.stringify(HAR_HEAD).slice(0, -1)},"entries":[`;
  for (const exchange of exchanges) {
    yield before + JSON.stringify(toHarEntry(exchange), null, 2);
    before = ',\n';
  }
  yield ']}}\n';
}

function traceZip(exchanges, frames) {
  const zip = new yazl.ZipFile();
  const add = (name, pieces, compress) =>
    zip.addReadStreamLazy(name, { compress }, (done) => done(null, Readable.from(pieces(), { objectMode: false })));
  const stored = new Set();
  const lines = [];
  for (const exchange of exchanges) {
    const snapshot = { ...toHarEntry({ ...exchange, responseBody: null }), _monotonicTime: exchange.startMs };
    const body = exchange.responseBody;
    if (body) {
      const name = createHash('sha1').update(body).digest('hex');
      snapshot.response.content._sha1 = name;
      if (!stored.has(name)) add(`resources/${name}`, () => [body], body.length !== IMAGE_BYTES);
      stored.add(name);
    }
    lines.push(`${JSON.stringify({ type: 'resource-snapshot', snapshot })}\n`);
  }
  add('0-trace.network', () => lines, true);
  const snapshot = `${JSON.stringify({ type: 'frame-snapshot', snapshot: { html: Array(5000).fill(['DIV', {}, 'text']) } })}\n`;
  add('0-trace.trace', () => Array(frames).fill(snapshot), true);
  for (let frame = 0; frame < frames; frame++)
    add(`resources/page-${frame}.jpeg`, () => [noise(frame, FRAME_BYTES)], false);
  zip.end();
  return zip.outputStream;
}

/**
 * Writes a large piece of evidence that begins with the given exchanges, and returns its path.
 * At scale 1, a trace is 200 MB and a HAR file has 10,000 entries.
 */
export async function makeLargeEvidence(dir, kind, scale, exchanges) {
  const file = path.join(fs.mkdtempSync(path.join(dir, 'evidence-')), kind === 'trace' ? 'trace.zip' : 'large.har');
  const content =
    kind === 'trace'
      ? traceZip(padded(exchanges, Math.round(TRACE_ENTRIES * scale), true), Math.round(FRAMES * scale))
      : harText(padded(exchanges, Math.round(HAR_ENTRIES * scale), false));
  await pipeline(content, fs.createWriteStream(file));
  return file;
}
