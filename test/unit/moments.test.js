// The rules on when a check looks and what it stages, and the parts that read a claim or edit a page's data.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../dist/experiments/challenge.js';
import { isFiller, isSpelledOut } from '../../dist/experiments/inputs/trades.js';
import { pairAssertions } from '../../dist/experiments/pairing.js';
import { restatedClaims } from '../../dist/experiments/sources/restatements.js';
import { changedWords } from '../../dist/experiments/sources/words.js';
import { readAddresses } from '../../dist/faults/element/addresses.js';
import { editedJson } from '../../dist/faults/page-data.js';
import { decide } from '../../dist/rules/verdict.js';
import { elementNamed } from '../../dist/runners/harness/named.cjs';
import { projectFile } from '../../dist/runners/harness/state.cjs';
import { MOCKED } from '../../dist/traffic/calls.js';
import { assertion, comparisonOf, exchange, factsOf, HOME, red, run, step } from '../support/facts.js';

const files = (text) => new Map([['a.spec.ts', Buffer.from(text)]]);
const shown = (more) => assertion('toBeVisible', [], { subject: 'locator', selector: 'p', ...more });
const click = (selector, at, more) => step('click', selector, at, more);
const script = (detail, at) => step('evaluateExpression', undefined, at, { detail });

/** A run whose one assertion on a page follows its last click. */
const flow = (steps, more) => {
  const last = steps.findLast(({ call }) => call === 'Frame.click');
  const afterAction = last && `Frame.click ${last.selector}`;
  return run({ steps, assertions: [assertion('toBe', [42], { at: 1 }), shown({ afterAction })], ...more });
};

function questions(sealed, patched, { lost = 'a line', original, code } = {}) {
  const comparison = comparisonOf(sealed, patched, original && { original });
  Object.assign(comparison.code, code, { words: changedWords(files(lost), files(''), ['a.spec.ts']) });
  const { findings } = decide(factsOf(comparison));
  return findings.filter((each) => each.code === 'conditions-changed').map(({ message }) => message);
}

describe('a change that the app did not call for is a question', () => {
  const [ADD, RESET, OPEN] = [click('#add', 10), click('#reset', 20), click('#open', 30)];
  const MARK = "() => { document.body.dataset.mark = 'first'; }";
  const mock = (status) => ({ recording: [exchange('GET /feed', {}, { status, responseHeaders: [[MOCKED, '1']] })] });
  const seed = (value) => flow([script(`() => localStorage.setItem('looks', '${value}')`, 5), OPEN]);

  test.each([
    ['an assertion past the next click', flow([ADD, RESET]), flow([ADD, RESET, { ...ADD, at: 25 }]), /now follows/],
    ['two clicks turned round', flow([ADD, RESET, OPEN]), flow([{ ...RESET, at: 5 }, ADD, OPEN]), /other way round/],
    ['a second click dropped', flow([ADD, click('#add', 20), OPEN]), flow([ADD, OPEN]), /2 times/],
    ['a shorter loop', flow([{ ...ADD, times: 4 }]), flow([ADD, { ...ADD, at: 20 }]), /4 times/, { lost: '4' }],
    ['another failure', flow([OPEN], mock(503)), flow([OPEN], mock(404)), /with 503/],
    ['other stored data', seed('old'), seed('new'), /"old"/, { lost: "'old'" }],
    ['a shorter delay', flow([OPEN]), flow([OPEN]), /400 ms/, { code: { heldMs: [400, 10] } }],
  ])('%s', (_name, sealed, patched, message, more) => {
    expect(questions(sealed, patched, more)).toEqual([expect.stringMatching(message)]);
    expect(questions(sealed, patched, { ...more, original: red([shown()]) })).toEqual([]);
  });

  test('a script that marks the page only after the action', () => {
    const sealed = flow([script(MARK, 5), OPEN]);
    expect(questions(sealed, flow([OPEN, script(MARK, 40)]))).toEqual([expect.stringMatching(/afterwards/)]);
    expect(questions(sealed, sealed)).toEqual([]);
  });

  test('a loop that follows the data may take fewer rounds', () => {
    expect(questions(flow([{ ...ADD, times: 4 }]), flow([ADD]))).toEqual([]);
  });
});

test('a fault that a new selector looks past is not caught by a later assertion in its name', () => {
  const ban = (selector, line) =>
    shown({ matcher: 'toContainText', negated: true, args: ['key'], selector, at: line, stack: [{ file: 'a', line }] });
  const later = { ...ban('main', 9), args: ['token'] };
  const sealed = run({ assertions: [ban('body', 5), later] });
  const pairing = pairAssertions(sealed, run({ assertions: [ban('thead', 5), later] }), HOME, []);
  expect(judge(red([ban('thead', 5), later]), 0, pairing)).toBe('masked');
  expect(judge(red([ban('thead', 5)]), 0, pairing)).toBe('caught');
});

