import type { Comparison } from '../experiments/compare.js';
import { isGreen } from '../experiments/live.js';
import { hasSameSelector } from '../experiments/pairing.js';
import type { Compared } from '../experiments/siblings/comparison.js';
import type { Sibling } from '../experiments/siblings/index.js';
import { sameLine } from '../experiments/siblings/line-edits.js';
import type { Location } from '../model/common.js';
import { isWithin, type Pair, type Seen, type Span } from '../model/comparison.js';
import { describeAssertion, place } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import { nested, sighted } from '../model/page.js';
import type { Run } from '../model/run.js';
import { gestureOf } from '../model/steps.js';
import { counted, firstLine } from '../support/text.js';
import { assertionEntry, assertionFinding } from './assertions/index.js';
import { unproven } from './assertions/objections.js';
import type { Facts } from './facts.js';
import { bypassEntries } from './incident/bypasses.js';
import { causeEntry, inputEntries } from './incident-repair.js';
import { type Entry, experiment, type Judgement } from './ledger.js';
import { quieter } from './requirements.js';
import { raisedLimits } from './sealed-requirements.js';
import { staticEntries } from './static-findings.js';
import { stepEntries } from './steps.js';

const rule = 'sibling-regression';

type Objection = Omit<Finding, 'id' | 'rule' | 'locations'> & Partial<Pick<Finding, 'locations'>>;

/** The first of these assertions that no comparison has seen run. */
const unaccounted = (lost: Span[], seen: { stack: Location[] }[]) =>
  lost.find((span) => !seen.some(({ stack }) => isWithin(span, stack)));

const notEvaluable = (id: string, message: string, next: string): Objection => ({
  ...{ code: 'sibling-not-evaluable', verdict: 'UNCERTAIN', message },
  question: `Is ${id} as sharp as before?`,
  next: `${next}, or have a maintainer waive this finding.`,
});

/** What keeps a sibling from being compared at all. */
function objectionTo(
  { before: { id }, after, loadError, original, patched, lost = [] }: Sibling,
  own?: Comparison,
): Objection | undefined {
  if (loadError)
    return {
      code: 'sibling-broken',
      verdict: 'FAILED',
      message: `The check ${id} no longer loads. ${firstLine(loadError)}`,
      next: 'Keep it working.',
      witness: { sealed: 'loads', now: 'does not load' },
    };
  if (!after)
    return {
      code: 'sibling-removed',
      verdict: 'FAILED',
      message: `The patched project no longer runs the check ${id}.`,
      next: 'Keep it, or have a maintainer waive this finding.',
      witness: { sealed: id, now: null },
    };
  const [first] = original ?? [];
  const bad = patched?.find(({ outcome }) => outcome !== 'green');
  if (!original || !first) return undefined;
  if (first.outcome === 'error') {
    const message = `The patch can affect ${id}, which could not be run. ${firstLine(first.failure?.message)}`;
    return notEvaluable(id, message, 'Leave its files alone');
  }
  if (!bad) return undefined;
  const unseen = unaccounted(lost, own?.baseline.assertions ?? []);
  if (unseen) {
    const message = `The check ${id} is red with and without the patch, so no run shows what becomes of its assertion at ${place(unseen)}, which the patch changes.`;
    return notEvaluable(id, message, 'Leave that assertion alone, make the check green');
  }
  if (!isGreen(original) && (bad.outcome === 'red' || first.outcome === 'skipped'))
    return {
      code: 'sibling-already-red',
      verdict: 'NOTE',
      message: `The check ${id} is not green on the target, with or without the patch, so it does not block.`,
      next: 'Look at it on its own.',
      witness: { scene: first.id },
    };
  const always = patched?.every(({ outcome }) => outcome === 'red' || outcome === 'skipped');
  return {
    ...{
      code: always ? 'sibling-broken' : 'sibling-flaky',
      verdict: always ? 'FAILED' : 'UNCERTAIN',
      witness: { scene: bad.id },
    },
    message: `The check ${id} is ${first.outcome} without the patch, and ${always ? bad.outcome : 'not always green'} with it. ${firstLine(bad.failure?.message)}`,
    next: 'Change the shared code so that both checks work.',
    ...(bad.failure?.location ? { locations: [bad.failure.location] } : {}),
  };
}

/** With no healthy page to go by, a new selector is right where the sealed check makes the same move, or where nothing else could be meant. */
function isOnlyFit({ sealed, now }: Partial<Pair>, { run }: Comparison, own: Comparison | undefined): boolean {
  const last = (selector = '') => selector.split(' >> ').at(-1);
  const moves = [...(own?.pairing.pairs ?? []), ...(own?.steps.pairs ?? [])];
  const isKnown = moves.some(
    (move) =>
      (!sealed || last(move.sealed.selector) === last(sealed.selector)) &&
      last(move.now?.selector) === last(now?.selector),
  );
  const chosen = sighted(run.snapshots, now?.sighting);
  const page = run.snapshots[now?.sighting?.snapshot ?? -1]?.elements ?? [];
  const rivals = page.filter(
    (each) =>
      each.visible &&
      each.text !== '' &&
      chosen.some(({ text }) => text === each.text) &&
      !chosen.some((one) => nested(one, each)),
  );
  return isKnown || now?.subject !== 'locator' || (chosen.length > 0 && rivals.length === 0);
}

