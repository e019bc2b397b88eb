import { isGreen } from '../experiments/live.js';
import { type Finding, finding } from '../model/finding.js';
import type { Run } from '../model/run.js';
import { evidenceBinding } from './evidence-binding.js';
import type { Facts } from './facts.js';
import { greenEntry } from './incident-repair.js';
import { type Entry, experiment } from './ledger.js';
import { oracleStrength } from './oracle-strength.js';
import { ownLedger } from './sibling-regression.js';
import { combine, type Decision } from './verdict.js';

const saysMore = ({ code, verdict, question }: Finding) =>
  verdict !== 'UNCERTAIN' || (question !== undefined && code !== 'sibling-not-evaluable');

/**
 * What an original with no healthy run still shows. That is too little for a PASS, so a maintainer is asked in any
 * case, and what only says so is left out.
 */
const againstRedOriginal = (facts: Facts): Entry[] =>
  (facts.siblings ?? [])
    .flatMap((each) => ownLedger(each, facts))
    .filter(({ findings }) => findings.every(saysMore))
    .filter(({ proof, findings }) => proof.length > 0 || findings.some(({ verdict }) => verdict !== 'NOTE'));

/** A check with no green original: it is green every time, and `faulted` is a run in which a fault turned it red, or null where none did. */
export function decideNewCheck(facts: Facts, faulted?: Run | null): Decision {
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
    findings: healthy && faulted === null ? [blunt] : [],
  };
  const entries = againstRedOriginal(facts);
  const summary = 'Nothing shows it to ask less than its original would.';
  return combine(
    {
      ...(entries.length > 0 && { 'assertion-identity': { entries, summary } }),
      'incident-repair': { entries: [greenEntry(facts)], summary: 'Green on the target.' },
      'evidence-binding': evidenceBinding(facts),
      'oracle-strength': oracleStrength(facts),
      'mutation-gate': { entries: [sharp], summary: 'A fault turns it red.' },
    },
    check.id,
    waivers,
  );
}
