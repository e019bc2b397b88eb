import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import type { VerifyOptions } from '../../model/options.js';
import type { Isolation, Report } from '../../model/report.js';
import { chooseIsolation } from '../../project/workspace/isolation.js';
import { allowCommand, rerunCommand } from '../../report/commands.js';
import type { Facts } from '../../rules/facts.js';
import { type Decision, exitCodeOf } from '../../rules/verdict.js';
import { VERSION } from '../../support/version.js';
import { evidenceViews } from './views.js';

interface Circumstances {
  options: VerifyOptions;
  candidate: Report['candidate'];
  runs: LabelledRun[];
  digest: string;
  wallMs: number;
  /** Absent where none of the project's code was run. */
  isolation?: Isolation;
  cost?: { runs: number; targetRequests: number };
}

function summaryOf({ verdict, findings, rules }: Decision): Report['summary'] {
  const [first] = findings;
  if (verdict === 'PASS') {
    return {
      reason: 'The check is green on the target, and still catches every fault that the original caught.',
      next: 'Merge the patch.',
    };
  }
  if (first && first.verdict !== 'NOTE')
    return { reason: first.message, location: first.locations[0], next: first.next };
  const open = rules.filter(({ outcome }) => outcome === 'skipped').map(({ id }) => id);
  return {
    reason: `There is no evidence for ${open.join(', ')}.`,
    next: 'A waiver cannot stand in for a green run on the target. Supply one, and verify again.',
  };
}

/** Puts the decision and the facts behind it into the one model that every format renders. */
export function buildReport(facts: Facts, decision: Decision, circumstances: Circumstances): Report {
  const { manifest } = facts.incident;
  const { verdict, rules, obligations } = decision;
  const { options, candidate, runs } = circumstances;
  const { mode = 'enforce' } = options;
  const {
    digest,
    wallMs,
    isolation = chooseIsolation(options.isolation),
    cost = { runs: 0, targetRequests: 0 },
  } = circumstances;
  const findings = decision.findings.map((each) => ({
    ...each,
    rerun: rerunCommand(each, options),
    allow: allowCommand(each, options.bundle),
  }));
  const { target, targetRevision, metadata } = facts.binding;
  const cloudRuns = facts.cloud?.length ?? 0;
  const report: Report = {
    schemaVersion: 1,
    verdict,
    mode,
    exitCode: exitCodeOf(verdict, mode),
    summary: summaryOf(decision),
    bundle: { digest, parent: manifest.parent },
    check: { id: manifest.check.id, kind: manifest.check.kind, name: manifest.check.name },
    incident: { message: manifest.failure.message, location: manifest.failure.location, analysis: manifest.analysis },
    candidate,
    target: { url: target, revision: targetRevision ?? metadata?.revision, deploymentId: metadata?.deploymentId },
    executor: facts.executor,
    isolation,
    rules,
    findings,
    obligations,
    ...evidenceViews(facts, decision, runs),
    cost: { runs: cost.runs + cloudRuns, wallMs, targetRequests: cost.targetRequests, cloudRuns },
    version: VERSION,
  };
  // The round trip drops absent fields, so that the library returns just what report.json holds.
  return JSON.parse(JSON.stringify(report));
}
