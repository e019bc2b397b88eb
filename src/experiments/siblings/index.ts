// Which versions of each sibling are run, and which are compared.
import type { Span } from '../../model/comparison.js';
import type { Run } from '../../model/run.js';
import { stuckAt } from '../live.js';
import type { MatchedSibling } from '../match-checks.js';
import type { RunConditions } from '../runs/conditions.js';
import { mayBeStarved, wasStarved } from '../runs/healthy-check.js';
import { codeChange } from '../sources/code-change.js';
import { ownCode, type Version } from '../sources/own-code.js';
import { pastFailures } from '../standards.js';
import { type Both, type Compared, compareVersions, liveRun, runOriginal, type Setting } from './comparison.js';
import { type LeastRepair, leastRepair } from './least-repair.js';

export interface Sibling extends MatchedSibling, Partial<Compared> {
  /** Live runs of the original, and of the patched version. Absent until they are made. */
  original?: Run[];
  patched?: Run[];
  /** Where a part of the patch repairs a red original, `comparison` is about that part, and this about the rest. */
  beyond?: Compared & Pick<LeastRepair, 'run' | 'edits' | 'undone'>;
  /** Where both versions are red, the original's assertions that the patch removes or rewrites. */
  lost?: Span[];
}

const CONFIRMATIONS = 2;

async function runSibling(sibling: MatchedSibling, setting: Setting): Promise<Sibling> {
  const { runner, projects, signal } = setting;
  if (!sibling.after || !sibling.affected || signal.aborted) return sibling;
  const [before, after] = [
    { project: projects[0], check: sibling.before },
    { project: projects[1], check: sibling.after },
  ];
  const runPatched = (how: RunConditions = {}) =>
    liveRun(after, { title: 'with the patch', expected: 'green' }, setting, { endEarly: false, ...how });
  let [original, first] = await Promise.all([runOriginal(before, setting), runPatched({ endEarly: true })]);
  // A time-out on a busy machine is neither "already red" nor "broken" until it has been seen alone.
  const isKnown = [first, ...setting.known].some((run) => run.outcome === 'red' && stuckAt(run) === stuckAt(original));
  if (mayBeStarved(original) && !isKnown) original = await runOriginal(before, setting, true);
  if (mayBeStarved(first) && (original.outcome !== 'red' || wasStarved(first)))
    first = await runPatched({ alone: true });
  // Only where the patch may have broken it does a sibling wait out its limits, as a monitor would.
  if (first.failure?.certain && original.outcome === 'green') first = await runPatched();
  if (first.outcome !== 'green' && original.outcome === 'green') {
    const again = Array.from({ length: CONFIRMATIONS }, () => runPatched());
    const more = await Promise.all([...again, runOriginal(before, setting)]);
    return { ...sibling, original: [original, ...more.slice(-1)], patched: [first, ...more.slice(0, -1)] };
  }
  const ran = { ...sibling, original: [original], patched: [first] };
  const versions: Both<Version> = [await ownCode(before), await ownCode(after)];
  const code = codeChange(...versions, first);
  if (first.outcome === 'red') return { ...ran, lost: code.lost };
  if (first.outcome !== 'green' || !/^(green|red)$/.test(original.outcome) || signal.aborted) return ran;

  const label = { title: 'with a part of the patch', expected: 'any' } as const;
  const least =
    original.outcome === 'red' &&
    !setting.isGlance &&
    (await leastRepair({
      ...{ versions, patched: after, code, signal },
      red: original,
      pastFailures: () => pastFailures(runner, before, first),
      live: (subject) => liveRun(subject, label, setting, { endEarly: true }),
    }));
  if (!least) return { ...ran, ...(await compareVersions([before, after], [original, first], setting)) };
  const { subject, run, edits, undone } = least;
  const [repair, rest] = await Promise.all([
    compareVersions([before, subject], [original, run], setting),
    compareVersions([subject, after], [run, first], setting),
  ]);
  subject.project.playwright.rest();
  return repair && rest ? { ...ran, ...repair, beyond: { ...rest, run, edits, undone } } : ran;
}

/** Runs each check that the patch can affect, without and with it, and compares what they catch. */
export async function runSiblings(siblings: MatchedSibling[], setting: Setting): Promise<Sibling[]> {
  const affected = siblings.filter((each) => each.affected).length;
  if (affected > 0) setting.progress(`Running the other checks that the patch can affect (${affected})`);
  const queue = [...siblings.entries()];
  const results: Sibling[] = [];
  const work = async () => {
    for (let next = queue.shift(); next; next = queue.shift()) results[next[0]] = await runSibling(next[1], setting);
  };
  await Promise.all([work(), work()]);
  return results;
}
