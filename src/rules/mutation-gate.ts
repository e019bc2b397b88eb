import type { TriedMutant } from '../experiments/mutants.js';
import { type Finding, finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { counted } from '../support/text.js';
import { assertionEntry } from './assertions/index.js';
import type { Facts } from './facts.js';
import { catches, type Entry, experiment, type Judgement } from './ledger.js';
import { stepEntries } from './steps.js';

const uncertain = (code: string, subject: string, message: string, next: string, more: Partial<Finding> = {}) =>
  finding(subject, { rule: 'mutation-gate', code, verdict: 'UNCERTAIN', message, next, locations: [], ...more });

/** Puts a mutant through the ledger. Only a refutation rejects it, since a run that says nothing tests no judge. */
export function judgeMutant({ kind, comparison }: TriedMutant): Report['mutants'][number] {
  const findings = comparison.scope.assertions.flatMap((index) => assertionEntry(comparison, index).findings);
  const refuting = findings.find(({ verdict }) => verdict === 'FAILED');
  return { kind, rejected: !!refuting, by: refuting?.code ?? 'nothing' };
}

function mutantEntry(mutant: TriedMutant): Entry {
  const { kind, rejected, by } = judgeMutant(mutant);
  const runs = mutant.comparison.attempts.map(({ run }) => run);
  const survived = uncertain(
    'mutant-survived',
    kind,
    `The ${kind} mutant of the check was not rejected, so a PASS would mean nothing here.`,
    'Verify again. If something besides an assertion fails this check on every fault, a maintainer waives this finding.',
    { question: 'Does something besides its assertions rightly fail this check?', witness: { scene: runs[0]?.id } },
  );
  return {
    kind: 'evidence',
    subject: `The ${kind} mutant is rejected`,
    proof: [experiment(`rejected by ${by}`, runs)],
    findings: rejected ? [] : [survived],
  };
}

/** Something must show that the check can fail at all, unless both versions ran the very same code. */
function sharpness({ comparison, mutation, executor, cloud }: Facts): Entry {
  const entry = (proof: Entry['proof'], findings: Finding[] = []): Entry => ({
    kind: 'evidence',
    subject: 'Every required fault is tried, and one at least is caught',
    proof,
    findings,
  });
  if (executor === 'checkly' && cloud) {
    const message =
      "Checkly's cloud cannot reach the proxy, so no fault was injected, and green there does not show that the check still catches anything.";
    return entry(
      [],
      [uncertain('no-fault-evidence', '', message, 'Use --executor hybrid, which injects the faults locally.')],
    );
  }
  if (!comparison?.complete || !mutation) return entry([]);
  const caught = catches([mutation.attempt ?? [], comparison.attempts].flat());
  if (caught.length > 0) return entry(caught.slice(0, 1));
  const { scope, needsNoFault } = comparison;
  if (needsNoFault && scope.digest) return entry([{ by: 'digest', digest: scope.digest }]);
  const next = 'Seal the incident with passing evidence, or verify against a target on which the original is green.';
  return entry(
    [],
    [
      uncertain(
        'no-fault-evidence',
        '',
        'No fault is known that turns this check red, so nothing shows that it still catches anything.',
        next,
      ),
    ],
  );
}

/** Is every required fault caught, and are the four mutants of the check rejected? */
export function mutationGate(facts: Facts): Judgement {
  const { comparison, mutation } = facts;
  const { mutants = [], attempt = [] } = mutation ?? {};
  const tried = [...new Set([comparison?.attempts ?? [], attempt].flat())];
  const live =
    tried.length > 0 && tried.every(({ run }) => run.mode === 'live')
      ? ', injected live because replay could not reproduce the run'
      : '';
  const rest = comparison?.scope.digest ? ' The others concern code that is the same in both versions.' : '';
  const judged =
    mutants.length > 0
      ? `All ${mutants.length} mutants were rejected.`
      : 'No fault is caught by assertions alone, so none was mutated.';
  return {
    entries: [...(comparison ? stepEntries(comparison) : []), sharpness(facts), ...mutants.map(mutantEntry)],
    summary: `Caught ${counted(catches(tried).length, 'required fault')}${live}.${rest} ${judged}`,
  };
}
