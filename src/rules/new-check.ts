import { isGreen } from '../experiments/live.js';
import { finding } from '../model/finding.js';
import type { Run } from '../model/run.js';
import { evidenceBinding } from './evidence-binding.js';
import type { Facts } from './facts.js';
import { greenEntry } from './incident-repair.js';
import { type Entry, experiment } from './ledger.js';
import { oracleStrength } from './oracle-strength.js';
import { combine, type Decision } from './verdict.js';

/** A check with no original: it is green every time, and `faulted` is a run in which a fault turned it red. */
export function decideNewCheck(facts: Facts, faulted: Run | undefined): Decision {
  const { check, waivers } = facts.incident.manifest;
  const [healthy] = facts.live?.find(isGreen) ?? [];
  const isEmpty = healthy?.assertions.length === 0;
  const blunt = finding(check.id, {
    ...{ rule: 'mutation-gate', code: 'assertion-cannot-fail', verdict: isEmpty ? 'FAILED' : 'UNCERTAIN' },
    message: `No fault that was tried turns the new check ${check.id} red${isEmpty ? ', and it asserts nothing' : ''}.`,
    question: isEmpty ? undefined : 'Can this check fail when the app is wrong?',
    next: 'Assert on something that the app says or shows.',
    locations: healthy?.assertions[0]?.stack.slice(0, 1) ?? [{ file: check.file, line: 1 }],
  });
  const sharp: Entry = {
    kind: 'assertion',
    subject: 'The new check can fail',
    proof: faulted && healthy ? [experiment('red under a fault, and green without it', [faulted, healthy])] : [],
    findings: healthy && !faulted ? [blunt] : [],
  };
  return combine(
    {
      'incident-repair': { entries: [greenEntry(facts)], summary: 'Green on the target.' },
      'evidence-binding': evidenceBinding(facts),
      'oracle-strength': oracleStrength(facts),
      'mutation-gate': { entries: [sharp], summary: 'A fault turns it red.' },
    },
    check.id,
    waivers,
  );
}
