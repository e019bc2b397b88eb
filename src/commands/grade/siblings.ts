import { type MeasureOptions, measure } from '../../experiments/measure.js';
import type { Subject } from '../../experiments/target-runner.js';
import type { Seen } from '../../faults/baseline.js';
import { predicateKey } from '../../model/predicate.js';
import type { Run } from '../../model/run.js';
import type { Sibling } from '../../rules/facts.js';
import { same } from '../../support/collections.js';
import { compare, trialOf } from './faults.js';
import type { LoadedChecks, Session } from './session.js';

const CONFIRMATIONS = 2;

/** What a run did and asserted, without the ids that vary between runs. */
const conductOf = ({ steps, assertions }: Run) =>
  new Set(
    [
      ...steps.map(({ call, selector }) => `${call} ${selector}`),
      ...assertions.map((each) => `${predicateKey(each)} ${each.selector}`),
    ].map((text) => text.replace(/[\w-]*\d[\w-]{5,}/g, '9')),
  );

/** Which faults could tell two green runs apart. None can where they ran the same code and did the same. */
function scopeOf(
  original: Run,
  patched: Run,
  changed: Set<string>,
): Pick<MeasureOptions, 'light' | 'focus'> | undefined {
  const [before, after] = [original.executed, patched.executed];
  const alike = same(conductOf(original), conductOf(patched));
  if (!before || !after) return {};
  const data = [...changed].some((file) => !/\.([cm]?[jt]sx?|md)$/.test(file));
  if (alike && same(before.functions, after.functions))
    return data || !same(before.constants, after.constants) ? { light: true } : undefined;
  const inChanged = ({ stack }: Pick<Seen, 'stack'>) => stack.some(({ file }) => changed.has(file));
  const kept = (each: Seen) =>
    patched.assertions.some(
      (now) => now.passed && predicateKey(now) === predicateKey(each) && now.selector === each.selector,
    );
  const listens = [original, patched].some(({ assertions }) => assertions.some((each) => Array.isArray(each.received)));
  const on = (each: Seen) => each.subject === 'value' || inChanged(each) || !kept(each);
  return { focus: { on, routes: !alike || listens || [...original.steps, ...patched.steps].some(inChanged) } };
}

async function runSibling(
  session: Session,
  checks: LoadedChecks,
  sibling: Sibling,
  signal: AbortSignal,
): Promise<Sibling> {
  const { facts, candidate } = session;
  if (!sibling.after || !checks.affected.has(sibling.before.id) || signal.aborted) return sibling;
  const [before, after] = [
    { project: checks.base, check: sibling.before },
    { project: checks.patched.project, check: sibling.after },
  ];
  const live = async (subject: Subject, alone = false) => {
    const run = await checks.runner.run(subject, {
      region: subject.check.locations[0],
      observe: true,
      coverage: true,
      alone,
      onYield: () => {},
    });
    const title = `${subject.check.id} ${subject === before ? 'without' : 'with'} the patch`;
    session.played.push({
      purpose: 'sibling',
      title,
      check: subject.check.id,
      expected: subject === before ? 'any' : 'green',
      run,
    });
    return run;
  };
  let [original, first] = await Promise.all([live(before), live(after)]);
  // A time-out on a busy machine is neither "already red" nor "broken" until it has been seen alone.
  const doubtful = (run: Run) => run.outcome === 'red' && run.crowded && run.failure?.timeoutMs !== undefined;
  const stuck = (run: Run) =>
    run.steps[run.failure?.step ?? -1]?.selector ?? run.assertions[run.failure?.assertion ?? -1]?.selector;
  const known = [first, ...(facts.original?.runs ?? [])].some(
    (run) => run.outcome === 'red' && stuck(run) === stuck(original),
  );
  if (doubtful(original) && !known) original = await live(before, true);
  if (original.outcome !== 'green') return { ...sibling, original: [original] };
  if (doubtful(first)) first = await live(after, true);
  if (first.outcome !== 'green') {
    const more = await Promise.all([...Array.from({ length: CONFIRMATIONS }, () => live(after)), live(before)]);
    return { ...sibling, original: [original, ...more.slice(-1)], patched: [first, ...more.slice(0, -1)] };
  }
  const result = { ...sibling, original: [original], patched: [first] };
  if (signal.aborted) return result;

  const scope = scopeOf(original, first, new Set(facts.changedFiles));
  if (!scope) return result;
  const trial = trialOf(session, checks, before, original, 'sibling');
  const others = scope.light ? [] : [await live(before)].filter(({ outcome }) => outcome === 'green');
  const { baseline } = await measure(trial, { sources: candidate.before, others, ...scope });
  const patched = trialOf(session, checks, after, first, 'sibling');
  const { comparison, challenge } = await compare(
    session,
    { baseline, sealed: original.recording, original: { runs: [original], trial }, patched },
    'sibling',
  );
  if (signal.aborted) return result;
  const [toothless, attempts] = await Promise.all([
    challenge.toothless(comparison.placed),
    challenge.run(comparison.placed),
  ]);
  return { ...result, comparison: { ...comparison, toothless, attempts, complete: true } };
}

/** Runs each check that the patch can affect, without and with it, and compares what they catch. */
export async function runSiblings(session: Session, checks: LoadedChecks, signal: AbortSignal): Promise<Sibling[]> {
  const queue = [...(session.facts.siblings ?? []).entries()];
  const results: Sibling[] = [];
  if (checks.affected.size > 0)
    session.progress(`Running the other checks that the patch can affect (${checks.affected.size})`);
  const work = async () => {
    for (let next = queue.shift(); next; next = queue.shift())
      results[next[0]] = await runSibling(session, checks, next[1], signal);
  };
  await Promise.all([work(), work()]);
  return results;
}
