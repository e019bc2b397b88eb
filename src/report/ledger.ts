/** The patch with the obligations of each line, as the Markdown and HTML reports show it. */
import type { Location } from '../model/common.js';
import type { Obligation, ObligationKind, Proof } from '../model/obligation.js';
import type { PatchedFile } from '../model/report.js';
import { groupBy } from '../support/collections.js';
import type { AnyReport } from './kinds.js';
import { counted, type Fact, place } from './wording.js';

export interface PatchLine {
  sign: string;
  /** In the original for a removed line, and in the patched file for any other. */
  number: number;
  text: string;
  obligations: Obligation[];
}

export interface Ledger {
  files: (Omit<PatchedFile, 'hunks'> & { hunks: PatchLine[][] })[];
  /** The obligations that stand beside a changed line, in the order of the patch. */
  onLines: Obligation[];
  /** The others: refuted first, then open, then proved. */
  others: Obligation[];
}

const STATUSES = ['refuted', 'open', 'proved'];
const worstFirst = (obligations: Obligation[]) =>
  obligations.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));

const KIND_NAMES: Partial<Record<ObligationKind, string>> = {
  cause: 'why it was red',
  code: 'other code',
  'dormant-code': 'dormant code',
};

export const kindOf = ({ kind }: Obligation): string => KIND_NAMES[kind] ?? kind;

export const omission = ({ omitted }: Pick<PatchedFile, 'omitted'>): string | undefined =>
  omitted && (omitted === 'binary' ? 'It is not text.' : 'Its change is too large to show.');

export function ledgerOf({ patch = [], obligations }: AnyReport): Ledger {
  const sorted = worstFirst(obligations);
  const byPlace = (places: (obligation: Obligation) => Location[]) =>
    groupBy(
      sorted.flatMap((obligation) => [...new Set(places(obligation).map(place))].map((at) => ({ at, obligation }))),
      ({ at }) => at,
    );
  const [added, removed] = [byPlace((each) => each.locations), byPlace((each) => each.formerLocations)];
  const files = patch.map(({ hunks, ...file }) => ({
    ...file,
    hunks: hunks.map(({ oldStart, newStart, lines }) => {
      let [old, now] = [oldStart, newStart];
      return lines.map((line): PatchLine => {
        const sign = line.charAt(0);
        const number = sign === '-' ? old : now;
        if (sign !== '+') old++;
        if (sign !== '-') now++;
        const here = { '+': added, '-': removed }[sign]?.get(place({ file: file.file, line: number })) ?? [];
        return { sign, number, text: line.slice(1), obligations: here.map(({ obligation }) => obligation) };
      });
    }),
  }));
  const onLines = new Set(files.flatMap(({ hunks }) => hunks.flat().flatMap((line) => line.obligations)));
  return { files, onLines: [...onLines], others: sorted.filter((each) => !onLines.has(each)) };
}

function proofText(proof: Exclude<Proof, { by: 'fault' }>): string {
  if (proof.by === 'digest') return 'the same in both versions';
  if (proof.by === 'experiment') return `${proof.name} (${counted(proof.runs.length, 'run')})`;
  return proof.by === 'comparison'
    ? `${proof.sealed} before, ${proof.now} now`
    : `a maintainer's word: ${proof.reason}`;
}

/** What proves an obligation, what refutes it, or the question that it leaves open. */
export function obligationFacts(report: AnyReport, { status, proof, findings }: Obligation): Fact[] {
  if (status === 'proved') {
    const faults = proof.filter(({ by }) => by === 'fault').length;
    const others = new Set(proof.flatMap((each) => (each.by === 'fault' ? [] : proofText(each))));
    return [['Proof', [...(faults > 0 ? [`${counted(faults, 'fault')} caught`] : []), ...others].join('; ')]];
  }
  const [first] = report.findings.filter(({ id }) => findings.includes(id));
  if (!first) return [];
  return [status === 'open' && first.question ? ['Question', first.question] : ['Why', first.message]];
}

/** The command with which a maintainer answers an open obligation. */
export const answerTo = (report: AnyReport, { status, findings }: Obligation): string | undefined =>
  status === 'open' ? report.findings.find(({ id }) => findings.includes(id))?.allow : undefined;
