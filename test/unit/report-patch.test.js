import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeBoth, showBoth } from '../../dist/model/describe.js';
import { allowCommand, rerunCommand } from '../../dist/report/commands.js';
import { renderHtml } from '../../dist/report/html/page.js';
import { renderJunit } from '../../dist/report/junit.js';
import { ledgerOf } from '../../dist/report/ledger.js';
import { renderMarkdown } from '../../dist/report/markdown.js';
import { patchOf } from '../../dist/report/patch.js';
import { renderFindings, renderTerminal } from '../../dist/report/terminal.js';
import { filesOf } from '../support/io.js';
import { sampleReport, sampleReview, schemaErrors } from '../support/sample-report.js';

const BARE = { obligations: [], findings: [] };
const findingWith = (fields) => ({ ...sampleReport().findings[1], move: undefined, allow: undefined, ...fields });

describe('the patch', () => {
  test('each line has the number that it has in its own version', () => {
    const lines = fc.array(fc.constantFrom('a', 'b', 'c', '+d', '\\e', ''), { maxLength: 30, size: 'max' });
    const property = fc.property(lines, lines, fc.constantFrom('\n', '\r\n'), (old, now, ending) => {
      const [before, after] = [old, now].map((all) => filesOf({ f: all.map((line) => line + ending).join('') }));
      const shown = ledgerOf({ ...BARE, patch: patchOf(before, after, BARE) }).files.flatMap(({ hunks }) =>
        hunks.flat(),
      );
      for (const { sign, number, text } of shown) expect((sign === '-' ? old : now)[number - 1]).toBe(text);
      const count = (sign) => shown.filter((line) => line.sign === sign).length;
      expect(count('+') - count('-')).toBe(now.length - old.length);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('the files that a finding names come first, and what is not shown says why', () => {
    const after = filesOf({ 'a.png': '\0', 'b.lock': 'x\n'.repeat(1001), 'z.ts': 'new\n' });
    const patch = patchOf(filesOf({ gone: 'old\n' }), after, {
      ...BARE,
      findings: [{ locations: [{ file: 'z.ts' }] }],
    });
    expect(patch.map(({ file, change, omitted }) => [file, change, omitted])).toEqual([
      ['z.ts', 'added', undefined],
      ['a.png', 'added', 'binary'],
      ['b.lock', 'added', 'too-large'],
      ['gone', 'removed', undefined],
    ]);
  });

  test('a removed line gets the obligation of its former place, and an added one that of its new place', () => {
    const { files, others } = ledgerOf(sampleReport());
    expect(files[0].hunks[0].map(({ sign, obligations }) => sign + obligations.map(({ kind }) => kind))).toEqual([
      ' ',
      '-assertion',
      '+step',
      '+assertion',
      ' ',
    ]);
    expect(others.map(({ id }) => id)).toEqual(['input-open', 'setting-proved']);
    expect(renderMarkdown(sampleReport())).toMatch(/^\+ \[1\] refuted +18 │ +await expect\(sum\)/m);
  });

  test.each([
    [renderMarkdown, 'Obligations with no changed line'],
    [renderHtml, '<section id="obligations">'],
  ])('an open obligation shows its question and its answer (%#)', (render, heading) => {
    expect(render(sampleReport()).split(heading)[1]).toMatch(/Is the second account meant\?.*amend incident.*--moved/s);
  });
});

describe('values', () => {
  const [a, b] = ['1', '2'].map((digit) => `${'same '.repeat(100)}total ${digit}${' end'.repeat(100)}`);

  test('long ones are shown at their difference', () => {
    const assertion = (text) => ({ matcher: 'toBe', subject: 'value', args: [text] });
    for (const pair of [showBoth(a, b), describeBoth(assertion(a), assertion(b))])
      expect(pair).toEqual(['total 1', 'total 2'].map((text) => expect.stringContaining(text)));
    expect(showBoth('a', [1])).toEqual(['"a"', '[1]']);
    expect(renderFindings([findingWith({ witness: { sealed: a, now: b } })])).toMatch(
      /Before: ….*total 1.*\n.*total 2/,
    );
  });

  test('a changed snapshot is a diff', () => {
    const snapshot = Array.from({ length: 50 }, (_, line) => `- listitem: ${line}\n`).join('');
    const witness = { sealed: snapshot, now: snapshot.replace('- listitem: 40\n', '') };
    const report = { ...sampleReport(), findings: [findingWith({ witness })] };
    for (const render of [renderTerminal, renderMarkdown, renderHtml, renderJunit]) {
      expect(render(report)).toContain('-- listitem: 40');
      expect(render(report)).not.toContain('listitem: 20');
    }
  });

  test('an absent one is not shown as null', () => {
    const witnesses = [
      { sealed: null, now: 'x' },
      { sealed: 'y', now: null },
    ];
    const text = renderFindings(witnesses.map((witness) => findingWith({ witness })));
    expect(text.match(/(Sealed|Before|Now): .*/g)).toEqual(['Now: x', 'Before: y', 'Now: none']);
  });
});

describe('commands', () => {
  const pair = { from: 'old one', to: 'new' };

  test.each([
    [{ change: pair, move: pair }, "--intended-change 'old one=>new'"],
    [{ move: pair }, "--moved 'old one=>new'"],
    [{}, "--waive flaky-5e6f7a8b --reason 'WHY THIS IS RIGHT'"],
    [{ change: { from: 'a=>b', to: 'c' } }, "--waive flaky-5e6f7a8b --reason 'WHY THIS IS RIGHT'"],
    [{ question: undefined }, undefined],
    [{ waived: 'Agreed.' }, undefined],
  ])('a finding with %j is allowed by %s', (fields, flags) => {
    expect(allowCommand(findingWith(fields), path.resolve('incidents/cart.tar.gz'))).toBe(
      flags && `verify-fix amend incidents/cart.tar.gz --out incidents/cart-amended ${flags}`,
    );
  });

  test('paths start at the working folder', () => {
    const given = { words: ['--env-file', path.resolve('../ci.env')], variables: [] };
    const options = { bundle: path.resolve('b'), patch: '-', project: process.cwd(), given };
    expect(rerunCommand(findingWith({}), options)).toBe(
      'verify-fix witness flaky-5e6f7a8b --bundle b --patch - --project . --env-file ../ci.env',
    );
  });
});

describe('the report of a review', () => {
  const review = sampleReview();

  test('fits the schema, which still asks verify for its bundle', () => {
    expect(schemaErrors(review)).toEqual([]);
    expect(schemaErrors({ ...sampleReport(), bundle: undefined }).join()).toContain('bundle');
  });

  test('in a terminal it says what to repair, and never how to allow it', () => {
    const text = renderTerminal(review);
    expect(text).toMatch(/FAILED +tests\/cart.spec.ts:3 +the total is shown/);
    expect(text).toContain('For a maintainer to decide\n  - A test was deleted.');
    expect(text).not.toMatch(/approval-|--approve|--waive|amend|--intended-change|Bundle/);
  });

  test.each([renderMarkdown, renderHtml])('a reviewer gets the tests, the list and its id (%#)', (render) => {
    expect(render(review)).toMatch(
      /the total is shown.*a coupon counts.*A test was deleted.*approval-0123456789abcdef/s,
    );
  });

  test('JUnit has one test for each test', () => {
    const names = [...renderJunit(review).matchAll(/<testcase .* name="(.*)"/g)].map(([, name]) => name);
    expect(names).toEqual(['verdict', ...review.checks.map(({ id }) => id)]);
  });
});
