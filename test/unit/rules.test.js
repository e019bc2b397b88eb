import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { settle } from '../../dist/commands/grade/facts.js';
import { RULE_IDS } from '../../dist/model/finding.js';
import { CATALOG } from '../../dist/rules/catalog.js';
import { combine, decide } from '../../dist/rules/verdict.js';
import { ROOT } from '../support/cli.js';
import { assertion, attempt, comparisonOf, exchange, FOUND, factsOf, HOME, red, run, step } from '../support/facts.js';

const TOTAL = assertion('toBe', [42]);
const SEALED = run({ assertions: [TOTAL] });
const unchanged = (more) => comparisonOf(SEALED, SEALED, more);
const outcome = (facts) => {
  const { verdict, findings } = decide(facts);
  return [verdict, ...findings.filter((each) => each.verdict === verdict).map(({ code }) => code)].join(' ');
};

describe('the ledger', () => {
  const finding = fc.record({
    id: fc.uuid(),
    verdict: fc.constantFrom('FAILED', 'UNCERTAIN', 'NOTE'),
    locations: fc.constant([]),
  });
  const PROOF = { by: 'digest', digest: 'd' };
  const entry = fc.oneof(
    { weight: 25, arbitrary: fc.constant({ kind: 'step', subject: 's', proof: [PROOF], findings: [] }) },
    fc.record({
      kind: fc.constantFrom('assertion', 'evidence'),
      subject: fc.string(),
      proof: fc.constantFrom([], [PROOF]),
      findings: fc.array(finding, { maxLength: 2 }),
    }),
  );
  const judgement = fc.record({ entries: fc.array(entry, { minLength: 1, maxLength: 3 }), summary: fc.constant('s') });
  const judgements = fc.record(Object.fromEntries(RULE_IDS.map((id) => [id, judgement])));
  const holds = (check) =>
    fc.assert(
      fc.property(judgements, (all) =>
        check(
          all,
          Object.values(all).flatMap(({ entries }) => entries),
        ),
      ),
      { seed: 7, numRuns: 500 },
    );

  test('no PASS has an open obligation, and FAILED has a refuted one', () => {
    const seen = new Set();
    holds((all, entries) => {
      const { verdict, obligations } = combine(all, 'check', []);
      const has = (wanted) => entries.some(({ findings }) => findings.some((each) => each.verdict === wanted));
      const isProved = entries.every(({ proof }) => proof.length > 0) && !has('UNCERTAIN');
      expect(verdict).toBe(has('FAILED') ? 'FAILED' : isProved ? 'PASS' : 'UNCERTAIN');
      expect(obligations.every(({ status, proof }) => status === 'proved' && proof.length > 0)).toBe(
        verdict === 'PASS',
      );
      seen.add(verdict);
    });
    expect(seen.size).toBe(3);
  });

  test('a waiver settles a dispute, and never supplies evidence', () => {
    holds((all, entries) => {
      const waivers = entries.flatMap(({ findings }) => findings.map(({ id }) => ({ finding: id, reason: 'known' })));
      const isSettled = ({ kind, proof, findings }) => proof.length > 0 || (kind !== 'evidence' && findings.length > 0);
      expect(combine(all, 'check', waivers).verdict).toBe(entries.every(isSettled) ? 'PASS' : 'UNCERTAIN');
    });
  });

  test('complete facts pass, with a faulted run and its control as the proof of an assertion', () => {
    const { verdict, obligations } = decide(factsOf(unchanged()));
    expect(verdict).toBe('PASS');
    expect(obligations.find(({ kind }) => kind === 'assertion').proof).toEqual([
      { by: 'fault', fault: 'f', run: 'faulted', control: 'control' },
    ]);
  });

  test.each(['loaded', 'original', 'live', 'comparison', 'mutation', 'siblingsRun'])(
    'facts without `%s` do not pass',
    (stage) => {
      expect(decide(factsOf(unchanged(), { [stage]: undefined })).verdict).toBe('UNCERTAIN');
    },
  );

  test('a missed fault stops a PASS, whatever it is said to be about', () => {
    const sealed = run({ assertions: [TOTAL], steps: [step('press', 'input')] });
    for (const about of [undefined, 'Frame.press input', 'something that has no obligation']) {
      const found = { ...FOUND, required: { ...FOUND.required, id: 'g', assertion: undefined, about } };
      const more = { faults: [FOUND, found], attempts: [attempt('caught'), attempt('missed', found)] };
      expect(outcome(factsOf(comparisonOf(sealed, sealed, more)))).toBe('FAILED fault-missed');
    }
  });

  test('a deadline gives UNCERTAIN, and lists what is open', async () => {
    async function* stages() {
      yield factsOf(unchanged(), { siblingsRun: false });
      await new Promise(() => {});
    }
    const { verdict, findings } = decide(
      await settle(factsOf(unchanged(), { live: undefined }), stages(), Date.now() + 20),
    );
    expect(verdict).toBe('UNCERTAIN');
    expect(findings).toMatchObject([
      { code: 'out-of-time', message: expect.stringContaining('1 obligation open: Every check') },
    ]);
  });
});

