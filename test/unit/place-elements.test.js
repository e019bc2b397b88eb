import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lostAriaLines } from '../../dist/faults/element/aria-lines.js';
import { elementAt } from '../../dist/faults/element/fault.js';
import { relocateElement } from '../../dist/faults/element/relocate.js';
import { findElement } from '../../dist/faults/find/elements.js';
import { renaming, withMadeValues } from '../../dist/faults/find/made-values.js';
import { areOnlyFit } from '../../dist/faults/find/only-fit.js';
import { pageOf } from '../support/page.js';

const state = ({ paid = 'paid' }) => `<b data-testid="state">${paid}</b>`;
const row = (each) => `<tr><td>${each.id}</td><td>${each.name}</td><td>${state(each)}</td><td>Edit</td></tr>`;
const card = (each) => `<article><h2>${each.name}</h2><p>${each.id} ${state(each)}</p><i>More</i></article>`;
const table = (orders) => pageOf(`<table>${orders.map(row).join('')}</table>`);
const cards = (orders) => pageOf(`<main>${orders.map(card).join('')}</main>`);
const order = (n) => ({ id: `A-${1000 + n}`, name: `Order for run ${7_000_000 + n * 37}` });
const creating = ({ id, name }) => [
  {
    write: true,
    url: 'http://app.test/',
    requestHeaders: [],
    requestBody: Buffer.from(JSON.stringify({ name })),
    json: { id },
  },
];
const nth = (page, tags, n) => page.elements.filter(({ tag }) => tags.includes(tag))[n];

function place(before, element, after, made = [[], []]) {
  const sighting = { snapshot: 0, elements: [before.elements.indexOf(element)] };
  return findElement({ sealed: withMadeValues([before], renaming(...made)), sighting, now: [after], changes: [] });
}

