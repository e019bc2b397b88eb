import type { Comparison } from '../experiments/compare.js';
import { asksTheSame, type Pair } from '../model/comparison.js';
import { describeAssertion } from '../model/describe.js';
import type { Finding } from '../model/finding.js';
import { predicateKey } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { memo } from '../support/memo.js';
import { counted } from '../support/text.js';
import { assertionEntry, assertionFinding } from './assertions/index.js';
import type { Facts } from './facts.js';
import { type Entry, experiment, type Judgement } from './ledger.js';
import { staticEntries } from './static-findings.js';

const LOAD_THE_REST = 'The list now comes in parts. Load the rest of it, and assert on the whole as before.';

const askedIn = memo(
  (run: Run) =>
    new Set(run.assertions.filter(({ passed }) => passed).flatMap((each) => [predicateKey(each), each.matcher])),
);

/** An assertion that some green runs make and others do not. */
function unsteady(comparison: Comparison, pair: Pair, runs: Run[]): Finding[] {
  const { now, sealed } = pair;
  if (!now || !asksTheSame(pair)) return [];
  const asked = sealed.volatile || sealed.echo || now.echo ? now.matcher : predicateKey(now);
  const without = runs.find(
    (run) => run.outcome === 'green' && (run.part?.includes(now.test) ?? true) && !askedIn(run).has(asked),
  );
  if (!without) return [];
  return [
    assertionFinding(comparison, pair, {
      code: 'assertion-not-always-made',
      verdict: 'FAILED',
      message: `Some green runs${without.region ? `, as in ${without.region},` : ''} do not make the assertion ${describeAssertion(sealed)}.`,
      next: 'Make the assertion in every run.',
      witness: { scene: without.id },
    }),
  ];
}

/** Is each sealed assertion still there, reached, able to fail the check, and no weaker? */
export function assertionIdentity(facts: Facts): Judgement {
  const { comparison, live = [], original } = facts;
  const isPaged = original?.diagnosis.state === 'unexplained' && original.diagnosis.paged;
  const advised = (each: Finding) =>
    isPaged && /^(expected-value-changed|subject-missing|fault-unplaced|assertion-removed)$/.test(each.code)
      ? { ...each, next: LOAD_THE_REST, change: undefined, question: undefined }
      : each;
  const pairs = comparison?.pairing.pairs ?? [];
  const entries = comparison
    ? pairs.map((pair, index): Entry => {
        const entry = assertionEntry(comparison, index);
        return { ...entry, findings: [...entry.findings.map(advised), ...unsteady(comparison, pair, live.flat())] };
      })
    : [];
  const paired: Entry = {
    kind: 'evidence',
    subject: 'The assertions of a green run are set beside the sealed ones',
    proof: comparison ? [experiment('paired', [comparison.run])] : [],
    findings: [],
  };
  const changed = pairs.filter(({ match }) => match !== 'same').length;
  return {
    entries: [...staticEntries(facts, 'assertion-identity'), ...entries, paired],
    summary: `${counted(pairs.length, 'sealed assertion')}: ${pairs.length - changed} unchanged, ${changed} changed and as strict.`,
  };
}