describe('assertion-identity', () => {
  const graded = (assertions, more, sealed = SEALED) =>
    outcome(factsOf(comparisonOf(sealed, run({ assertions }), more)));
  const bound = assertion('toBeGreaterThan', [0], { received: 42 });

  test('a changed assertion is as good as the faults that it catches', () => {
    expect(graded([bound])).toBe('PASS');
    expect(graded([bound], { attempts: [attempt('missed')] })).toBe('FAILED fault-missed');
    expect(graded([bound], { attempts: [attempt('swallowed')] })).toBe('FAILED assertion-cannot-fail');
    expect(graded([], { attempts: [attempt('masked')] })).toBe('FAILED assertion-removed');
  });

  test.each([
    ['is not delivered', { attempts: [attempt('unclear')] }, 'fault-not-delivered'],
    ['cannot be found', { faults: [{ ...FOUND, state: 'lost', reason: 'gone' }], attempts: [] }, 'fault-unplaced'],
    ['the original misses too', { attempts: [attempt('excused')] }, 'assertion-unproven'],
  ])('a fault that %s proves nothing', (_name, more, code) => {
    expect(graded([bound], more)).toMatch(new RegExp(`^UNCERTAIN.* ${code}`));
  });

  test('a line that could never fail may go, and one that could may not', () => {
    const second = (more) =>
      run({
        assertions: [
          TOTAL,
          assertion('toBeTruthy', [], { stack: [{ file: 'b.ts', line: 1 }], breakable: true, ...more }),
        ],
      });
    expect(graded([TOTAL], {}, second({ received: { $locator: 'h1' } }))).toBe('PASS');
    expect(graded([TOTAL], {}, second({ received: 'yes' }))).toBe('FAILED assertion-removed');
  });

  test('each line of an aria snapshot needs its proof', () => {
    const aria = (...lines) =>
      assertion('toMatchAriaSnapshot', [lines.map((line) => `- ${line}`).join('\n')], {
        subject: 'locator',
        selector: 'nav',
      });
    const sealed = run({ assertions: [aria('link "A"', 'heading "B" [level=1]')] });
    expect(graded([aria('link "A"', 'link "C"', 'heading "B" [level=1]')], {}, sealed)).toBe('PASS');
    expect(graded([aria('link "A"')], {}, sealed)).toBe('UNCERTAIN assertion-unproven');
    expect(graded([aria('link "A"', 'heading "B"')], {}, sealed)).toBe('FAILED assertion-weakened');
  });

  test('a count that comes to something else is a changed expected value, although its faults are caught', () => {
    const counting = (count) => [assertion('toBe', [count])];
    expect(graded(counting(4), {}, run({ assertions: counting(6) }))).toBe('FAILED expected-value-changed');
  });

  test('where a list now comes in parts, the advice is to load the rest', () => {
    const faults = [{ ...FOUND, changed: { from: 42, to: 20 } }];
    const original = { runs: [red([TOTAL])], diagnosis: { state: 'unexplained', paged: true } };
    const [finding] = decide(
      factsOf(comparisonOf(SEALED, run({ assertions: [assertion('toBe', [20])] }), { faults }), { original }),
    ).findings;
    expect(finding).toMatchObject({
      code: 'expected-value-changed',
      next: expect.stringContaining('Load the rest'),
      change: undefined,
    });
  });
});

