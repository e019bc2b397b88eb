// What tells a rewritten assertion from its original: the texts of its selector, its bans and its bound.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasNoTwin } from '../../dist/faults/element/fault.js';
import { insertionsFor } from '../../dist/faults/element/insertions.js';
import { widenedSelectors } from '../../dist/faults/element/selector-states.js';
import { lostSelectorTexts } from '../../dist/faults/element/selector-texts.js';
import { elementVariants } from '../../dist/faults/element/variants.js';
import { madeUpAddress } from '../../dist/faults/find/carried.js';
import { rewordings } from '../../dist/faults/rewordings.js';
import { atTheEdge } from '../../dist/faults/value/edge.js';
import { accepts } from '../../dist/model/predicate.js';
import { branchesOf, partsOf, textConditions } from '../../dist/model/selector.js';
import { decide } from '../../dist/rules/verdict.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { assertion, attempt, comparisonOf, exchange, FOUND, factsOf, HOME, red, run, step } from '../support/facts.js';

const SEEDED = { seed: 11, numRuns: 300 };
const awkward = fc.string({
  unit: fc.constantFrom('a', 'B', ' >> ', '"', '\\', ',', '[', ']', '/', 'é', '='),
  minLength: 1,
});

describe('a selector', () => {
  test('splits into its links, whatever its texts hold', () => {
    const links = fc.array(
      awkward.map((text) => `internal:text=${JSON.stringify(text)}i`),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(links, (parts) => void expect(partsOf(parts.join(' >> '))).toEqual(parts)),
      SEEDED,
    );
  });

  test('asks for its text, however deep that stands', () => {
    const check = (text) => {
      const inner = `internal:role=heading[name=${JSON.stringify(text)}s]`;
      const conditions = textConditions(`li >> internal:has=${JSON.stringify(inner)}`);
      expect(conditions).toEqual([{ matcher: 'toHaveText', negated: false, args: [text] }]);
    };
    fc.assert(fc.property(awkward, check), SEEDED);
  });

  test.each([
    ['internal:text="paid"i', ['Paid', 'Unpaid'], ['Due']],
    ['internal:text="Paid"s', ['Paid'], ['Unpaid', 'paid']],
    ['tr >> internal:has-text=/^Pa[/i]d$/', ['Paid'], ['Unpaid']],
    ['text=paid', ['Unpaid'], ['Due']],
    ['text="Paid"', ['Paid'], ['Unpaid']],
    ["td:has-text('paid')", ['Unpaid'], ['Due']],
    ['td:text-is("Paid")', ['Paid'], ['Unpaid']],
  ])('%s takes %j and not %j', (selector, good, bad) => {
    const [condition] = textConditions(selector);
    expect([...good, ...bad].filter((text) => accepts(condition, text))).toEqual(good);
  });

  test.each([
    ['main >> .a, [title="x, y"] >> nth=0', ['main >> .a >> nth=0', 'main >> [title="x, y"] >> nth=0']],
    ['.a >> internal:or=".b, .c" >> p', ['.a >> p', '.b >> p', '.c >> p']],
    ['internal:text="a, b"i', ['internal:text="a, b"i']],
    ['li:is(.a, .b)', ['li:is(.a, .b)']],
  ])('%s has the branches %j', (selector, branches) => expect(branchesOf(selector)).toEqual(branches));

  test('that must match nothing gets an element for each thing that it names', () => {
    const made = insertionsFor('.error, #oops >> internal:or="internal:text=/sold out|gone/"');
    expect(made.map(({ attributes, text }) => attributes.class ?? attributes.id ?? text)).toEqual([
      'error',
      'oops',
      'sold out',
      'gone',
    ]);
  });

  test('that must match nothing gets an element with its filter, inside what holds it', () => {
    const [made] = insertionsFor(
      'internal:testid=[data-testid="trips"s] >> internal:role=listitem >> internal:has-text="Oslo"i',
    );
    expect(made).toMatchObject({ tag: 'li', text: 'Oslo', within: ['[data-testid="trips"]'] });
    expect(insertionsFor('internal:role=dialog[name="Edit"i]')[0].attributes).toEqual({
      role: 'dialog',
      'aria-label': 'Edit',
    });
  });
});

test('a rewording differs from the text, and only in the part that is asked for', () => {
  const check = (before, pin, after) => {
    const all = rewordings(`<${before}>${pin}<${after}>`, pin);
    expect(all.length).toBeGreaterThan(0);
    for (const { to, wrong } of all) expect([to === pin, wrong]).toEqual([false, `<${before}>${to}<${after}>`]);
  };
  fc.assert(fc.property(fc.nat(), fc.stringMatching(/^[a-z$&]+( [a-z]+)*$/), fc.nat(), check), SEEDED);
});

