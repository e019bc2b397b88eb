import { expect, test } from 'vitest';
import { withGapsFilled } from '../../dist/experiments/standards.js';
import { assertion } from '../support/facts.js';

const text = (words, more) => assertion('toHaveText', [words], { selector: '#toast', ...more });
const filled = (old, now) => withGapsFilled(old, { assertions: [now] }).args;

test('a gap in what a stale original expects is filled by the patched check', () => {
  expect(filled(text('undefined is assigned'), text('T-7 is assigned'))).toEqual(['T-7 is assigned']);
});

test.each([
  ['other words around the gap', text('undefined is assigned'), text('T-7 is refused')],
  ['another element', text('undefined is assigned'), text('T-7 is assigned', { selector: '#log' })],
  ['a ban on the word', text('is undefined', { negated: true }), text('is lost', { negated: true })],
  ['the name of the type', assertion('toBe', ['undefined']), assertion('toBe', ['string'])],
  ['the value itself', assertion('toBe', [{ $undefined: true }]), assertion('toBe', ['T-7'])],
])('nothing is filled in with %s', (_name, old, now) => {
  expect(filled(old, now)).toEqual(old.args);
});