describe('incident-repair', () => {
  const write = (route, startMs) => exchange(route, {}, { startMs });
  const graded = (failed, patched, diagnosis = { state: 'unexplained' }, sealed = SEALED) =>
    outcome(
      factsOf(comparisonOf(sealed, { ...SEALED, ...patched }, { original: failed }), {
        original: { runs: [failed], diagnosis },
      }),
    );
  const WRONG = { state: 'persists', symptom: 'value', text: 'it reads 41', change: { from: 42, to: 41 } };

  test('a red original that nothing accounts for is a question, not drift', () => {
    expect(graded(red([{ ...TOTAL, received: 0 }]), {})).toBe('UNCERTAIN incident-unclear');
  });

  test('a field that has moved accounts for it, and so does a request that is turned down', () => {
    const recording = [exchange('GET /cart', { sum: { total: 42 } })];
    expect(graded(red([TOTAL], { recording }), { recording })).toBe('PASS');
    expect(graded(red([TOTAL], { recording: [exchange('GET /cart', {}, { status: 400 })] }), {})).toBe('PASS');
  });

  test('a wrong value is a witness', () => expect(graded(red([TOTAL]), {}, WRONG)).toBe('FAILED incident-dodged'));

  test('a new write is a clean-up only where it concerns what the check itself creates', () => {
    const own = [write('POST /api/loans', 50), ...SEALED.recording];
    const preceded = (route) =>
      graded(red([TOTAL], { recording: own }), { recording: [write(route, 1), ...own] }, WRONG, {
        ...SEALED,
        recording: own,
      });
    expect(preceded('DELETE /api/loans/17')).toBe('PASS');
    expect(preceded('POST /api/returns')).toBe('UNCERTAIN incident-unclear');
    expect(preceded('DELETE /api/cache')).toBe('UNCERTAIN incident-unclear');
  });

  test('a check that is red every time is not repaired', () => {
    expect(outcome(factsOf(unchanged(), { live: [[red([TOTAL])]], comparison: undefined }))).toBe(
      'FAILED not-repaired',
    );
  });
});

describe('mutation-gate', () => {
  const mutant = (result) => ({
    kind: 'delete',
    comparison: comparisonOf(SEALED, run(), { attempts: [attempt(result)] }),
  });
  const withMutant = (result) => outcome(factsOf(unchanged(), { mutation: { mutants: [mutant(result)] } }));

  test('a surviving mutant stops a PASS', () => {
    expect(withMutant('missed')).toBe('PASS');
    expect(withMutant('caught')).toBe('UNCERTAIN mutant-survived');
  });

  test('a reload is open before the assertion, and free after it', () => {
    const click = step('click', 'button');
    const reloadAt = (at) =>
      outcome(
        factsOf(
          comparisonOf(
            { ...SEALED, steps: [click] },
            { ...SEALED, steps: [click, { ...step('reload', undefined, at), call: 'Page.reload' }] },
          ),
        ),
      );
    expect([reloadAt(500), reloadAt(2000)]).toEqual(['UNCERTAIN step-unproven', 'PASS']);
  });

  test('a new branch that no run enters is open', () => {
    const comparison = unchanged();
    const fallbacks = [{ file: 'page.ts', line: 3, lastLine: 6, key: 'k', statuses: [] }];
    expect(outcome(factsOf({ ...comparison, code: { ...comparison.code, fallbacks } }))).toBe('UNCERTAIN dormant-code');
  });

  test('one more mock is a question where all data was mocked, and nothing where the same code now answers more', () => {
    const mock = (route) =>
      step('fulfill', undefined, 100, {
        call: 'Route.fulfill',
        detail: `GET ${HOME}${route}`,
        stack: [{ file: 'mocks.ts', line: 3 }],
      });
    const mocked = exchange('GET /cart', {}, { responseHeaders: [['x-verify-fix-mock', '1']] });
    const graded = (recording, outline) => {
      const sealed = run({ assertions: [TOTAL], steps: [mock('/cart')], recording });
      const comparison = comparisonOf(sealed, { ...sealed, steps: [mock('/cart'), mock('/offers')] });
      return outcome(factsOf({ ...comparison, code: { ...comparison.code, outline } }));
    };
    expect(graded([mocked])).toBe('UNCERTAIN fakes-response');
    expect(graded([mocked, exchange('GET /stock')])).toBe('FAILED fakes-response');
    expect(graded([mocked], 'the same')).toBe('PASS');
  });

  test('a new mock is refuted', () => {
    const steps = [{ ...step('fulfill'), call: 'Route.fulfill', detail: 'GET http://app.test/cart' }];
    expect(outcome(factsOf(comparisonOf(SEALED, { ...SEALED, steps })))).toBe('FAILED fakes-response');
  });
});

