import { expect, test } from 'vitest';
import { incident } from '../../dist/faults/incident.js';
import { exchange, run } from '../support/facts.js';

const search = (q, hits) => exchange('POST /search', { hits }, { requestBody: Buffer.from(JSON.stringify({ q })) });
const ALL = search('', ['Emma', 'Dracula', 'Persuasion']);

function editsOf(failing, passing, now = passing) {
  const [proposed] = incident.propose({ incident: { failing, passing }, run: run({ recording: now }) });
  return proposed?.fault.edits.map(({ find, put }) => [find, put]) ?? [];
}

const LOST_HIT = [['{"hits":["Emma","Persuasion"]}', '{"hits":["Emma"]}']];

test('an answer is set beside that to the same body, however many other requests came before it', () => {
  const [red, green] = [search('austen', ['Emma']), search('austen', ['Emma', 'Persuasion'])];
  expect(editsOf([ALL, red], [ALL, ALL, green], [ALL, ALL, ALL, green])).toEqual(LOST_HIT);
  expect(editsOf([ALL, ALL, red], [green, ALL])).toEqual(LOST_HIT);
});

test('bodies that each run makes up are set beside each other in their order', () => {
  const failing = [search('a1', ['Dracula']), search('a2', ['Emma'])];
  expect(editsOf(failing, [search('b1', ['Dracula']), search('b2', ['Emma', 'Persuasion'])])).toEqual(LOST_HIT);
});