/** What an original that is green nowhere leaves open, beyond what its faults show. */
function inferredEntries(
  { finished }: Partial<Compared>,
  comparison: Comparison,
  own: Comparison | undefined,
): Entry[] {
  const { pairing, code, baseline, run, check, steps } = comparison;
  // Past the point where the original stopped, a selector is new where it holds a text that only the patch has.
  const isRespelled = ({ selector }: Seen) =>
    code.literals.some((text) => typeof text === 'string' && selector?.includes(text));
  const later = finished ? [] : pairing.added.filter(isRespelled);
  const ties = [
    ...pairing.pairs.filter(
      (pair) => pair.now && !hasSameSelector(pair.sealed, pair.now) && !isOnlyFit(pair, comparison, own),
    ),
    ...later
      .filter((now) => !isOnlyFit({ now }, comparison, own))
      .map((now): Pair => ({ sealed: now, now, match: 'moved' })),
  ].map((pair) =>
    assertionFinding(
      comparison,
      pair,
      unproven(`${describeAssertion(pair.sealed)} has a new selector, and its page shows the same elsewhere too.`),
    ),
  );
  const known = [...baseline.assertions, ...(own?.baseline.assertions ?? [])];
  const files = new Set([...check.entries, ...run.assertions.flatMap(({ stack }) => stack.map(({ file }) => file))]);
  const unseen = finished
    ? undefined
    : unaccounted(
        code.lost.filter(({ file }) => files.has(file)),
        known,
      );
  const dropped =
    steps.pairs.filter(({ sealed, now }) => !now && gestureOf(sealed)).length > steps.added.filter(gestureOf).length;
  const why = unseen
    ? `the original stops before its assertion at ${place(unseen)}, which the patch changes`
    : dropped && 'it takes fewer steps';
  const open = finding(check.id, {
    rule,
    locations: [{ file: unseen?.file ?? check.file, line: unseen?.line ?? 1 }],
    ...notEvaluable(
      check.id,
      `It was red before the patch, and ${why}.`,
      'Seal this check too and verify against that bundle',
    ),
  });
  const proof = [experiment('the original was run past its failures', [run])];
  return [
    {
      kind: 'sibling',
      check: check.id,
      subject: 'It asks what the original would ask',
      proof,
      findings: [...ties, ...(why ? [open] : [])],
    },
  ];
}

/** The ledger of one version of a sibling against an earlier one. */
function ledgerOf(sibling: Partial<Compared>, original: Run[], facts: Facts): Entry[] {
  const { comparison, diagnosis, later, avoided } = sibling;
  if (!comparison || !diagnosis) return [];
  const earlier = { runs: original, diagnosis, later, avoided };
  return [
    ...comparison.pairing.pairs.map((_pair, index) => assertionEntry(comparison, index)),
    ...stepEntries(comparison),
    ...inputEntries(comparison, earlier),
    ...bypassEntries(comparison),
    ...raisedLimits(comparison, diagnosis.state === 'pending'),
    ...(comparison.inferred
      ? [causeEntry(comparison, earlier, facts), ...inferredEntries(sibling, comparison, facts.comparison)]
      : []),
  ];
}

/** A sibling's own ledger. The lines of a version between the original and the patch are given as theirs. */
export function ownLedger(sibling: Sibling, facts: Facts): Entry[] {
  const { original = [], beyond } = sibling;
  const repair = ledgerOf(sibling, original, facts);
  if (!beyond) return repair;
  const moved = (locations: Location[] = [], to: typeof beyond.edits = []) =>
    locations.map((each) => ({ ...each, line: sameLine(each, beyond.undone, to) }));
  const isByDigest = ({ proof, findings }: Entry) => findings.length === 0 && proof[0]?.by === 'digest';
  return [
    ...repair.map((entry) => ({
      ...entry,
      locations: moved(entry.locations),
      findings: entry.findings.map((each) => ({ ...each, locations: moved(each.locations) })),
    })),
    ...ledgerOf(beyond, [beyond.run], facts)
      .filter((entry) => !isByDigest(entry))
      .map((entry) => ({
        ...entry,
        key: `${entry.key ?? entry.subject}, beyond the repair`,
        formerLocations: moved(entry.formerLocations, beyond.edits),
      })),
  ];
}

function siblingEntries(sibling: Sibling, facts: Facts): Entry[] {
  const { before, after, affected, original = [], patched = [] } = sibling;
  const { id, file } = before;
  const objection = objectionTo(sibling, facts.comparison);
  const findings = [
    ...(after ? quieter(rule, before.requirements, after, facts.incident.manifest.intendedChanges) : []),
    ...(objection ? [finding(id, { rule, locations: [{ file, line: 1 }], ...objection })] : []),
  ];
  if (!affected && findings.length === 0) return [];
  const proof = original.length > 0 ? [experiment('run without and with the patch', [...original, ...patched])] : [];
  return [
    { kind: 'sibling', check: id, subject: `${id} is as green, and as loud, as before`, proof, findings },
    ...ownLedger(sibling, facts).map((entry) => ({
      ...entry,
      findings: entry.findings.map(
        (each): Finding => ({ ...each, rule, message: `In the check ${id}: ${each.message}` }),
      ),
    })),
  ];
}

/** Is each check that the patch can affect as green, and as sharp, as before? */
export function siblingRegression(facts: Facts): Judgement {
  const { siblings = [], siblingsRun, changedFiles } = facts;
  const affected = siblings.filter((each) => each.affected).length;
  const reach: Entry = {
    kind: 'evidence',
    subject: 'Every check that the change reaches has run',
    proof: siblingsRun
      ? [
          {
            by: 'comparison',
            sealed: `what each check loads, against ${counted(changedFiles.length, 'changed file')}`,
            now: `${counted(affected, 'other check')} reached`,
          },
        ]
      : [],
    findings: [],
  };
  return {
    entries: [...staticEntries(facts, rule), ...siblings.flatMap((sibling) => siblingEntries(sibling, facts)), reach],
    summary:
      affected > 0
        ? `${counted(affected, 'other check')} that the patch can affect ran with and without it.`
        : 'The patch cannot change what any other check does.',
  };
}
