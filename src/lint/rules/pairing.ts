import { groupBy } from '../../support/collections.js';
import { claimKey } from '../interpret/claims.js';
import type { Test } from '../interpret/model.js';

/** All that a test asserts and does, as comparable texts. */
export const featuresOf = (test: Test): Set<string> =>
  new Set([...test.assertions.map(({ claim }) => claimKey(claim)), ...test.actions.map(({ text }) => text)]);

const MIN_LIKENESS = 0.4;
const ownTitle = (test: Test) => test.title.split(' › ').at(-1);

/** Says which test each one of `before` has become: by file and title, then by what it does, then by its title. */
export function pairTests(before: Test[], after: Test[]): Map<Test, Test> {
  const pairs = new Map<Test, Test>();
  const free = new Set(after);
  const unpaired = () => before.filter((test) => !pairs.has(test));
  const pair = (old: Test, now: Test | undefined) => {
    if (now && !pairs.has(old) && free.delete(now)) pairs.set(old, now);
  };
  const pairBy = (key: (test: Test) => string) => {
    const groups = groupBy([...free], key);
    for (const old of unpaired()) pair(old, groups.get(key(old))?.shift());
  };
  pairBy((test) => `${test.entry}\0${test.title}`);
  pairBy((test) => `${test.title}\0${[...featuresOf(test)].sort()}`);
  pairBy((test) => [...featuresOf(test)].sort().join());
  pairBy((test) => test.title);

  const features = new Map([...free].map((test) => [test, featuresOf(test)]));
  const scored = unpaired().flatMap((old) => {
    const mine = featuresOf(old);
    return [...features].flatMap(([now, theirs]) => {
      const shared = [...mine].filter((feature) => theirs.has(feature)).length;
      const bonus = (ownTitle(old) === ownTitle(now) ? MIN_LIKENESS : 0) + (old.entry === now.entry ? 0.1 : 0);
      const score = shared / (mine.size + theirs.size - shared || 1) + bonus;
      return score >= MIN_LIKENESS ? [{ old, now, score }] : [];
    });
  });
  for (const { old, now } of scored.sort((a, b) => b.score - a.score)) pair(old, now);
  return pairs;
}
