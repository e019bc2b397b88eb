import type { IntendedChange } from '../../model/common.js';
import type { Finding, SourceFinding } from '../../model/finding.js';
import { possiblyLoaded } from '../../project/imports/graph.js';
import type { Change } from './change.js';
import type { Test } from './find/inventory.js';
import type { Unit } from './find/plan.js';
import { asQuestion } from './findings.js';

/** The runner's own list shows which tests are gone. */
const FROM_THE_LIST = ['test-removed', 'test-replaced', 'test-deselected'];

/** The units that a finding of the static rules is about: those that run its line, else those of its files. */
function unitsOf({ entries, locations }: SourceFinding, units: Unit[]): Unit[] {
  const testsOf = ({ before, after }: Unit) => [...after, ...before];
  const isIn = (test: Test) => [test.file, ...test.entries].some((file) => entries.includes(file));
  const inFiles = units.filter((unit) => entries.length === 0 || testsOf(unit).some(isIn));
  const [location] = locations;
  const running = (side: 'before' | 'after') =>
    inFiles.filter((unit) => location && unit[side].some((test) => test.slice().holds(location)));
  return [running('after'), running('before')].find(({ length }) => length > 0) ?? (entries.length > 0 ? inFiles : []);
}

/**
 * What the static rules prove about the tests that the runners list, and about how they are run. Each finding comes
 * with the units that it concerns. A changed value is put to a maintainer, and judged again as if allowed.
 */
export async function sourceFindings(
  { base, head }: Change,
  changes: IntendedChange[],
  tests: Test[],
  units: Unit[],
): Promise<{ finding: Finding; units: Unit[] }[]> {
  const { compareSources } = await import('../../lint/compare.js');
  const compare = (more: IntendedChange[]) =>
    compareSources(base.files, head.files, { changes: [...changes, ...more], runsFollow: true });
  const first = compare([]);
  const declarable = first.flatMap(({ change }) => change ?? []);
  const remaining = declarable.length > 0 ? compare(declarable) : first;
  const asked = first.filter(({ id, change }) => change && !remaining.some((each) => each.id === id));

  const entries = [...new Set(tests.flatMap((test) => [test.file, ...test.entries]))];
  const loaded = new Set([base, head].flatMap(({ files }) => [...possiblyLoaded(files, entries)]));
  // The app's unit tests read much like checks, and are none of our business.
  const isOurs = (each: SourceFinding) =>
    each.entries.length > 0
      ? each.entries.some((file) => loaded.has(file))
      : each.rule === 'sealed-requirements' || each.locations.some(({ file }) => loaded.has(file));
  return [...remaining, ...asked].flatMap((found) => {
    if (FROM_THE_LIST.includes(found.code) || !isOurs(found)) return [];
    const { entries: _entries, ...finding } = found;
    const concerned = unitsOf(found, units);
    const running = concerned.filter(({ change }) => change !== 'deleted' && change !== 'skipped');
    if (
      concerned.length > 0 &&
      running.length === 0 &&
      found.rule === 'assertion-identity' &&
      found.code !== 'test-focused'
    )
      return [];
    const isAsked = asked.includes(found) || found.code === 'test-disabled';
    return { finding: isAsked ? asQuestion(finding) : finding, units: running };
  });
}
