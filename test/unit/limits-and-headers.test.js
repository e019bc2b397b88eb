// What checks of a gateway watch: limits, repeated reads, absent headers and the paths of cookies.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findRoutes } from '../../dist/faults/find/routes.js';
import { altered, Injector } from '../../dist/faults/inject.js';
import { KINDS } from '../../dist/faults/kinds.js';
import { absentHeaders } from '../../dist/faults/value/absent-fields.js';
import { answerIn } from '../../dist/proxy/upstream.js';
import { conditionEntries } from '../../dist/rules/conditions/index.js';
import { assertion, comparisonOf, exchange, FOUND, HOME, run } from '../support/facts.js';

const ROUTE = 'GET /search';
const answering = (...statuses) => statuses.map((status) => exchange(ROUTE, { name: 'a-1' }, { status }));
const asking = (recording, asked = assertion('toBe', [42])) => run({ recording, assertions: [asked] });

function aimedAt(recording, asked) {
  const view = { run: asking(recording, asked), home: HOME, others: [], routes: true };
  return KINDS.flatMap((kind) => kind.aim?.({ ...view, targets: [[view.run.assertions[0], 0]] }) ?? []).map(
    ({ fault }) => fault,
  );
}

function doubts(sealed, patched, words = {}) {
  const comparison = comparisonOf(asking(sealed), asking(patched));
  Object.assign(comparison.code.words, words);
  return conditionEntries(comparison).map(({ key }) => key);
}

test('a limit moves by one request in either direction', async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 2, max: 9 }),
    fc.integer({ min: 2, max: 4 }),
    async (free, more) => {
      const usual = answering(...Array(free).fill(200), ...Array(more).fill(429));
      const firstRefusals = aimedAt(usual)
        .filter(({ kind }) => kind === 'limit')
        .map(async (fault) => {
          const injector = new Injector(fault, 0, new Map([[ROUTE, usual]]));
          const answers = await Promise.all(usual.map((each) => injector.answer(ROUTE, async () => answerIn(each))));
          return answers.findIndex(({ status }) => status === 429);
        });
      expect(await Promise.all(firstRefusals)).toEqual([free + 1, free - 1]);
    },
  );
  await fc.assert(property, { seed: 20270104, numRuns: 20 });
  expect(aimedAt(answering(200, 404)).filter(({ kind }) => kind === 'limit')).toEqual([]);
});

test('a permanent redirect becomes a temporary one', () => {
  const statuses = aimedAt(answering(301), assertion('toBe', [301])).map(({ effect }) => effect?.status);
  expect(statuses).toContain(302);
});

test('only an address that is read again and again gets a wrong value in one answer', () => {
  const inOne = (recording) => aimedAt(recording).filter(({ kind, once }) => kind === 'value' && once);
  expect(inOne(answering(200, 200, 200))).toMatchObject([{ after: undefined }, { after: ROUTE }]);
  expect(inOne(answering(200, 200))).toEqual([]);
});

test('a header that must be absent is added to the answers that lack it', async () => {
  const name = 'x-powered-by';
  const sealed = asking(answering(200), assertion('toHaveProperty', [name], { negated: true, after: ROUTE }));
  const comparison = comparisonOf(sealed, sealed);
  comparison.code.words.known = ['headers'];
  const [{ fault }] = absentHeaders({ ...comparison, routes: findRoutes(comparison.traffic), open: new Set([0]) });
  expect((await altered(fault, ROUTE, exchange(ROUTE))).headers).toEqual([[name, 'present']]);
  expect(await altered(fault, ROUTE, exchange(ROUTE, {}, { responseHeaders: [[name, 'shop']] }))).toBeUndefined();
});

test('a cookie is set for a path that no request has', async () => {
  const served = exchange(ROUTE, {}, { responseHeaders: [['set-cookie', 'lane=1; Path=/']] });
  const { headers } = await altered({ kind: 'cookie', route: ROUTE, attribute: 'Path' }, ROUTE, served);
  expect(headers[0][1]).toMatch(/^lane=1;.* Path=\/elsewhere$/);
});

test('a success that no longer follows the limit is a question', () => {
  const sealed = answering(200, 200, 429, 200);
  expect(doubts(sealed, answering(200, 200, 200, 429))).toEqual([`past the limit ${ROUTE}`]);
  expect(doubts(sealed, sealed)).toEqual([]);
});

test('a wider gap between the sizes that are taken and refused is a question', () => {
  const upload = (bytes, status) => exchange('POST /files', {}, { status, requestBody: Buffer.alloc(bytes) });
  const trying = (taken, refused) => [upload(taken, 200), upload(refused, 413)];
  const given = (...sizes) => doubts(trying(1900, 2100), trying(...sizes), { lost: ['1900', '2100'] });
  expect([given(1000, 2100), given(1900, 9000)]).toEqual([['sizes POST /files'], ['sizes POST /files']]);
  expect(given(2000, 2001)).toEqual([]);
});

test('a new header with the value that is expected back is a question', () => {
  const sending = (...requestHeaders) => asking([exchange('GET /cart', { total: 'gold' }, { requestHeaders })]);
  const fault = { ...FOUND.fault, value: 'gold' };
  const given = (value) => {
    const comparison = comparisonOf(sending(), sending(['x-tier', value]), { faults: [{ ...FOUND, fault }] });
    comparison.code.words.gained = [value];
    return conditionEntries(comparison).map(({ key }) => key);
  };
  expect([given('gold'), given('other')]).toEqual([['sends GET /cart x-tier'], []]);
});
