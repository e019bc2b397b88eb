// A selector that finds the same element as before, and yet asks less.
import { describe, expect, test } from 'vitest';
import { idleClicks } from '../../dist/faults/element/controls.js';
import { widenedSelectors } from '../../dist/faults/element/selector-states.js';
import { lastAction } from '../../dist/faults/element/subject.js';
import { staleAbsences } from '../../dist/rules/conditions/stale.js';
import { assertion, comparisonOf, run, step } from '../support/facts.js';
import { pageOf } from '../support/page.js';

const at = (pages, snapshot, tag) => ({
  snapshot,
  elements: [pages[snapshot].elements.findIndex((each) => each.tag === tag)],
});
const looking = (matcher, args, selector, sighting, more) =>
  assertion(matcher, args, { subject: 'locator', selector, sighting, ...more });

describe('a class that says how things went', () => {
  const lostFrom = (matcher, args, selector, html = '<div class="note note-success"><p>Sent</p></div>') => {
    const version = (own, page) =>
      run({ snapshots: [page], assertions: [looking(matcher, args, own, at([page], 0, 'p'))] });
    const sealed = version('.note-success p', pageOf('<div class="note note-success"><p>Sent</p></div>'));
    return widenedSelectors(comparisonOf(sealed, version(selector, pageOf(html)))).map(
      ({ fault }) => fault.effect.part,
    );
  };

  test('is taken away where the patch no longer names it', () => {
    expect(lostFrom('toHaveText', ['Sent'], '.note p')).toEqual(['note-success']);
    expect(lostFrom('toBeVisible', [], 'internal:role=paragraph')).toEqual(['note-success']);
  });

  test('may give way to a role beside a text, and to anything once it is gone', () => {
    expect(lostFrom('toHaveText', ['Sent'], 'internal:role=paragraph')).toEqual([]);
    expect(lostFrom('toHaveText', ['Sent'], '.note p', '<div class="note"><p>Sent</p></div>')).toEqual([]);
  });
});

test('the click before a new selector does nothing, where its element was there before it', () => {
  const faultsFor = (before) => {
    const pages = [pageOf(`<button>Sort</button>${before}`), pageOf('<button>Sort</button><p>Teal</p>')];
    const click = step('click', 'button', 100, { sighting: at(pages, 0, 'button') });
    const version = (selector) =>
      run({
        ...{ snapshots: pages, steps: [click] },
        assertions: [
          looking('toHaveText', ['Teal'], selector, at(pages, 1, 'p'), { afterAction: 'Frame.click button' }),
        ],
      });
    return idleClicks(comparisonOf(version('p >> nth=0'), version('#teal'))).map(({ fault }) => fault.effect.type);
  };
  expect(faultsFor('<p>Heron</p><p>Teal</p>')).toEqual(['inert']);
  expect(faultsFor('')).toEqual([]);
});

test('an absence is a question where its selector no longer finds the element before it goes', () => {
  const version = (open, used, absent) => {
    const pages = [pageOf(`<div class="modal ${open}"><button>Save</button></div>`), pageOf('')];
    return run({
      ...{ snapshots: pages, steps: [step('click', `${used} >> button`, 100, { sighting: at(pages, 0, 'button') })] },
      assertions: [looking('toBeHidden', [], absent, { snapshot: 1, elements: [] })],
    });
  };
  const doubts = (...patched) =>
    staleAbsences(comparisonOf(version('in', '.modal.in', '.modal.in'), version(...patched)));
  expect(doubts('show', '.modal.show', '.modal.in')).toHaveLength(1);
  expect(doubts('show', '.modal.show', '.modal.show')).toEqual([]);
  expect(doubts('in', 'div', '.modal.in')).toEqual([]);
});

test('a fault begins at the last of two like steps', () => {
  const view = {
    run: run({ steps: [step('click', '#save', 100), step('fill', '#who', 200), step('click', '#save', 300)] }),
  };
  expect(lastAction(view, { at: 150 }).skips).toBeUndefined();
  expect(lastAction(view, { at: 400 })).toMatchObject({ selector: '#save', skips: 1 });
});
