import { Lab } from '../execute/lab.js';
import { isUnbound } from '../rules/evidence-binding.js';
import { decide } from '../rules/verdict.js';
import { inBackground } from '../support/background.js';
import { compareWithSealed, nearest, remainingFaults } from './faults.js';
import { repeat, runOnTarget } from './live.js';
import { loadChecks } from './load.js';
import type { Bench, Session } from './session.js';
import { runSiblings } from './siblings.js';

const failed = ({ facts }: Session) => decide(facts).verdict === 'FAILED';

async function runLocally(session: Session, bench: Bench): Promise<void> {
  const { facts, options } = session;
  await runOnTarget(session, bench);
  const challenge = isUnbound(facts) ? undefined : await compareWithSealed(session, bench);
  if (!challenge || !facts.comparison || failed(session)) return;

  // The repetitions and siblings start at once, but count only if no fault has proved FAILED by then.
  const stop = new AbortController();
  const repetitions = options.onlyFault ? undefined : inBackground(repeat(session, bench, stop.signal));
  try {
    await challenge.run(nearest(session, facts.comparison));
    if (!repetitions || failed(session)) return;
    const siblings = inBackground(runSiblings(session, bench, stop.signal));
    await remainingFaults(session, facts.comparison, challenge);
    if (failed(session)) return;
    [facts.live, facts.siblings] = await Promise.all([repetitions, siblings]);
    facts.siblingsRun = true;
  } finally {
    stop.abort();
  }
}

async function runInTheCloud({ facts, progress }: Session, { patched, lab }: Bench): Promise<void> {
  const { runInCloud } = await import('../execute/cloud/run.js');
  const { repetitions } = facts;
  facts.cloud = await runInCloud({
    site: patched.project.site,
    check: patched.check,
    lender: lab.lender,
    repetitions,
    progress,
  });
}

/** The stages that run the project's code, cheapest first. A proven FAILED skips the rest. */
export async function runStages(session: Session): Promise<Pick<Lab, 'isolation' | 'cost'>> {
  const { options, candidate, facts } = session;
  const lab = new Lab({ ...options, project: candidate.lender }, [
    options.bundle,
    ...(options.reportDir ? [options.reportDir] : []),
  ]);
  try {
    const bench = await loadChecks(session, lab);
    if (bench && facts.executor !== 'checkly' && !failed(session)) await runLocally(session, bench);
    const worthConfirming = facts.executor === 'checkly' || (facts.executor === 'hybrid' && facts.siblingsRun);
    if (bench && worthConfirming && !failed(session)) await runInTheCloud(session, bench);
    return { isolation: lab.isolation, cost: lab.cost };
  } finally {
    await lab.close();
  }
}
