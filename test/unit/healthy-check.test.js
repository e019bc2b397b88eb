import { expect, test } from 'vitest';
import { HealthyCheck } from '../../dist/experiments/runs/healthy-check.js';

const LABEL = { purpose: 'fault', title: 'With a fault', expected: 'any' };
const FAULT = { kind: 'transport', route: 'GET /stock', status: 500 };
const PAST_SETUP = { ...FAULT, afterSetup: true };
const runOf = (outcome) => ({ outcome, mode: 'replay', delivered: true, recording: [], assertions: [], misses: [] });

/** A check whose every faulted run has this outcome, and the faults that it was run under. */
function checkThatEnds(outcome) {
  const faults = [];
  const run = async (_subject, { fault }) => runOf(fault && faults.push(fault) ? outcome : 'green');
  return { faults, check: new HealthyCheck({ run, network: {} }, { check: { id: 'stock' } }, runOf('green')) };
}

test('all who ask for the first run under a fault share one, and a further run is a new one', async () => {
  const { check, faults } = checkThatEnds('red');
  const [measured, challenged] = await Promise.all([check.firstRun(FAULT, LABEL), check.firstRun({ ...FAULT }, LABEL)]);
  expect(challenged).toBe(measured);
  expect(await check.play({ fault: FAULT }, LABEL)).not.toBe(measured);
  expect(faults).toEqual([FAULT, FAULT]);
});

test.each([
  ['green', [FAULT]],
  ['red', [FAULT, PAST_SETUP]],
])('after a %s run with the fault in the setup too, the runs are %j', async (outcome, expected) => {
  const { check, faults } = checkThatEnds(outcome);
  await Promise.all([check.firstRun(FAULT, LABEL), check.firstRun(PAST_SETUP, LABEL)]);
  expect(faults).toEqual(expected);
});
