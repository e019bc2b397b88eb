import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import { RunContext } from '../../experiments/runs/run-context.js';
import { runSiblings } from '../../experiments/siblings/index.js';
import type { VerifyOptions } from '../../model/options.js';
import { USUAL_CONFIGS } from '../../project/playwright-config.js';
import type { Facts } from '../../rules/facts.js';
import type { Candidate } from '../verify/inputs.js';
import { examine } from './examine.js';
import { settle } from './facts.js';
import { loadChecks } from './load.js';

type Ran = Pick<RunContext, 'isolation' | 'cost'> & { facts: Facts; runs: LabelledRun[] };

/** The stages of `verify` that run the project's code, cheapest first. A proven FAILED skips the rest. */
export async function runStages(
  first: Facts,
  candidate: Candidate,
  options: VerifyOptions,
  started: number,
): Promise<Ran> {
  const { progress = () => {}, onlyFault, maxTimeMs } = options;
  const context = new RunContext(
    // The config is the one that was sealed, whatever others the candidate has.
    { ...options, project: candidate.lender, config: first.incident.manifest.check.config ?? USUAL_CONFIGS[0] },
    [options.bundle, options.reportDir ?? []].flat(),
  );
  const stop = new AbortController();
  const runs: LabelledRun[] = [];
  const { origins, thirdParties, intendedChanges: changes, moves = [] } = first.incident.manifest;

  async function* stages(): AsyncGenerator<Facts> {
    const { learnt, checks } = await loadChecks(first, candidate, context, progress);
    let facts = { ...first, ...learnt };
    yield facts;
    if (!checks) return;
    const { original, patched, base, siblings } = checks;
    if (facts.executor !== 'checkly') {
      const runner = context.runnerFor(
        facts.binding.target,
        [origins.failing, origins.passing ?? []].flat(),
        thirdParties,
      );
      const shared = { runner, progress, signal: stop.signal, log: (run: LabelledRun) => runs.push(run) };
      const exam = examine(facts, {
        ...{ ...shared, original, patched, onlyFault },
        runSiblings: (known) =>
          runSiblings(siblings, { ...shared, projects: [base, patched.project], changes, moves, known }),
      });
      for await (facts of exam) yield facts;
    }
    if (facts.executor === 'checkly' || (facts.executor === 'hybrid' && facts.siblingsRun)) {
      const { runInCloud } = await import('../../runners/cloud/run.js');
      const { site } = patched.project;
      yield {
        ...facts,
        cloud: await runInCloud({
          site,
          check: patched.check,
          lender: context.lender,
          repetitions: facts.repetitions,
          progress,
        }),
      };
    }
  }

  try {
    const facts = await settle(first, stages(), maxTimeMs && started + maxTimeMs);
    if (facts.obstacle?.code !== 'out-of-time') context.finish();
    // Runs that end from here on were cut short, and stay out of the report.
    return { facts, runs: [...runs], isolation: context.isolation, cost: context.cost };
  } finally {
    stop.abort();
    await context.close();
  }
}