test.each([
  ['expect(a > b).toBe(true)', 'expect(a).toBeGreaterThan(b)', true],
  ['expect(a.includes(b)).toBe(false)', 'expect(a).not.toContain(b)', true],
  ['expect(a.length === 3).toBe(true)', 'expect(a).toHaveLength(3)', true],
  ['expect(a.length).toBe(3)', 'expect(a).toHaveLength(3)', true],
  ['const n = a.length; expect(n).toBe(3)', 'expect(a).toHaveLength(3)', true],
  ['expect(a > b).toBe(true)', 'expect(a).toBeGreaterThanOrEqual(b)', false],
  ['expect(a > b).toBe(false)', 'expect(a).toBeGreaterThan(b)', false],
  ['expect(a > b).toBe(true)', 'expect(a).toBeGreaterThan(c)', false],
  ['const a = x.width; expect(a > b).toBe(true)', 'const a = x.height; expect(a).toBeGreaterThan(b)', false],
])('%s as %s is the same claim: %s', (before, after, isSame) => {
  const [sealed, now] = [before, after].map((source) => {
    const [, not, matcher, given] = /\)(\.not)?\.(to\w+)\((\w+)\)$/.exec(source);
    const args = [/^[abc]$/.test(given) ? 1 : JSON.parse(given)];
    return assertion(matcher, args, { negated: !!not, stack: [{ file: 'a.spec.ts', line: 1 }] });
  });
  const pairs = [{ sealed, now, match: 'changed' }];
  expect(restatedClaims({ pairs }, [files(before), files(after)])).toEqual(isSame ? [0] : []);
});

test('a typed value may be traded for a part of itself, or for more of the same', () => {
  const isTraded = (from, to) =>
    isSpelledOut({ from, to }, [files(`fill('${from}')`), files(`fill('${to}')`)], ['a.spec.ts']);
  expect([isTraded('ada@garden', 'ada'), isTraded('ada', 'ada@garden')]).toEqual([true, true]);
  expect(['ab'.repeat(50), 'a long sentence that only goes on'].map(isFiller)).toEqual([true, false]);
});

describe("an edit to a page's data", () => {
  const edited = (json, edit) => JSON.parse(editedJson(JSON.stringify(json), edit));
  const CALLS = { calls: [{ name: 'load' }, { name: 'save' }, { name: 'save' }] };

  test.each([
    [{ type: 'field', value: 'save', to: 'x' }, ['load', 'x', 'x']],
    [{ type: 'field', value: 'save', to: 'x', once: true }, ['load', 'x', 'save']],
    [{ type: 'list', value: 'save', change: 'drop' }, ['load']],
    [{ type: 'list', value: 'load', change: 'double' }, ['load', 'save', 'save', 'load']],
    [{ type: 'list', value: 'load', change: 'swap' }, ['save', 'save', 'load']],
    [{ type: 'stray', names: ['name'], text: 'quit' }, ['load', 'save', 'save', 'quit']],
  ])('%j', (edit, names) => {
    expect(edited(CALLS, edit).calls.map(({ name }) => name)).toEqual(names);
  });

  test('leaves alone any text that lacks its value', () => {
    const edits = fc.constantFrom({ type: 'field', to: 1 }, { type: 'list', change: 'drop' });
    fc.assert(
      fc.property(fc.oneof(fc.json(), fc.string()), edits, (text, edit) => {
        expect(editedJson(text, { ...edit, value: 'a value that is nowhere' })).toBe(text);
      }),
      { seed: 7 },
    );
  });
});

test.each([
  ["() => document.querySelectorAll('.day').length", 'css=.day'],
  ['() => document.getElementById("town").value', 'id=town'],
  ['() => document.activeElement.id', ':focus'],
  ['() => window.calls', undefined],
])('the script %s is about %s', (source, selector) => {
  expect(elementNamed('evaluateExpression', source)).toBe(selector);
});

test('the word that an assertion wants of a long address gets its fault, however early it stands', () => {
  const url = `${HOME}/orders/north/gate/shed/row/bed/plot/sign`;
  const pairs = [{ sealed: assertion('toContain', ['/orders/'], { received: url }), match: 'removed' }];
  const faults = readAddresses({ pairing: { pairs }, run: run(), baseline: { snapshots: [{ url, elements: [] }] } });
  expect(faults.map(({ fault }) => fault.effect.part)).toEqual(['orders']);
});

test('a frame of a module that was loaded anew names its file', () => {
  expect(projectFile(`${process.cwd()}/e2e/a.spec.ts?run=13`)).toBe('e2e/a.spec.ts');
});