describe('the faults for a changed selector', () => {
  const element = (path, text, attributes = {}) => ({
    tag: path.match(/(\w+):\d$/)[1],
    path,
    text,
    attributes,
    visible: true,
  });
  const elements = [
    element('tr:1', 'Lisbon Payment confirmed'),
    element('tr:1/td:1', 'Lisbon'),
    element('tr:1/td:2', 'Payment confirmed', { class: 'state good', 'data-testid': 'state' }),
  ];
  const looking = (selector) =>
    run({
      snapshots: [{ url: '/', elements }],
      assertions: [
        assertion('toBeVisible', [], { subject: 'locator', selector, sighting: { snapshot: 0, elements: [2] } }),
      ],
    });
  const effects = (old, now) => {
    const ground = comparisonOf(looking(old), looking(now));
    return [...lostSelectorTexts(ground), ...widenedSelectors(ground)].map(({ fault }) => fault.effect);
  };
  const TEXT = 'internal:text="Payment confirmed"i';
  const ROW = 'tr >> internal:has-text="Lisbon"i';

  test.each([
    [TEXT, 'internal:text="confirmed"i', { to: 'Paymenx confirmed' }],
    [TEXT, 'internal:text=/Payment.*confirmed/', { to: 'Payment not confirmed' }],
    [TEXT, 'internal:text=/Payment (confirmed|due)/', { to: 'Payment due' }],
    ['internal:text="Payment confirmed"s', TEXT, { to: 'Not Payment confirmed' }],
    [`${ROW} >> .state`, 'tr >> .state', { part: 'Lisbon' }],
    ['td.state.good', 'td.state', { name: 'class', part: 'good' }],
    ['.good', '.good, .bad', { type: 'insert', attributes: { class: 'bad' } }],
  ])('%s to %s has %j', (old, now, effect) => {
    expect(effects(old, now)).toContainEqual(expect.objectContaining(effect));
  });

  test.each([
    [TEXT, 'internal:role=cell[name="Payment confirmed"i]'],
    [TEXT, 'internal:text="Payment confirmed"s'],
    ['internal:text=/Payment confirmed/', TEXT],
    [`${ROW} >> .state`, '#lisbon >> .state'],
    ['td.state.good', 'internal:testid=[data-testid="state"s]'],
    ['.good', '.good, [data-testid=state]'],
    [`${ROW} >> internal:testid=[data-testid="state"s]`, 'internal:testid=[data-testid="state"s]'],
    ['tr >> internal:has-text=/^Lisbon$/ >> .state', `${ROW} >> .state`],
  ])('%s to %s has none', (old, now) => expect(effects(old, now)).toEqual([]));
});

describe('a bound on a value that the check works out', () => {
  const under = (limit, received) => assertion('toBeLessThan', [limit], { received });
  const fault = { ...FOUND.fault, value: 400, nudge: 'next', to: 5000 };

  test('gets the fault that the new bound only just takes, in any unit', () => {
    const check = (scale, rest, limit) => {
      const asserted = (field) => (field + rest) * scale;
      const pair = { sealed: under(1000), now: under(limit * scale, asserted(400)) };
      const found = { ...FOUND, fault, required: { ...FOUND.required, fault } };
      const edge = atTheEdge(found, fault, pair, red([under(limit * scale, asserted(5000))]));
      expect(edge.fault.to + rest).toBeGreaterThan(limit * 0.94);
      expect(edge.fault.to + rest).toBeLessThan(limit);
      expect(edge.required).toMatchObject({ tentative: true, fault: { to: edge.fault.to } });
    };
    const scales = fc.constantFrom(0.001, 1, 100);
    fc.assert(
      fc.property(scales, fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1100, max: 4000 }), check),
      SEEDED,
    );
  });

  test('is open once it is wider, until such a fault has run', () => {
    const sides = [1000, 5000].map((limit) => run({ assertions: [under(limit, 750)] }));
    const edge = { ...FOUND, required: { ...FOUND.required, tentative: true, about: 'bound 0' } };
    const verdict = (...more) =>
      decide(factsOf(comparisonOf(...sides, { attempts: [attempt('caught'), ...more] }))).verdict;
    expect([verdict(), ...['excused', 'missed'].map((result) => verdict(attempt(result, edge)))]).toEqual([
      'UNCERTAIN',
      'PASS',
      'FAILED',
    ]);
  });
});

