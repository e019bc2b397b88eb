import { AlertEscalationBuilder as Escalate, RetryStrategyBuilder as Retry } from 'checkly/constructs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { requirementsOf } from '../../dist/project/checkly/requirements.js';

const of = (fields, windows = []) =>
  requirementsOf(
    { logicalId: 'c', checkType: 'API', frequency: 5, locations: ['a', 'b'], tags: ['t'], channels: [], ...fields },
    { checks: [], windows },
    {},
  );

/** The directions as the model of a check defines them. */
const HOLDS = {
  'at-most': (a, b) => (b ?? Infinity) <= (a ?? Infinity),
  'at-least': (a, b) => b >= a,
  superset: (a, b) => b === null || (a?.every((item) => b.includes(item)) ?? false),
  subset: (a, b) => b.every((item) => a.includes(item)),
  equal: (a, b) => a === b,
  'keep-true': (a, b) => !a || b,
  'keep-false': (a, b) => a || !b,
};
const isQuieter = (before, after) =>
  before.some(({ value, direction, uncertain }, index) => !uncertain && !HOLDS[direction](value, after[index].value));

const policy = (alertSettings) => ({ alertSettings, useGlobalAlertSettings: false });
const runs = (...args) => policy(Escalate.runBasedEscalation(...args));
const minutes = (count) => policy(Escalate.timeBasedEscalation(count));
const share = (percentage) => runs(1, undefined, { enabled: true, percentage });
const fixed = (options) => ({ retryStrategy: Retry.fixedStrategy(options) });
const email = (address, events) => ({ channels: [{ type: 'EMAIL', config: { address }, ...events }] });
const group = (fields) => ({ group: { channels: [], v: 2, ...fields } });
const suite = (tags) => ({ checkType: 'PLAYWRIGHT', suite: { tags, projects: [] } });
const browser = (playwrightConfig) => ({ checkType: 'BROWSER', playwrightConfig });

it.each([
  ['more failed runs', runs(1), runs(2)],
  ['minutes in place of the first failure', runs(1), minutes(5)],
  ['more runs than the minutes came to', minutes(5), runs(3)],
  ["the account's policy", runs(1), {}],
  ['half of the locations', runs(1), share(50)],
  ['fewer reminders', runs(1, { amount: 2, interval: 5 }), runs(1)],
  ['doubleCheck', { retryStrategy: null }, {}],
  [
    'a longer back-off',
    fixed({ baseBackoffSeconds: 5 }),
    { retryStrategy: Retry.exponentialStrategy({ baseBackoffSeconds: 5 }) },
  ],
  ['retries elsewhere', fixed(), fixed({ sameRegion: false })],
  ['retries of every failure', fixed({ onlyOn: 'NETWORK_ERROR' }), fixed()],
  ['no failure alerts', email('a@x.test'), email('a@x.test', { sendFailure: false })],
  ['no degraded alerts', email('a@x.test', { sendDegraded: true }), email('a@x.test')],
  [
    'a group that overrides the channels',
    email('a@x.test'),
    { ...email('a@x.test'), ...group({ useGlobalAlertSettings: true }) },
  ],
  ['channels in a group that sets no policy', email('a@x.test'), group(email('a@x.test'))],
  ['a deactivated group', {}, group({ activated: false })],
  ["a group's fewer locations", {}, group({ locations: ['a'] })],
  [
    'an older group that leaves runParallel out',
    { runParallel: true },
    { runParallel: true, ...group({ v: undefined }) },
  ],
  ['a tag filter', suite([]), suite(['@a'])],
  ['fewer tags', suite(['@a', '@b']), suite(['@a'])],
  ['no limit on a test', browser(), browser({ timeout: 0 })],
  [
    'a longer heartbeat',
    ...[1, 2].map((period) => ({ checkType: 'HEARTBEAT', heartbeat: { period, periodUnit: 'hours' } })),
  ],
])('%s is quieter, and the way back is not', (_, before, after) => {
  expect([isQuieter(of(before), of(after)), isQuieter(of(after), of(before))]).toEqual([true, false]);
});

it.each([
  ['two runs and five minutes', runs(2), minutes(5)],
  ['a share that one location exceeds', runs(1), share(10)],
  ['doubleCheck, spelled out', {}, fixed({ maxRetries: 1, baseBackoffSeconds: 0, sameRegion: false })],
  ['default limits, spelled out', {}, { maxResponseTime: 20_000, degradedResponseTime: 5000 }],
])('%s are the same', (_, one, other) => {
  expect(of(one)).toEqual(of(other));
});

it('sees a redirected channel and a maintenance window', () => {
  expect(isQuieter(of(email('a@x.test')), of(email('b@x.test')))).toBe(true);
  const window = (tags) => [{ tags, startsAt: '2030-01-01T00:00:00Z', endsAt: '2031-01-01T00:00:00Z' }];
  expect([['t'], ['other']].map((tags) => isQuieter(of({}), of({}, window(tags))))).toEqual([true, false]);
});

it('gives the same requirements where settings move to either kind of group', () => {
  const settings = fc.record({
    muted: fc.boolean(),
    activated: fc.boolean(),
    runParallel: fc.boolean(),
    locations: fc.subarray(['a', 'b', 'c'], { minLength: 1 }),
    retryStrategy: fc.constantFrom(null, Retry.singleRetry(), Retry.linearStrategy({ maxRetries: 4 })),
    alerts: fc.constantFrom(runs(3), minutes(10), share(60), { useGlobalAlertSettings: true }),
    channel: fc.constantFrom(email('a@x.test'), { channels: [{ id: 3 }] }),
  });
  fc.assert(
    fc.property(settings, fc.constantFrom(2, undefined), ({ alerts, channel, ...rest }, v) => {
      const all = { ...rest, ...alerts, ...channel };
      expect(of(group({ ...all, v }))).toEqual(of(all));
    }),
    { seed: 4 },
  );
});
