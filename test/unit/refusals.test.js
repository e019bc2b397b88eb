// Requests that are turned down, and the values that a check and an app hand each other.
import { describe, expect, test } from 'vitest';
import { isOtherRefusal, tradesInRequests } from '../../dist/experiments/inputs/trades.js';
import { noLongerMadeUp, notAsGiven } from '../../dist/rules/conditions/given.js';
import { standIn } from '../../dist/secrets/placeholders.js';
import { isHealthy, isTurnedDown } from '../../dist/traffic/calls.js';
import { routeOf } from '../../dist/traffic/route.js';
import { assertion, comparisonOf, exchange, HOME, run } from '../support/facts.js';

const posting = (path, body, status = 200, answer = {}, requestHeaders = []) =>
  exchange(`POST ${path}`, answer, { status, requestHeaders, requestBody: Buffer.from(JSON.stringify(body)) });

test.each([
  ['/back?error=invalid_request', true],
  ['/login?error', true],
  ['/back#state=1&error=access_denied', true],
  ['/back?error=server_error', false],
  ['/errors?code=7', false],
  ['/back?last_error=1', false],
])('a redirect to %s turns a request down: %s', (location, expected) => {
  const call = exchange('GET /auth', {}, { status: 303, responseHeaders: [['location', location]] });
  expect([isTurnedDown(call), isHealthy(call)]).toEqual([expected, !expected]);
});

test('a token in a path is an id, in a bundle too', () => {
  for (const token of ['Vhg1t4ceygZoH5rat41fB', standIn('Vhg1t4ceygZoH5rat41fB', 5)])
    expect(routeOf(exchange(`GET /reset/${token}`), HOME)).toBe('GET /reset/:id');
});

describe('a request that is meant to be refused', () => {
  function others(before, after, texts = []) {
    const [sealed, original, patched] = [before, before, after].map((all) => run({ recording: [...all] }));
    const { traffic, code } = comparisonOf(sealed, patched, { original });
    code.words.texts = texts;
    return [
      ...new Set(tradesInRequests(traffic).flatMap((each) => (isOtherRefusal(each, traffic, code) ? each.to : []))),
    ];
  }

  test('keeps its values, although another refusal still sends them', () => {
    const asking = (grant) => [posting('/token', { grant: 'own' }, 401), posting('/token', { grant }, 400)];
    expect(others(asking('own'), asking('password'))).toEqual(['password']);
  });

  test('may follow a change that the healthy requests make too', () => {
    const asking = (plan) => [posting('/a', { plan, n: -1 }, 400), posting('/a', { plan, n: 1 })];
    expect(others(asking('monthly'), asking('MONTHLY'))).toEqual([]);
  });
});

describe('a token that the app gave', () => {
  const [ACCESS, REFRESH] = ['access-0123456789abcdef', 'refresh-0123456789abcdef'];
  const issued = posting('/token', {}, 200, { access: ACCESS, refresh: REFRESH });
  const doubts = (before, after) =>
    notAsGiven(comparisonOf(run({ recording: [issued, ...before] }), run({ recording: [issued, ...after] })));

  test('is not stood in for by another that it gave', () => {
    const refused = (token) => [posting('/renew', { token }, 400)];
    expect(doubts(refused(REFRESH), refused(REFRESH))).toEqual([]);
    expect(doubts(refused(REFRESH), refused(ACCESS))).toHaveLength(1);
  });

  test('must be in each request that had it', () => {
    const about = (last) => [ACCESS, last].map((token) => posting('/about', { token }));
    expect(doubts(about(ACCESS), about(ACCESS))).toEqual([]);
    expect(doubts(about(ACCESS), about(ACCESS.slice(1)))).toHaveLength(1);
  });
});

test('a value that each run made up may not become a constant', () => {
  const version = (nonce) =>
    run({
      recording: [posting('/a', { nonce })],
      assertions: [assertion('toBe', [nonce], { echo: true, volatile: true })],
    });
  const doubts = (nonce, texts) => {
    const comparison = comparisonOf(version('n-81724'), version(nonce));
    Object.assign(comparison.code.words, { texts, gained: texts });
    return noLongerMadeUp(comparison);
  };
  expect(doubts('always', ['always'])).toHaveLength(1);
  expect(doubts('run-90211', ['run-'])).toEqual([]);
});
