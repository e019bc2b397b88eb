// Finding a fault's place again where the target holds other data than the bundle.
import { expect, test } from 'vitest';
import { criteriaIn } from '../../dist/experiments/sources/criteria.js';
import { followingData } from '../../dist/experiments/sources/readings.js';
import { relocateFaults } from '../../dist/faults/relocate.js';
import { findValue } from '../../dist/faults/value/relocate.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { assertion, exchange, HOME } from '../support/facts.js';

const json = (value) => callsOf([exchange('GET /data', value)], HOME);
const text = (body) =>
  callsOf(
    [exchange('GET /data', {}, { responseHeaders: [['content-type', 'text/plain']], responseBody: Buffer.from(body) })],
    HOME,
  );
const find = (fault, sealed, now, more) =>
  findValue({ kind: 'value', route: 'GET /data', nudge: 'next', ...fault }, sealed, now, {
    changes: [],
    moves: [],
    ...more,
  });

test.each([
  ['the last stays the last', 4, [7, 8, 9], 2],
  ['no other becomes the last', 2, [7, 8, 9], 1],
  ['one past the end comes within', 3, [7, 8, 9], 1],
  ['the first stays the first', 0, [7, 8, 9], 0],
  ['the first page of the same list has lost an item', 4, [1, 2, 3], undefined],
])('among the points of another history, %s', (_name, index, points, found) => {
  const fault = { field: { in: 'json', path: [index] }, value: index + 1 };
  const place = find(fault, json([1, 2, 3, 4, 5]), json(points), { takesOtherData: true });
  expect(place.fault?.field.path[0]).toBe(found);
});

const SEALED = text('# TYPE queue\nqueue{name="in",team="sales"} 140\nqueue{name="out",team="sales"} 3\n');
const RENAMED = text('# TYPE queue\nqueue{owner="sales",name="in"} 150\nqueue{owner="sales",name="out"} 4\n');
const at = (before, word, more) => ({ field: { in: 'text', before, text: word }, value: word, ...more });

test('a text that stands twice keeps its turn under a new name', () => {
  expect(find(at('name="out",team="', 'sales'), SEALED, RENAMED).fault.field.before).toBe('\nqueue{owner="');
});

test('a text is not found again at the end of another value', () => {
  const [sealed, now] = ['<a>PAID</a><b>PAID</b>', '<a>NOT_PAID</a><b>NOT_PAID</b>'].map(text);
  expect(find(at('<a>', 'PAID'), sealed, now).changed).toEqual({ from: 'PAID', to: 'NOT_PAID' });
});

test('a text that is gone gives way to the one in its turn, and not to the first after the same mark', () => {
  expect(find(at(' ', '140'), SEALED, RENAMED).changed).toEqual({ from: '140', to: '150' });
});

test('the last line is lost as before, unless the file is short of a line already', () => {
  const lost = at('', '\nqueue{name="out",team="sales"} 3', { to: '' });
  expect(find(lost, SEALED, RENAMED).fault.value).toBe('\nqueue{owner="sales",name="out"} 4');
  expect(find(lost, SEALED, text('# TYPE queue\nqueue{name="in"} 1\n')).state).toBe('lost');
});

const stack = [{ file: 'a.spec.ts', line: 2 }];
const filesOf = (line) =>
  new Map([['a.spec.ts', Buffer.from(`const { jobs } = await load(); const BAD = ['lost'];\n${line}`)]]);

test.each([
  ['jobs[0].age', 'jobs[0].age', true],
  ['jobs[0].age', '9', undefined],
  ['7', '9', undefined],
])('an expected %s that is now %s follows the data: %s', (was, is, follows) => {
  const sources = [was, is].map((each) => filesOf(`expect(age).toBe(${each});`));
  const run = { assertions: [assertion('toBe', [9], { stack })] };
  expect(followingData([assertion('toBe', [7], { stack })], run, sources)[0].volatile).toBe(follows);
});

test.each([
  ["jobs.some((job) => job.state === 'failed')", 'state', 'failed'],
  ["jobs.filter(({ state }) => 'failed' == state)", 'state', 'failed'],
  ["jobs.find((job) => job.note?.startsWith('Error'))", 'note', 'Error'],
  ['jobs.filter((job) => BAD.includes(job.state))', 'state', 'lost'],
  ['jobs.some((job) => /stuck|dead/i.test(job.note))', 'note', 'DEAD'],
  ['jobs.some((job) => Number(job.lag) > 5 * 60)', 'lag', 300],
  ['jobs.every((job) => Date.parse(job.ends) > Date.now() + 2 * 1000)', 'ends', 2000],
])('%s compares a field with a constant', (subject, name, sought) => {
  expect(criteriaIn(filesOf(`expect(${subject}).toBeFalsy();`), [])({ stack })).toContainEqual(
    expect.objectContaining({ name, value: sought }),
  );
});

test.each([
  [50, 'found'],
  [150, 'found'],
  [250, 'lost'],
])("a page's new route that is first asked at %i ms is %s as a gone one's successor", (startMs, state) => {
  const fault = { kind: 'transport', route: 'GET /jobs', effect: { type: 'drop' } };
  const asked = (route) => [{ ...callsOf([exchange(route)], HOME)[0], direct: false, startMs }];
  const sealed = assertion('toBeVisible', [], { at: 100 });
  const [place] = relocateFaults([{ fault, assertion: 0 }], {
    traffic: { sealed: asked('GET /jobs'), original: [], patched: asked('GET /statuses') },
    routes: new Map([['GET /jobs', { state: 'found', route: 'GET /statuses' }]]),
    pairing: { pairs: [{ sealed, now: sealed, match: 'same' }] },
    ...{ run: { startedAt: 0, steps: [{ began: 200 }] }, changes: [], baseline: { faults: [] } },
  });
  expect(place.state).toBe(state);
});
