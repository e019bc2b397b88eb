// Which tests of the head continue which tests of the base. This only chooses what to compare: the runs decide.

import { claimKey } from '../../../lint/interpret/claims.js';
import type { Test as Reading } from '../../../lint/interpret/model.js';
import { createMachine } from '../../../lint/interpret/modules.js';
import { UNDEFINED } from '../../../lint/interpret/values.js';
import { followEntry } from '../../../lint/read.js';
import { pairTests } from '../../../lint/rules/pairing.js';
import type { Files } from '../../../model/common.js';
import { groupBy } from '../../../support/collections.js';
import type { Test } from './inventory.js';

/** Tests that are graded as one check. One side is empty for a deleted or a new test. */
export interface Lineage {
  before: Test[];
  after: Test[];
}

const isPlaywright = (test: Test) => test.check.kind === 'playwright';

/** What the static rules read in each test. A title that is computed at run time is found by its line. */
function readingsOf(files: Files, tests: Test[]): Map<Test, Reading> {
  const machine = createMachine(files);
  const readings = new Map<Test, Reading>();
  for (const [file, inFile] of groupBy(tests.filter(isPlaywright), (test) => test.file)) {
    const read = followEntry(machine, file).tests;
    for (const test of inFile) {
      const { title, line } = test;
      const found = read.find((each) => each.title === title) ?? read.find(({ location }) => location.line === line);
      if (found) readings.set(test, { ...found, title });
    }
  }
  return readings;
}

function successors(before: Test[], after: Test[], readings: Map<Test, Reading>): Map<Test, Test> {
  const next = new Map<Test, Test>();
  const free = new Set(after);
  const pair = (old: Test | undefined, now: Test | undefined) => old && now && free.delete(now) && next.set(old, now);
  const lost = () => before.filter((test) => !next.has(test));
  const pairBy = (key: (test: Test) => string) => {
    const candidates = groupBy([...free], (test) => `${test.check.kind} ${key(test)}`);
    for (const old of lost()) pair(old, candidates.get(`${old.check.kind} ${key(old)}`)?.shift());
  };
  pairBy(({ id }) => id);
  const testOf = new Map([...readings].map(([test, reading]) => [reading, test]));
  const read = (tests: Test[]) => tests.flatMap((test) => readings.get(test) ?? []);
  for (const [old, now] of pairTests(read(lost()), read([...free]))) pair(testOf.get(old), testOf.get(now));
  pairBy(({ title }) => title);
  pairBy((test) => (isPlaywright(test) ? `${test.file}:${test.line} ${test.slice().digest}` : test.file));
  return next;
}

const claimsOf = (reading: Reading | undefined) =>
  (reading?.assertions ?? [])
    .filter(({ implicit }) => !implicit)
    .map(({ claim }) => ({ whole: claimKey(claim), value: claimKey({ ...claim, subject: UNDEFINED }) }));

/** The tests that took over most of the assertions which `old` has and its successor lacks. */
function heirsOf(old: Test, next: Map<Test, Test>, after: Test[], readings: Map<Test, Reading>): Test[] {
  const claims = (test: Test | undefined) => claimsOf(test && readings.get(test));
  const successor = next.get(old);
  const has = (test: Test | undefined, part: 'whole' | 'value', key: string) =>
    claims(test).filter((claim) => claim[part] === key).length;
  const missing = claims(old).filter(({ value }) => has(old, 'value', value) > has(successor, 'value', value));
  if (missing.length === 0) return [];
  const formerOf = new Map([...next].map(([was, is]) => [is, was]));
  const actions = new Set(readings.get(old)?.actions.map(({ text }) => text));
  const gained = (test: Test, part: 'whole' | 'value', key: string) =>
    has(test, part, key) > has(formerOf.get(test), part, key);
  // A locator may be repaired in the same change. Then the expected value must reappear after one of the old steps.
  const takes = (test: Test, { whole, value }: (typeof missing)[number]) =>
    gained(test, 'whole', whole) ||
    (gained(test, 'value', value) && !!readings.get(test)?.actions.some(({ text }) => actions.has(text)));
  const heirs = after.filter((test) => test !== successor && missing.some((claim) => takes(test, claim)));
  const found = missing.filter((claim) => heirs.some((test) => takes(test, claim)));
  return successor || found.length * 2 > missing.length ? heirs : [];
}

/** Joins the tests that are linked, directly or through others. */
export function lineagesOf(before: Test[], after: Test[], links: [Test, Test][]): Lineage[] {
  const family = new Map([...before, ...after].map((test) => [test, new Set([test])]));
  for (const [one, other] of links) {
    const joined = new Set([...(family.get(one) ?? []), ...(family.get(other) ?? [])]);
    for (const test of joined) family.set(test, joined);
  }
  return [...new Set(family.values())].map((tests) => ({
    before: before.filter((test) => tests.has(test)),
    after: after.filter((test) => tests.has(test)),
  }));
}

/** Links each test to what it became: through a rename, a move, a split or a merge. */
export function follow(before: Test[], after: Test[], base: Files, head: Files): [Test, Test][] {
  const readings = new Map([...readingsOf(base, before), ...readingsOf(head, after)]);
  const next = successors(before, after, readings);
  const heirs = before.flatMap((old) => heirsOf(old, next, after, readings).map((heir): [Test, Test] => [old, heir]));
  return [...next, ...heirs];
}
