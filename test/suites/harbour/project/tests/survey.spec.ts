import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';

test('the harbour is as surveyed', async ({ request }) => {
  const port = await (await request.get('/api/survey')).json();
  const locks = port.locks.map((lock) => lock.state);
  expect(port.quays).toHaveLength(3);
  expect(new Set(port.flags).size).toBe(3);
  expect(port).toHaveProperty('office.hours.opens', '06:00');
  expect(port.tugs).toContainEqual({ name: 'Bison', free: true });
  expect(port.draught).toBeCloseTo(11.25);
  expect(port.permit).toMatch(/^P-\d+$/);
  expect(port.lit).toBeTruthy();
  expect(port.closure).toBeNull();
  expect(port.hazards).not.toContain('wreck');
  expect(port.dues.reduce((sum, due) => sum + due)).toBe(100);
  expect(Object.keys(port.channels)).toEqual(['calling', 'port']);
  expect(port.buoys.join()).toBe('red,green');
  expect(locks.every((state) => state === 'open')).toBe(true);
  expect(port.pilots).toBeGreaterThan(4);
  expect(port.master.includes('Vega')).toBe(true);
  assert.equal(port.cranes, 4);
  if (port.beacon !== 'steady') throw new Error('The beacon is out');
});