test("a run's own row, and what is in it, are found among the rows of earlier runs, also as cards", () => {
  const list = fc.integer({ min: 1, max: 6 }).chain((size) => fc.tuple(fc.constant(size), fc.nat(size - 1)));
  const property = fc.property(list, list, fc.constantFrom(table, cards), ([had, was], [has, is], layout) => {
    const [old, now] = [had, has].map((length, side) => Array.from({ length }, (_, n) => order(side * 50 + n)));
    const [before, after] = [table(old), layout(now)];
    const made = [creating(old[was]), creating(now[is])];
    for (const tags of [['tr', 'article'], ['b']]) {
      expect(place(before, nth(before, tags, was), after, made).element).toBe(nth(after, tags, is));
    }
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test('a cell that shows a wrong value is not traded for the right value in another row', () => {
  const [teapot, cosy] = [
    { id: 'A-1', name: 'Teapot' },
    { id: 'A-2', name: 'Cosy' },
  ];
  const before = table([teapot, cosy]);
  const after = table([cosy, { ...teapot, paid: 'void' }]);
  expect(place(before, nth(before, ['b'], 0), after).element).toBe(nth(after, ['b'], 1));
});

test('an element that is gone from its page is missing', () => {
  const around = '<nav><a>Home</a><a>Help</a></nav>';
  const before = pageOf(`${around}<output id="total">$42.00</output>`);
  expect(place(before, nth(before, ['output'], 0), pageOf(around))).toEqual({ state: 'missing' });
});

test('a cell follows its column, past another with the same amount', () => {
  const tableOf = (columns) => {
    const cells = (tag, texts) => `<tr>${texts.map((text) => `<${tag}>${text}</${tag}>`).join('')}</tr>`;
    return pageOf(`<table>${cells('th', Object.keys(columns))}${cells('td', Object.values(columns))}</table>`);
  };
  const before = tableOf({ Item: 'Teapot', Owed: '$85.00', State: 'Due' });
  const after = tableOf({ Item: 'Teapot', Billed: '$85.00', State: 'Due', Owed: '$85.00' });
  expect(place(before, nth(before, ['td'], 1), after).element).toBe(nth(after, ['td'], 3));
});

test('an element may take the look of another one that is still in its place', () => {
  const tile = '<div class="tile"><i>Owner</i><b class="value">Ada King</b></div>';
  const before = pageOf(`<aside>${tile}</aside><main><dl><dt>Owner</dt><dd>Ada King</dd></dl></main>`);
  const after = pageOf(`<aside>${tile}</aside><main>${tile}</main>`);
  expect(place(before, nth(before, ['dd'], 0), after).element).toBe(nth(after, ['b'], 1));
});

test('on a page that was drawn anew, only the elements that show the most of the old ones fit them', () => {
  const spots = (page, tag) => page.elements.filter((each) => each.tag === tag).map((element) => ({ element, page }));
  const letters = ['Rent is due', 'Boiler visit booked'];
  const before = pageOf(`<ul>${letters.map((each) => `<li><b>${each}</b><i>To: ines</i></li>`).join('')}</ul>`);
  const buttons = letters.map((each) => `<button><u>ines</u><u>Just now</u><s>${each}</s></button>`).join('');
  const after = (more = '') =>
    pageOf(`<aside>${buttons}</aside><main><h2>${letters[0]}</h2><p>To: ines</p></main>${more}`);
  const [olds, news] = [spots(before, 'li'), spots(after(), 'button')];
  expect(areOnlyFit(olds, news)).toBe(true);
  expect(areOnlyFit(olds, news.toReversed())).toBe(false);
  expect(areOnlyFit(olds, news.slice(1))).toBe(false);
  // The letter that is open shows more of the first item, and so does a second list of both.
  expect(areOnlyFit(olds.slice(0, 1), news.slice(0, 1))).toBe(false);
  const recent = letters.map((each) => `<a><b>${each}</b><i>ines</i></a>`).join('');
  expect(areOnlyFit(olds, spots(after(`<nav>${recent}</nav>`), 'button'))).toBe(false);
});

test('a fault stays off a new page that shows its element before it is saved, and off no other', () => {
  const at = (address, more) => ({
    ...pageOf(`${more}<p><q>Leave at the door</q></p>`),
    url: `http://app.test${address}`,
  });
  const [preview, saved] = [at('/orders/check?step=2', ''), at('/orders/A-17', '<p>Saved</p><b>Thanks</b>')];
  const note = nth(saved, ['q'], 0);
  const fault = { kind: 'element', effect: { type: 'text', nudge: 'next' }, element: elementAt(note) };
  const required = { fault, sighting: { snapshot: 0, elements: [saved.elements.indexOf(note)] } };
  const looks = [0, 1].map((snapshot) => ({ at: 100 * snapshot, sighting: { snapshot, elements: [] } }));
  const aimAmong = (sealed, write = true) =>
    relocateElement(required, fault, {
      baseline: { snapshots: sealed },
      pages: sealed,
      run: { snapshots: [preview, saved], steps: [], assertions: looks, startedAt: 0 },
      traffic: { patched: [{ write, startMs: 50 }] },
      pairing: { pairs: [] },
      changes: [],
      moves: [],
    }).fault.element;
  expect(aimAmong([saved])).toMatchObject({ path: note.path, notAt: ['/orders/check'] });
  expect(aimAmong([saved, preview])).toEqual(fault.element);
  expect(aimAmong([saved], false)).toEqual(fault.element);
});

test.each([
  ['/.+ tea/', ['Greex tea', 'Not Green tea', 'Green tea not']],
  ['/^Green tea$/', []],
])('a line of an aria snapshot that becomes %s is tried with the texts %j', (pattern, texts) => {
  const snapshots = [pageOf('<ul><li>Green tea</li></ul>')];
  const asking = (text) => ({
    ...{ matcher: 'toMatchAriaSnapshot', args: [`- listitem: ${text}`], subject: 'page', stack: [] },
    sighting: { snapshot: 0, elements: [] },
  });
  const faults = lostAriaLines({
    ...{ baseline: { snapshots }, pages: snapshots, run: { snapshots, steps: [], assertions: [] } },
    ...{ traffic: { patched: [] }, changes: [], moves: [] },
    pairing: { pairs: [{ sealed: asking('Green tea'), now: asking(pattern), match: 'changed' }] },
  });
  expect(faults.flatMap(({ fault }) => fault.effect.to ?? [])).toEqual(texts);
});

const jobs = (...more) =>
  pageOf(
    `<table>${['payments', 'storefront']
      .map((name, i) => `<tr><td>${name}</td>${more.map((texts) => `<td>${texts[i]}</td>`).join('')}</tr>`)
      .join('')}</table>`,
  );
const showing = (page, text) => page.elements.flatMap((each, i) => (each.text === text ? i : []));

/** Where the fault in the last cell that an assertion reads goes, given the cells that either version reads. */
function cellFor(selector, before, after, sealedCells, cells) {
  const asking = (elements) => ({
    matcher: 'toHaveText',
    args: ['service'],
    selector,
    sighting: { snapshot: 0, elements },
  });
  const fault = {
    kind: 'element',
    effect: { type: 'remove' },
    element: elementAt(before.elements[sealedCells.at(-1)]),
  };
  const required = { fault, assertion: 0, sighting: { snapshot: 0, elements: sealedCells.slice(-1) } };
  const found = relocateElement(required, fault, {
    ...{ baseline: { snapshots: [before] }, pages: [before], changes: [], moves: [], traffic: { patched: [] } },
    run: { snapshots: [after], steps: [], assertions: [] },
    steps: { pairs: [] },
    pairing: { pairs: [{ sealed: asking(sealedCells), now: asking(cells), match: 'same' }] },
  });
  return found.fault?.element.path ?? found.state;
}

test('equal cells of a redrawn table are told apart by their row, or need not be where all are read', () => {
  const before = jobs(['service', 'service']);
  const after = jobs(['none', 'none'], ['service', 'service']);
  const [old, now] = [before, after].map((page) => showing(page, 'service'));
  const pathOf = (i) => after.elements[now[i]].path;
  expect(cellFor('tr >> td:nth-child(2)', before, after, old, now)).toBe(pathOf(1));
  expect(cellFor('tr >> td:nth-child(2)', before, after, old, now.slice(0, 1))).toBe('lost');
  const named = 'internal:role=row[name="storefront"i] >> internal:role=cell >> nth=1';
  expect(cellFor(named, before, after, old.slice(1), now.slice(0, 1))).toBe(pathOf(1));
});

test('of two empty cells, it is the one whose test id has a word of its class', () => {
  const before = pageOf(
    '<table><tr><td class="name-col">Ada</td><td class="admin-col"></td><td>Edit</td></tr></table>',
  );
  const cells = ['name', 'server', 'admin'].map((name, i) => `<td data-testid="row-${name}">${i ? '' : 'Ada'}</td>`);
  const after = pageOf(`<div><table><tr>${cells.join('')}<td>Edit</td></tr></table></div>`);
  const unlabelled = (page) => ({ ...page, elements: page.elements.map((each) => ({ ...each, label: '' })) });
  const [old, now] = [before, after].map(unlabelled);
  expect(place(old, nth(old, ['td'], 1), now).element).toBe(nth(now, ['td'], 2));
});

test('a control keeps its name under other capitals, whatever control stands before it', () => {
  const before = pageOf('<p><a>stop server</a><a>start server</a></p>');
  const after = pageOf('<p><button>Stop Server</button><a>Open Server</a><button>Start Server</button></p>');
  expect(place(before, nth(before, ['a'], 1), after).element).toBe(nth(after, ['button'], 1));
});

const placeOf = (before, tag, now, more = {}) => {
  const sighting = { snapshot: 0, elements: [before.elements.findLastIndex((each) => each.tag === tag)] };
  return findElement({ sealed: [before], sighting, now, changes: [], ...more });
};

test('a control is found where its text has become its label', () => {
  const now = pageOf('<nav><button>2</button><button aria-label="Next">›</button></nav>');
  expect(placeOf(pageOf('<div><b>2</b><a>Next</a></div>'), 'a', [now]).element.text).toBe('›');
});

test('an element that its page moves about is found where it stands at the moment of the look', () => {
  const slides = (...names) => pageOf(`<div>${names.map((name) => `<p>${name}</p>`).join('')}</div>`);
  const [moment, later] = [slides('Dawn', 'Noon', 'Dusk'), slides('Dusk', 'Dawn', 'Noon')];
  const place = placeOf(slides('Dusk', 'Dawn', 'Noon'), 'p', [moment, later], { moment });
  expect(place.element.path).toMatch(/p:2$/);
});

test('an icon is missing only where the page has no new one', () => {
  const withIcons = (...names) => pageOf(`<p>Sent</p>${names.map((name) => `<i class="${name}"></i>`).join('')}`);
  const before = pageOf('<p>Sent</p><i class="menu"></i><div><i class="tick"></i></div>');
  expect(placeOf(before, 'i', [withIcons('menu')]).state).toBe('missing');
  expect(placeOf(before, 'i', [withIcons('menu', 'check')]).state).not.toBe('missing');
});
