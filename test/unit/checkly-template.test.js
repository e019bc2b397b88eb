import { afterAll, expect, it, vi } from 'vitest';
import { render } from '../../dist/runners/api/template.js';

vi.useFakeTimers({ now: new Date('2028-03-31T04:05:06.007Z') });
afterAll(() => vi.useRealTimers());

it.each([
  ['', '2028-03-31T04:05:06+00:00'],
  ['"last month" "YYYY-MM-DD"', '2028-02-29'],
  ['"in 20 hours" "D.M.YY H:mm:ss.SSS"', '1.4.28 0:05:06.007'],
  ['"yesterday" "ddd, DD MMM YYYY [at] h A"', 'Thu, 30 Mar 2028 at 4 AM'],
  ['"X x"', '1838088306 1838088306007'],
])('fills in {{moment %s}}', (args, text) => expect(render(`{{moment ${args}}}`, {})).toBe(text));

it.each(['"Do"', '"DDD"', '"soon" "YYYY"', '"2 days" "YYYY"', '"in 999999 years" "YYYY"'])(
  'does not guess at {{moment %s}}',
  (args) => expect(() => render(`{{moment ${args}}}`, {})).toThrow(/only Checkly can fill in/),
);
