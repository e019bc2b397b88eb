import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inSameWords, inWordsOf } from '../../dist/experiments/runs/made-words.js';
import { OwnWords } from '../../dist/proxy/own-words.js';
import { Replay } from '../../dist/proxy/replay.js';
import { routeOf } from '../../dist/traffic/route.js';
import { exchange, HOME } from '../support/facts.js';

const SEEDED = { seed: 20270102, numRuns: 100 };
const SOURCES = { files: new Map([['a.spec.ts', Buffer.from('/wiki /articles')]]), site: { env: {} } };
const AS_JSON = { responseHeaders: [['content-type', 'application/json']] };
const named = (start) => fc.stringMatching(/^[a-zé-]{4,12}$/).map((rest) => start + rest);
const posting = (path, sent) => ({ ...exchange(`POST ${path}`), requestBody: Buffer.from(JSON.stringify(sent)) });
const pathsOf = ({ recording }) => recording.map(({ url }) => decodeURI(new URL(url).pathname));

test('a replay follows a name of letters alone that a run makes up in an address', () => {
  const visits = (name) => [exchange(`PUT /wiki/${name}.md`), exchange(`GET /wiki/${name}.md`, { name }, AS_JSON)];
  const property = fc.property(named('first'), named('later'), (healthy, own) => {
    const words = new OwnWords([healthy], visits(healthy));
    const replay = new Replay(visits(healthy), HOME, false, words);
    const answers = visits(own).map((request) => {
      words.learn(request);
      return replay.answer(request);
    });
    expect(JSON.parse(answers[1].responseBody)).toEqual({ name: own });
    expect(replay.answer(exchange('GET /wiki/undefined.md'))).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

test('a word is learnt once, where the healthy run first gave it, and a constant is not taken for it', () => {
  const run = (slug) => [posting('/notes', { slug: 'readme' }), posting('/notes', { slug })];
  const words = new OwnWords(['bolu-mesa'], [...run('bolu-mesa'), exchange('GET /notes/bolu-mesa')]);
  for (const request of [exchange('GET /notes/early'), ...run('tiko-rana'), exchange('GET /notes/undefined')])
    words.learn(request);
  expect(words.pairs).toEqual([['bolu-mesa', 'tiko-rana']]);
});

const publishing = (slug, ...more) => ({
  ...{ steps: [], assertions: [], snapshots: [] },
  recording: [exchange('POST /articles', { slug }), exchange(`GET /articles/${encodeURI(slug)}`), ...more],
});

test('the name that an app gives to what a run made is written down as in the first run', () => {
  const property = fc.property(named('first'), named('later'), (one, other) => {
    const [first, second] = inSameWords([publishing(one), publishing(other)], SOURCES);
    expect(first.made).toMatchObject([{ value: one, issued: true }]);
    expect(pathsOf(second)).toEqual(pathsOf(first));
  });
  fc.assert(property, SEEDED);
});

test('neither an id, a steady name nor a route that only one run asks is a made-up word', () => {
  const madeBy = (...runs) => inSameWords(runs, SOURCES)[0].made;
  expect(madeBy(publishing('k7Xq2mPz9'), publishing('r4Tn8wLb1'))).toBeUndefined();
  expect(madeBy(publishing('latest'), publishing('latest'))).toBeUndefined();
  expect(madeBy(publishing('latest', exchange('GET /heartbeat')), publishing('latest'))).toBeUndefined();
});

test('a hexadecimal name in a path is an id in every run, or else a made-up word', () => {
  const visiting = (name) => ({
    ...{ steps: [], assertions: [], snapshots: [], recording: [exchange(`GET /files/${name}.yml`)] },
    given: [{ test: 'files', turn: '0 /', name: '/', value: name }],
  });
  const hex = (length) => fc.stringMatching(new RegExp(`^[0-9a-f]{${length}}$`)).map((part) => `note-${part}`);
  const names = fc.integer({ min: 4, max: 12 }).chain((length) => fc.tuple(hex(length), hex(length)));
  const property = fc.property(names, ([one, other]) => {
    fc.pre(one.replace(/\d+/g, '9') !== other.replace(/\d+/g, '9'));
    const [first] = inSameWords([visiting(one), visiting(other)], SOURCES);
    const later = inWordsOf(first.made, visiting(one.replace(/\d/g, 'e').replace(/.$/, 'f')), SOURCES);
    expect(routeOf(later.recording[0], HOME)).toBe(routeOf(first.recording[0], HOME));
  });
  fc.assert(property, SEEDED);
});
