// A check may read one address again and again, and compare the answers with each other.
import { isOutsideLists, leavesOf } from '../../model/json.js';
import type { Probe, View } from '../probe.js';
import { answeredBefore } from '../sources.js';
import { valueFault } from './ladder.js';

const LEAST_READS = 3;
const MAX_FIELDS = 4;

/** A value that is wrong in every answer is still the same in all, so these are in the first or the second only. */
export const inOneOfMany = (view: View): Probe[] =>
  view.targets.flatMap(([assertion, aim]) => {
    const reads = assertion.subject === 'value' ? answeredBefore(view, assertion).slice(-LEAST_READS) : [];
    const [first] = reads;
    if (!first || reads.filter(({ direct, write, url }) => direct && !write && url === first.url).length < LEAST_READS)
      return [];
    return leavesOf(first.json)
      .filter(isOutsideLists)
      .slice(0, MAX_FIELDS)
      .map(({ path, value }) => valueFault(view, first, { in: 'json', path }, value))
      .flatMap((fault) =>
        [undefined, fault.route].map((after) => ({ fault: { ...fault, after, once: true, volatile: true }, aim })),
      );
  });