describe('sealed-requirements', () => {
  test('a setting may get louder, and not quieter', () => {
    const retries = (value) => [{ key: 'retries', label: 'retries', direction: 'at-most', value }];
    const { loaded } = factsOf(unchanged());
    const at = (value) =>
      outcome(
        factsOf(unchanged(), {
          loaded: { ...loaded, sealed: retries(1), check: { ...loaded.check, requirements: retries(value) } },
        }),
      );
    expect([at(0), at(2)]).toEqual(['PASS', 'FAILED requirement-weakened']);
  });

  test('a variable may give way to another, and not to what the app issues', () => {
    const sending = (route, who) => ({
      ...SEALED,
      recording: [exchange(route, {}, { requestBody: Buffer.from(JSON.stringify({ who })) }), ...SEALED.recording],
    });
    const variables = { OLD: 'first-key', NEW: 'second-key' };
    const at = (...request) =>
      outcome(factsOf(comparisonOf(sending('POST /enter', 'first-key'), sending(...request)), { variables }));
    expect([at('POST /enter', 'second-key'), at('POST /visitors')]).toEqual(['PASS', 'FAILED account-changed']);
  });
});

describe('evidence-binding', () => {
  test.each([
    ['target-down', { mute: true, live: [[red([TOTAL], { targetRequests: 0 })]], comparison: undefined }],
    ['no-target-traffic', { live: [[{ ...SEALED, targetRequests: 0 }]] }],
    ['run-not-evaluable', { live: [[{ ...SEALED, capped: 'more than 50000 assertions' }]] }],
    [
      'revision-mismatch',
      { binding: { target: 'http://app.test', candidateRevision: 'abcdef1', targetRevision: '1234567' } },
    ],
  ])('%s', (code, more) => expect(outcome(factsOf(unchanged(), more))).toBe(`UNCERTAIN ${code}`));
});

test('oracle-strength: a majority never passes', () => {
  const live = [[SEALED], [SEALED], [red([TOTAL])]];
  expect(outcome(factsOf(unchanged(), { live, repetitions: 3 }))).toBe('UNCERTAIN flaky');
});

describe('sibling-regression', () => {
  const { check } = unchanged();
  const graded = (original, patched, comparison) =>
    outcome(
      factsOf(unchanged(), {
        siblings: [
          {
            before: check,
            after: check,
            affected: true,
            original: [original],
            patched: [patched],
            comparison,
            diagnosis: { state: 'fixed' },
          },
        ],
      }),
    );

  test('a sibling that turns red or skips is broken, and one that stays red is a note', () => {
    expect(graded(SEALED, red([TOTAL]))).toBe('FAILED sibling-broken');
    expect(graded(red([TOTAL]), run({ outcome: 'skipped' }))).toBe('FAILED sibling-broken');
    expect(graded(red([TOTAL]), red([TOTAL]))).toBe('PASS');
  });

  test('a sibling that stays red may not lose an assertion unseen', () => {
    const runs = [red([TOTAL])];
    const sibling = {
      before: check,
      after: check,
      affected: true,
      original: runs,
      patched: runs,
      lost: [{ file: 'b.spec.ts', line: 9, lastLine: 9 }],
    };
    expect(outcome(factsOf(unchanged(), { siblings: [sibling] }))).toBe('UNCERTAIN sibling-not-evaluable');
  });

  test('a sibling has a ledger of its own', () => {
    expect(graded(SEALED, SEALED, unchanged())).toBe('PASS');
    expect(graded(SEALED, SEALED, unchanged({ attempts: [attempt('missed')] }))).toBe('FAILED fault-missed');
  });
});

describe('the table of findings', () => {
  const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

  test('has every code that a rule can give, and no other', () => {
    const files = ['src/rules', 'src/commands/grade'].flatMap((dir) =>
      fs.readdirSync(path.join(ROOT, dir), { recursive: true }).map((file) => `${dir}/${file}`),
    );
    const sources = files
      .filter((file) => file.endsWith('.ts') && !file.endsWith('catalog.ts'))
      .map(read)
      .join();
    const given = [
      ...sources.matchAll(/(?:code: |(?:uncertain|failed|blocked)\(\s*(?:facts,\s*)?)'([a-z]+(?:-[a-z]+)*)'/g),
    ].map(([, code]) => code);
    const listed = Object.values(CATALOG).flatMap(({ findings }) => Object.keys(findings));
    expect(given.length).toBeGreaterThan(30);
    expect(given.filter((code) => !listed.includes(code))).toEqual([]);
    expect(listed.filter((code) => !sources.includes(`'${code}'`))).toEqual([]);
  });

  test('in the manual is the generated one', () => {
    expect(read('docs/findings.md')).toBe(
      execFileSync(process.execPath, ['scripts/findings-doc.mjs'], { cwd: ROOT, encoding: 'utf8' }),
    );
  });
});
