// A patch cut into edits that can be taken back one by one.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editsOf, sameLine, spanIn, without } from '../../dist/experiments/siblings/line-edits.js';

const SEEDED = { seed: 20270102, numRuns: 300 };
const filesOf = (lines) => new Map([['a.ts', Buffer.from(lines.join('\n'))]]);
const linesOf = (files) => String(files.get('a.ts')).split('\n');
const words = fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { minLength: 1, maxLength: 3 });
const sources = fc.array(
  words.map((each) => each.join(' ')),
  { minLength: 1, maxLength: 12 },
);

test('without all of its edits, a patched file is the original', () => {
  const property = fc.property(sources, sources, (was, is) => {
    const edits = editsOf(filesOf(was), filesOf(is), 'a.ts');
    expect(linesOf(without(filesOf(is), edits))).toEqual(was);
  });
  fc.assert(property, SEEDED);
});

test('each edit is found in a version that lacks any of them', () => {
  const property = fc.property(sources, sources, fc.infiniteStream(fc.boolean()), (was, is, choices) => {
    const edits = editsOf(filesOf(was), filesOf(is), 'a.ts');
    const undone = edits.filter(() => choices.next().value);
    const lines = linesOf(without(filesOf(is), undone));
    for (const edit of edits) {
      const { line, lastLine } = spanIn(undone, edit);
      expect(lines.slice(line - 1, lastLine)).toEqual(undone.includes(edit) ? edit.was : edit.is);
    }
  });
  fc.assert(property, SEEDED);
});

test('a repaired line and a deleted one beside it are two edits', () => {
  const was = ['open();', 'expect(order.total).toBe(42);', 'expect(paid).toBe(true);', 'close();'];
  const is = ['open();', 'expect(order.sum).toBe(42);', 'close();'];
  const edits = editsOf(filesOf(was), filesOf(is), 'a.ts');
  expect(edits.map((edit) => [edit.was, edit.is])).toEqual([
    [[was[1]], [is[1]]],
    [[was[2]], []],
  ]);
  expect(sameLine({ file: 'a.ts', line: 4 }, edits.slice(1), [])).toBe(3);
});

test('other indentation and line ends are no edits', () => {
  expect(editsOf(filesOf(['a;', 'b;']), filesOf(['  a;\r', '\tb;\r', '']), 'a.ts')).toEqual([]);
});

test('a space in a text is an edit, and one beside it is none', () => {
  const editsTo = (line) => editsOf(filesOf(["see('in stock');"]), filesOf([line]), 'a.ts');
  expect(editsTo("see('instock');")).toHaveLength(1);
  expect(editsTo("see( 'in stock' );")).toEqual([]);
});
