// A release that gives a value another type, another form or another place.
import { expect, test } from 'vitest';
import { madeUpAddress } from '../../dist/faults/find/carried.js';
import { altered } from '../../dist/faults/inject.js';
import { findValue } from '../../dist/faults/value/relocate.js';
import { doubtAbout } from '../../dist/faults/variants.js';
import { declarationOf } from '../../dist/model/changes.js';
import { accepts, withChanges } from '../../dist/model/predicate.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { assertion, exchange, FOUND, HOME } from '../support/facts.js';

test.each([
  [3, '3'],
  ['3', 3],
  [true, 'true'],
  [-1.5, '-1.5'],
  [3, 4],
  [3, 'three'],
  [null, []],
  [[], null],
  ['', null],
])('what a report proposes to declare turns %j into %j', (from, to) => {
  expect(withChanges([from], [declarationOf({ from, to })])).toEqual([to]);
});

test('a declared type leaves other values and longer texts alone', () => {
  expect(withChanges([4, '3', 'page 3'], [declarationOf({ from: 3, to: '3' })])).toEqual([4, '3', 'page 3']);
});

test('where only a type is asked for, a type is declared', () => {
  const args = [{ $matcher: 'Any', sample: { $function: 'Number' }, inverse: false }];
  const declared = withChanges(args, [declarationOf({ from: 1, to: 'e1d6' }, args)]);
  const takes = (value) => accepts({ matcher: 'toEqual', negated: false, args: declared }, value);
  expect([takes('b7a0'), takes(1)]).toEqual([true, false]);
});

test.each([
  ['A-10001', false],
  ['A-100000', true],
  ['B-10000', true],
  ['A-10000x', true],
])('where a declared number has outgrown its pattern, %s is a fault: %s', (value, isFault) => {
  const asking = ($regex, received) => assertion('toMatch', [{ $regex, flags: '' }], { received });
  const pair = { sealed: asking('^A-\\d{4}$', 'A-10000'), now: asking('.', 'A-10000'), match: 'changed' };
  const baseline = { assertions: [asking('^A-\\d{4}$', 'A-9999')] };
  expect(doubtAbout(FOUND, { baseline, pairing: { pairs: [pair], added: [] } }).mayLeak(value)).toBe(isFault);
});

test('a short id that a write issued is an id in a route, and a word like it is none', () => {
  const recording = [exchange('POST /notes', { id: 'cafe' }), exchange('GET /notes/cafe'), exchange('GET /face')];
  expect(callsOf(recording, HOME).map(({ route }) => route)).toEqual(['POST /notes', 'GET /notes/:id', 'GET /face']);
});

test.each(['2eab', 'cafe', '45be'])('the issued id %s is carried on, whether or not it looks like one', (id) => {
  const sideOf = (issued, asked = issued) => [
    callsOf([exchange('POST /notes', { id: issued }), exchange(`GET /notes/${asked}`)], HOME),
    { route: 'GET /notes/:id' },
  ];
  expect(madeUpAddress(sideOf(1), sideOf(id))).toBeUndefined();
  expect(madeUpAddress(sideOf(1), sideOf(id, 99))).toBe('/notes/99');
});

test.each([
  [{ items: 12, data: [] }, [], { state: 'found', fault: { field: { path: ['items'] }, value: 12 } }],
  [{ items: 12, size: 12 }, [], { state: 'lost', move: { from: 'x-total', to: 'items' } }],
  [{ items: 12, size: 12 }, [{ from: 'x-total', to: 'size' }], { fault: { field: { path: ['size'] } } }],
  [{ items: 11 }, [], { state: 'lost' }],
  [[], [], { state: 'missing' }],
])('a header is looked for in the answer %j, given the moves %j', (body, moves, place) => {
  const sealed = callsOf([exchange('GET /books', [], { responseHeaders: [['x-total', '12']] })], HOME);
  const fault = { kind: 'value', route: 'GET /books', field: { in: 'header', name: 'x-total' }, value: '12' };
  const now = callsOf([exchange('GET /books', body)], HOME);
  expect(findValue(fault, sealed, now, { changes: [], moves })).toMatchObject(place);
});

test.each([
  ['read write', ['read', 'write'], { nudge: 'next' }, ['read', 'writx']],
  ['a, b', ['a', 'b'], { to: 'a, b, c' }, ['a', 'b', 'c']],
  ['a,b', ['a', 'b'], { to: 'b' }, ['b']],
  ['a,b', ['b', 'a'], {}, 'missing or lost'],
  ['a,b', ['a', 'b', 'c'], {}, 'missing or lost'],
])('a fault in the text %j follows it into the list %j: %j', async (value, list, change, wrong) => {
  const [sealed, now] = [value, list].map((scope) => callsOf([exchange('GET /me', { scope })], HOME));
  const fault = { kind: 'value', route: 'GET /me', field: { in: 'json', path: ['scope'] }, value, ...change };
  const place = findValue(fault, sealed, now, { changes: [], moves: [] });
  const answer = place.state === 'found' && (await altered(place.fault, 'GET /me', now[0]));
  expect(answer ? JSON.parse(answer.body).scope : 'missing or lost').toEqual(wrong);
});
