// A request may get the same status as before for another reason: another token, another credential, another input.
import { describe, expect, test } from 'vitest';
import { isSpelledOut, tradesInRequests } from '../../dist/experiments/inputs/trades.js';
import { findRoutes } from '../../dist/faults/find/routes.js';
import { ignoredWrite } from '../../dist/faults/ignored-write.js';
import { decide } from '../../dist/rules/verdict.js';
import { withOldValue } from '../../dist/traffic/sent.js';
import { assertion, comparisonOf, exchange, factsOf, run } from '../support/facts.js';

const [SEALED_TOKEN, TOKEN, KEY] = ['a1b2c3d4e5f6a7b8c9d0', '0d9c8b7a6f5e4d3c2b1a', 'the-key-of-the-fixture'];
const asking = (...recording) =>
  run({ assertions: [assertion('toBe', [42])], recording: recording.map((each, startMs) => ({ ...each, startMs })) });
const issuing = (token) => exchange('POST /tokens', { token });
const me = (headers, status = 200) => exchange('GET /me', {}, { status, requestHeaders: Object.entries(headers) });
const as = (token, status) => me({ authorization: `Bearer ${token}` }, status);

function objections(sealed, patched, { original, gained = [], variables = { KEY } } = {}) {
  const comparison = comparisonOf(sealed, patched, { original });
  comparison.code.words.gained = gained;
  const { findings } = decide(factsOf(comparison, { variables }));
  return findings.flatMap(({ code }) => (/^(account|conditions)-/.test(code) ? code : []));
}

describe('a token that the app has just issued', () => {
  const sealed = asking(issuing(SEALED_TOKEN), as(SEALED_TOKEN));

  test.each([
    ['gives way to another credential', as(KEY)],
    ['goes into a header beside another credential', me({ authorisation: TOKEN, authorization: KEY })],
    ['is sent nowhere', me({})],
  ])('is a question where it %s', (_name, request) =>
    expect(objections(sealed, asking(issuing(TOKEN), request))).toEqual(['conditions-changed']),
  );

  test('may move to another header, or give way where the app refuses it', () => {
    expect(objections(sealed, asking(issuing(TOKEN), me({ 'x-token': TOKEN })))).toEqual([]);
    const original = asking(issuing(TOKEN), as(TOKEN, 401));
    expect(objections(sealed, asking(issuing(TOKEN), as(KEY)), { original })).toEqual([]);
  });

  test('is known where its answer escapes it', () => {
    const token = `${TOKEN}/${TOKEN}`;
    const escaped = { ...issuing(token), responseBody: Buffer.from(JSON.stringify({ token }).replace('/', '\\/')) };
    expect(objections(sealed, asking(escaped, as(token)))).toEqual([]);
  });

  test('must be whole where it is to be refused', () => {
    const revoked = (token, sent = token) => asking(issuing(token), as(sent, 401));
    expect(objections(revoked(SEALED_TOKEN), revoked(TOKEN))).toEqual([]);
    expect(objections(revoked(SEALED_TOKEN), revoked(TOKEN, TOKEN.slice(1)))).toEqual(['conditions-changed']);
  });
});

test('a refusal may gain a header only where the app asks for it', () => {
  const [sealed, patched] = [asking(me({}, 401)), asking(me({ 'x-client': 'none' }, 401))];
  expect(objections(sealed, patched)).toEqual(['conditions-changed']);
  expect(objections(sealed, patched, { original: asking(me({}, 400)) })).toEqual([]);
});

test("a session that is refused may gain a token, and not another request's key", () => {
  const setUp = exchange('PUT /guests', {}, { requestHeaders: [['authorization', KEY]] });
  const session = (more, status) => asking(setUp, me({ cookie: 'sid=1', ...more }, status));
  const withHeader = (header) => objections(session(), session(header), { original: session({}, 403) });
  expect([withHeader({ 'x-csrf': 'abcd' }), withHeader({ authorization: KEY })]).toEqual([[], ['account-added']]);
});

test('a password gives way to a key only where the app refuses it, and not where its route has moved', () => {
  const requestBody = Buffer.from(JSON.stringify({ username: 'ada', password: 'chalk' }));
  const signIn = (status) => asking(exchange('POST /login', {}, { status, requestBody }));
  const variables = { KEY, PASSWORD: 'chalk' };
  const after = (status) => objections(signIn(200), asking(as(KEY)), { original: signIn(status), variables });
  expect([after(401), after(404)]).toEqual([[], ['account-changed']]);
});

test('an emptied field is a trade, and its old value can be put back', () => {
  const signIn = (password, status) =>
    exchange('POST /login', {}, { status, requestBody: Buffer.from(JSON.stringify({ password })) });
  const trying = (...wrong) => asking(signIn(...wrong), signIn('chalk', 200));
  const [trade] = tradesInRequests(comparisonOf(trying('guess', 200), trying('', 403)).traffic);
  const sources = ["signIn('guess')", "signIn('')"].map((text) => new Map([['a', Buffer.from(text)]]));
  expect([trade.from, trade.to, trade.sent.refusal]).toEqual(['guess', '', 403]);
  expect(isSpelledOut(trade, sources, ['a'])).toBe(true);
  expect(withOldValue(trade.sent.old, '')(signIn('')).requestBody).toEqual(signIn('guess').requestBody);
});

describe('a write whose result is that nothing is found', () => {
  function proposed(sealed, patched, { gained = [], original } = {}) {
    const comparison = comparisonOf(sealed, patched, { original });
    comparison.code.words.gained = gained;
    const ground = { ...comparison, routes: findRoutes(comparison.traffic), open: new Set([0]) };
    return ignoredWrite.propose(ground).map(({ fault, required }) => [fault.route, !!required.implied]);
  }

  test('is ignored for a refusal, once code has changed', () => {
    const revoking = asking(exchange('DELETE /token'), as(TOKEN, 401));
    expect(proposed(revoking, revoking)).toEqual([['DELETE /token', false]]);
    const reading = asking(exchange('DELETE /token'), as(TOKEN));
    expect(proposed(reading, reading)).toEqual([]);
  });

  test('must be noticed by a narrower read, where that read found something before it', () => {
    const archiving = (query, before) => ({
      ...asking(exchange('GET /notes', before), exchange('POST /archive'), exchange(`GET /notes${query}`, [])),
      assertions: [assertion('toEqual', [[]])],
    });
    const facts = { gained: ['tag'], original: run({ outcome: 'red' }) };
    const given = (before) => proposed(archiving('', before), archiving('?tag=old', before), facts);
    expect([given(['a note']), given([])]).toEqual([[['POST /archive', true]], []]);
  });
});
