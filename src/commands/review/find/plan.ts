import type { TestChange } from '../../../model/review.js';
import { possiblyAffected } from '../../../project/imports/graph.js';
import { isSource } from '../../../project/imports/parse.js';
import { groupBy, same } from '../../../support/collections.js';
import { digestOf } from '../../../support/digest.js';
import type { Change } from '../change.js';
import type { Test } from './inventory.js';
import { follow, type Lineage, lineagesOf } from './lineage.js';

/** What is graded as one check. */
export interface Unit extends Lineage {
  id: string;
  change: TestChange;
  /** False where settings alone differ, or where nothing is left to run. */
  needsRuns: boolean;
  /** Of both versions of its code and settings. */
  digest: string;
}

/** The specs of a Checkly suite are units of their own. */
export const isRunnable = ({ after }: Unit): boolean =>
  after.every(({ check }) => check.plan !== null && check.kind !== 'suite');

const settingsOf = ({ check }: Test) => check.requirements.map(({ key, value }) => [key, value]);

/** Tells whether a test that kept its name could do anything else than before. */
function comparer({ base, head, changed }: Change, tests: Test[]): (old: Test, now: Test) => boolean {
  const entries = [...new Set(tests.flatMap((test) => test.entries))];
  const touched = new Set([base, head].flatMap(({ files }) => possiblyAffected(files, entries, changed)));
  // Data may be read in ways that the import graph does not show.
  const isCodeOnly = [...changed].every(isSource);
  return (old, now) => {
    if (old.behaviour !== now.behaviour || old.isOff !== now.isOff) return true;
    if (isCodeOnly && same(old.entries, now.entries) && !old.entries.some((file) => touched.has(file))) return false;
    return old.slice().digest !== now.slice().digest;
  };
}

function changeOf({ before, after }: Lineage): TestChange {
  if (before.length === 0) return 'new';
  if (after.length === 0) return 'deleted';
  if (after.length !== before.length) return after.length > before.length ? 'split' : 'merged';
  return before.every(({ id }, i) => id === after[i]?.id) ? 'reached' : 'renamed';
}

function unitOf({ before, after }: Lineage, change: TestChange, needsRuns: boolean): Unit {
  const contentOf = (test: Test) => [test.id, test.behaviour, settingsOf(test), needsRuns && test.slice().digest];
  const gone = change === 'deleted' || change === 'skipped' ? before.map((test) => test.slice().digest) : [];
  const id = (after[0] ?? before[0])?.id ?? '';
  return { id, before, after, change, needsRuns, digest: digestOf(before.map(contentOf), after.map(contentOf), gone) };
}

/** A serial block is run whole, since each of its tests starts where the last one ended. */
function serialLinks(tests: Test[]): [Test, Test][] {
  const blocks = groupBy(tests, ({ serialBlock = '' }) => serialBlock);
  blocks.delete('');
  return [...blocks.values()].flatMap(([first, ...rest]) => rest.map((test): [Test, Test] => [first ?? test, test]));
}

/** The tests that the change edits, removes, adds or reaches, in a steady order. */
export function planUnits(change: Change, listed: Test[], after: Test[]): Unit[] {
  const differs = comparer(change, [...listed, ...after]);
  const byId = (tests: Test[]) => new Map(tests.map((test) => [test.id, test]));
  const [baseTests, headTests] = [byId(listed), byId(after)];
  const kept = new Map<Test, Test>();
  for (const old of listed) {
    const now = headTests.get(old.id);
    if (now && ((old.isOff && now.isOff) || !differs(old, now))) kept.set(old, now).set(now, old);
  }
  // A test that the base does not run is no evidence, so its successor is new.
  const before = listed.filter(({ isOff }) => !isOff);
  const links = follow(
    before.filter((test) => !kept.has(test)),
    after.filter((test) => !kept.has(test)),
    change.base.files,
    change.head.files,
  );
  const silenced = links.filter(([, now]) => now.isOff);
  const skipped = after
    .filter((test) => test.isOff && !baseTests.get(test.id)?.isOff)
    .map((test) => {
      const former = silenced.filter(([, now]) => now === test).map(([old]) => old);
      return unitOf({ before: former, after: [test] }, 'skipped', false);
    });
  const running = after.filter(({ isOff }) => !isOff);
  const live = links.filter(([, now]) => !now.isOff);
  const isSilenced = (test: Test) => silenced.some(([old]) => old === test) && !live.some(([old]) => old === test);
  const isGone = (test: Test) => !kept.has(test) && !links.some(([old]) => old === test);
  const continued = before.filter((test) => !isSilenced(test) && !isGone(test));
  const unchanged = continued.flatMap((old): [Test, Test][] => (kept.has(old) ? [[old, kept.get(old) ?? old]] : []));
  const units = lineagesOf(continued, running, [
    ...live,
    ...unchanged,
    ...serialLinks(continued),
    ...serialLinks(running),
  ]).flatMap((lineage) => {
    const needsRuns = [...lineage.before, ...lineage.after].some((test) => !kept.has(test));
    const isAlike = !needsRuns && same(lineage.before.map(settingsOf), lineage.after.map(settingsOf));
    return isAlike ? [] : unitOf(lineage, changeOf(lineage), needsRuns);
  });
  const deleted = before.filter(isGone).map((test) => unitOf({ before: [test], after: [] }, 'deleted', false));
  return [...units, ...skipped, ...deleted].sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
}
