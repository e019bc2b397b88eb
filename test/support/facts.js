// Facts as the stages would give them, for testing the rules with no run.
import { pairAssertions } from '../../dist/experiments/pairing.js';
import { alignSteps } from '../../dist/experiments/steps.js';
import { callsOf } from '../../dist/traffic/calls.js';

export const HOME = 'http://app.test';
const FILE = 'a.spec.ts';

export const exchange = (route, json = {}, more = {}) => ({
  ...{ method: route.split(' ')[0], url: HOME + route.split(' ')[1], requestHeaders: [], requestBody: Buffer.alloc(0) },
  ...{ status: 200, responseHeaders: [], responseBody: Buffer.from(JSON.stringify(json)), startMs: 0, durationMs: 1 },
  ...more,
});

export const assertion = (matcher, args, more = {}) => ({
  ...{ matcher, args, negated: false, subject: 'value', received: args[0], passed: true },
  ...{ stack: [{ file: FILE, line: 5 }], test: 'one', at: 1000, ...more },
});

export const step = (call, selector, at = 100, more = {}) => ({
  call: `Frame.${call}`,
  selector,
  stack: [{ file: FILE, line: at }],
  test: 'one',
  at,
  ...more,
});

export const run = (more = {}) => ({
  ...{ id: 'run', outcome: 'green', mode: 'live', startedAt: 0, wallMs: 1, targetRequests: 1, delivered: true },
  ...{
    tests: [],
    assertions: [],
    steps: [],
    snapshots: [],
    recording: [exchange('GET /cart', { total: 42 })],
    refused: [],
    misses: [],
  },
  ...more,
});

/** A run that failed at its last assertion. */
export const red = (assertions, more = {}) =>
  run({
    outcome: 'red',
    assertions: assertions.map((each, i) => ({ ...each, passed: i < assertions.length - 1 })),
    failure: { message: 'It failed.', assertion: assertions.length - 1, at: 1000 },
    ...more,
  });

const FAULT = { kind: 'value', route: 'GET /cart', field: { in: 'json', path: ['total'] }, value: 42, nudge: 'next' };
export const FOUND = {
  state: 'found',
  fault: FAULT,
  required: { id: 'f', fault: FAULT, assertion: 0, caughtBy: 'it' },
};
export const attempt = (result, found = FOUND) => ({ found, result, run: run({ id: 'faulted' }), control: 'control' });

/** Two runs side by side, with one fault on the first assertion, which the patched check caught. */
export function comparisonOf(sealed, patched, { original = sealed, ...more } = {}) {
  const baseline = { ...sealed, faults: [FOUND.required], accounts: null };
  const pairing = pairAssertions(baseline, patched, HOME, []);
  const [before, today, after] = [sealed, original, patched].map(({ recording }) => callsOf(recording, HOME));
  return {
    check: { id: FILE, kind: 'playwright', file: FILE, entries: [FILE], requirements: [], env: {} },
    ...{ baseline, run: patched, home: HOME, changes: [], pairing },
    traffic: { sealed: before, original: today, patched: after, originalGreen: original.outcome === 'green' },
    steps: alignSteps({ steps: sealed.steps, pages: sealed.snapshots }, patched, pairing, []),
    code: {
      files: [FILE],
      edited: [],
      lost: [],
      lostScripts: [],
      fields: [],
      fallbacks: [],
      literals: [],
      words: { known: [], lost: [], gained: [], texts: [] },
      statuses: [],
      seed: 1,
    },
    scope: { assertions: [...sealed.assertions.keys()], routes: true },
    ...{ faults: [FOUND], attempts: [attempt('caught')], reworked: [], broken: [], complete: true, ...more },
  };
}

/** The facts of a verification that has run to its end. With no `more`, it is a PASS. */
export function factsOf(comparison, more = {}) {
  const { check, baseline, run: healthy } = comparison;
  const manifest = {
    check,
    failure: { message: '', overlap: false },
    intendedChanges: [],
    waivers: more.waivers ?? [],
    accountKey: 'k',
  };
  return {
    incident: { manifest, baseline, failing: [], passing: [] },
    ...{
      home: HOME,
      binding: { target: HOME },
      executor: 'playwright',
      repetitions: 1,
      changedFiles: [FILE],
      sources: new Map(),
      variables: {},
    },
    loaded: { check, sealed: [], sealedLocations: [], failureFailsRun: true },
    original: { runs: [run()], diagnosis: { state: 'fixed' } },
    ...{ live: [[healthy]], comparison, mutation: { mutants: [] }, siblings: [], siblingsRun: true, ...more },
  };
}