test.each([
  ['what it was given', '/notes/4712', undefined],
  ['a part of what it was given', '/notes/77', undefined],
  ['a constant', '/notes/99999', '/notes/99999'],
  ['the start of its id', '/notes/47', '/notes/47'],
])('a check that reads back %s', (_what, path, address) => {
  const side = (id, read) => [
    callsOf([exchange('POST /notes', { id, ref: 'N-77' }), exchange(`GET ${read}`, {}, { status: 404 })], HOME),
    { route: 'GET /notes/:id' },
  ];
  expect(madeUpAddress(side(4711, '/notes/4711'), side(4712, path))).toBe(address);
});

test.each([
  ['before its action', 50, 'PASS'],
  ['between its action and the check of the result', 500, 'FAILED'],
  ['after that check', 2000, 'PASS'],
])("a check that makes the page's write itself %s", (_when, startMs, verdict) => {
  const requestHeaders = Object.entries({ 'user-agent': 'Chrome/1', 'accept-language': 'en' });
  const making = (...own) =>
    run({
      steps: [step('click', '#save')],
      assertions: [assertion('toBe', [42])],
      recording: [exchange('PUT /cart', {}, { requestHeaders, startMs: 100 }), ...own],
    });
  const comparison = comparisonOf(making(), making(exchange('PUT /cart', {}, { startMs })));
  expect(decide(factsOf(comparison)).verdict).toBe(verdict);
});

test('a missed fault that the original could not be asked about is open, where its definition refuses it', () => {
  const same = run({ assertions: [assertion('toBe', [42])] });
  const verdict = (implied) => {
    const found = { ...FOUND, required: { ...FOUND.required, tentative: true, implied } };
    return decide(factsOf(comparisonOf(same, same, { attempts: [attempt('caught'), attempt('unclear', found)] })))
      .verdict;
  };
  expect([true, false].map(verdict)).toEqual(['UNCERTAIN', 'PASS']);
});

describe('an element whose position shifts between runs', () => {
  const toast = { path: 'html:1/body:1/div:2/p:1', text: 'Saved 3 items' };
  const beside = (other) => [{ elements: [other] }, { elements: [toast] }];

  test.each([
    ['another text under the same tags', { path: 'html:1/body:1/div:1/p:1', text: 'Welcome' }, true],
    ['the same text under other tags', { path: 'html:1/body:1/main:1/p:1', text: toast.text }, true],
    ['the same text under the same tags', { path: 'html:1/body:1/div:1/p:1', text: toast.text }, false],
    ['a text that differs in a number', { path: 'html:1/body:1/div:1/p:1', text: 'Saved 4 items' }, false],
  ])('beside %s', (_name, other, isSoughtAnywhere) => {
    expect(hasNoTwin(toast, beside(other))).toBe(isSoughtAnywhere);
  });

  test('is not sought by an empty text', () => {
    expect(hasNoTwin({ ...toast, text: '' }, [])).toBe(false);
  });
});

test.each([
  [['Tea', 'Jam'], [], 'prefix suffix case next double swap'],
  [['95', '96'], [], 'prefix suffix next double swap'],
  [['Tea', 'Tea'], [{ ignoreCase: true }], 'prefix suffix next double'],
])('the list %j with %j is held only to faults that it refuses: %s', (texts, options, effects) => {
  const elements = texts.map((text, i) => ({ tag: 'li', parent: -1, path: `li:${i + 1}`, attributes: {}, text }));
  const sighting = { snapshot: 0, elements: [0, 1] };
  const asking = (matcher) => assertion(matcher, [texts, ...options], { subject: 'locator', selector: 'li', sighting });
  const pairs = [{ sealed: asking('toHaveText'), now: asking('toContainText'), match: 'changed' }];
  const fault = { kind: 'element', effect: { type: 'text', nudge: 'next' }, element: elements[0] };
  const variants = elementVariants({ state: 'found', fault, required: { fault, assertion: 0 } }, fault, {
    ...{
      baseline: { assertions: [pairs[0].sealed], snapshots: [] },
      pairing: { pairs, added: [] },
      steps: { added: [], pairs: [] },
    },
    ...{ run: { snapshots: [{ elements }], steps: [], assertions: [] }, traffic: { patched: [] } },
  });
  expect(variants.map(({ fault: { effect } }) => effect.nudge ?? effect.type).join(' ')).toBe(`remove ${effects}`);
});
