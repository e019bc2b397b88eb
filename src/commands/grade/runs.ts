import { setTimeout as sleep } from 'node:timers/promises';
import type { HealthyCheck } from '../../experiments/healthy-check.js';
import { RunContext } from '../../experiments/run-context.js';
import type { Run } from '../../model/run.js';
import { isUnbound } from '../../rules/evidence-binding.js';
import { decide } from '../../rules/verdict.js';
import { inBackground } from '../../support/background.js';
import { compareWithSealed, mutantsFor, trialOf, wavesOf } from './faults.js';
import { repeat, runOnTarget } from './live.js';
import { loadChecks } from './load.js';
import type { LoadedChecks, Session } from './session.js';
import { runSiblings } from './siblings.js';

const PATIENCE_MS = 1000;

const failed = ({ facts }: Session) => decide(facts).verdict === 'FAILED';

/**
 * Later work starts while earlier work waits out its time limits. Its results enter the facts only in this order, and
 * only until FAILED is proven, so the findings do not depend on which run ended first.
 */
async function runLocally(session: Session, checks: LoadedChecks, signal: AbortSignal): Promise<void> {
  const { facts, options } = session;
  let patched: HealthyCheck | undefined;
  let repetitions: Promise<Run[][]> | undefined;
  const startRepeating = () => {
    repetitions ??= inBackground(repeat(session, checks, signal));
    return repetitions;
  };
  // The likeliest faults get the warm worker first. Only a long wait for the original is filled with repetitions.
  let patience: NodeJS.Timeout | undefined;
  await runOnTarget(session, checks, (healthy) => {
    patched = trialOf(session, checks, checks.patched, healthy);
    inBackground(patched.replays());
    inBackground(checks.patched.project.playwright.addWorker(checks.patched.check));
    if (!options.onlyFault) patience = setTimeout(startRepeating, healthy.wallMs + PATIENCE_MS);
  }).finally(() => clearTimeout(patience));
  const challenge = patched && !isUnbound(facts) ? await compareWithSealed(session, checks, patched) : undefined;
  const { comparison } = facts;
  if (!challenge || !comparison || failed(session)) return;

  const [nearest = [], near = [], far = []] = wavesOf(session, comparison);
  const first = inBackground(challenge.run(nearest));
  // A run that has not come back by now is waiting to fail, so the machine is free. A miss gets it to itself.
  await Promise.race([first, challenge.ready().then(() => sleep(comparison.run.wallMs * 1.2, null, { ref: false }))]);
  if (challenge.hasMissed || options.onlyFault) comparison.attempts = await first;
  if (options.onlyFault || failed(session)) return;
  startRepeating();
  const [second, third] = [inBackground(challenge.run(near)), inBackground(challenge.run(far))];
  const siblings = inBackground(runSiblings(session, checks, signal));
  comparison.attempts = await first;
  if (failed(session)) return;
  const mutants = mutantsFor(session, challenge, comparison.attempts);
  if (mutants) inBackground(mutants);
  comparison.attempts = [...comparison.attempts, ...(await second)];
  if (failed(session)) return;
  const [last, toothless] = await Promise.all([third, challenge.toothless(comparison.placed)]);
  Object.assign(comparison, { attempts: [...comparison.attempts, ...last], toothless, complete: true });
  if (failed(session)) return;

  facts.mutants = (await (mutants ?? mutantsFor(session, challenge, comparison.attempts))) ?? [];
  [facts.live, facts.siblings] = await Promise.all([startRepeating(), siblings]);
  facts.siblingsRun = true;
}

async function runInTheCloud({ facts, progress }: Session, { patched, context }: LoadedChecks): Promise<void> {
  const { runInCloud } = await import('../../runners/cloud/run.js');
  const { repetitions } = facts;
  facts.cloud = await runInCloud({
    site: patched.project.site,
    check: patched.check,
    lender: context.lender,
    repetitions,
    progress,
  });
}

/** The stages that run the project's code, cheapest first. A proven FAILED skips the rest. */
export async function runStages(session: Session): Promise<Pick<RunContext, 'isolation' | 'cost'>> {
  const { options, candidate, facts } = session;
  const context = new RunContext({ ...options, project: candidate.lender }, [
    options.bundle,
    ...(options.reportDir ? [options.reportDir] : []),
  ]);
  const stop = new AbortController();
  const running: Session = { ...session, played: [] };
  try {
    const checks = await loadChecks(running, context);
    if (checks && facts.executor !== 'checkly' && !failed(session)) await runLocally(running, checks, stop.signal);
    const worthConfirming = facts.executor === 'checkly' || (facts.executor === 'hybrid' && facts.siblingsRun);
    if (checks && worthConfirming && !failed(session)) await runInTheCloud(session, checks);
    // Runs that end from here on were cut short, and stay out of the report.
    session.played.push(...running.played);
    return { isolation: context.isolation, cost: context.cost };
  } finally {
    stop.abort();
    await context.close();
  }
}
