import { type Finding, finding } from '../model/finding.js';
import { counted, firstLine } from '../support/text.js';
import { concerns, identityFindings } from './assertion-identity.js';
import { type Facts, isGreen, type Judgement, type Sibling } from './facts.js';
import { trickFindings } from './incident-repair.js';
import { faultFindings } from './mutation-gate.js';
import { quieter } from './requirements.js';
import { raisedLimits } from './sealed-requirements.js';

const rule = 'sibling-regression';

function judgeSibling({ before, after, loadError, original, patched, comparison }: Sibling, facts: Facts): Finding[] {
  const { id, file } = before;
  const make = (
    code: string,
    verdict: Finding['verdict'],
    message: string,
    next: string,
    more: Partial<Finding> = {},
  ) => [finding(id, { rule, code, verdict, message, next, locations: [{ file, line: 1 }], ...more })];
  if (loadError)
    return make(
      'sibling-broken',
      'FAILED',
      `The check ${id} no longer loads. ${firstLine(loadError)}`,
      'Keep it working.',
      { witness: { sealed: 'loads', now: 'does not load' } },
    );
  if (!after)
    return make(
      'sibling-removed',
      'FAILED',
      `The patched project no longer runs the check ${id}.`,
      'Keep it, or have a maintainer waive this finding.',
      { witness: { sealed: id, now: null } },
    );
  const settings = quieter(rule, before.requirements, after, facts.incident.manifest.intendedChanges);
  if (!original) return settings;
  const first = original[0];
  if (first?.outcome === 'error') {
    return [
      ...settings,
      ...make(
        'sibling-not-evaluable',
        'UNCERTAIN',
        `The patch can affect ${id}, which could not be run. ${firstLine(first.failure?.message)}`,
        'Leave its files alone, or have a maintainer waive this finding.',
      ),
    ];
  }
  if (!isGreen(original) || !patched) {
    return [
      ...settings,
      ...make(
        'sibling-already-red',
        'NOTE',
        `The check ${id} is not green on the target without the patch either, so it does not block.`,
        'Look at it on its own.',
        { witness: { scene: first?.id } },
      ),
    ];
  }
  const bad = patched.find(({ outcome }) => outcome !== 'green');
  if (bad) {
    const where = { witness: { scene: bad.id }, locations: [bad.failure?.location ?? { file, line: 1 }] };
    const always = patched.every(({ outcome }) => outcome === 'red' || outcome === 'skipped');
    const message = `The check ${id} is green without the patch, and ${always ? bad.outcome : 'not always green'} with it. ${firstLine(bad.failure?.message)}`;
    return [
      ...settings,
      ...make(
        always ? 'sibling-broken' : 'sibling-flaky',
        always ? 'FAILED' : 'UNCERTAIN',
        message,
        'Change the shared code so that both checks work.',
        where,
      ),
    ];
  }
  const blinded = comparison
    ? [
        ...identityFindings(comparison),
        ...faultFindings(comparison),
        ...trickFindings(comparison, facts.home),
        ...raisedLimits(comparison, facts, false),
      ]
    : [];
  return [
    ...settings,
    ...blinded.map((each): Finding => ({ ...each, rule, message: `In the check ${id}: ${each.message}` })),
  ];
}

/** Is each check that the patch can affect as green, and as sharp, as before? */
export function siblingRegression(facts: Facts): Judgement {
  const { source = [], siblings = [], siblingsRun, incident, loaded } = facts;
  const findings = [
    ...source
      .filter(({ entries }) => !concerns(entries, incident, loaded?.check?.entries))
      .map(({ entries: _entries, ...each }): Finding => ({ ...each, rule })),
    ...siblings.flatMap((sibling) => judgeSibling(sibling, facts)),
  ];
  const run = siblings.filter(({ original }) => original).length;
  const evidence =
    run > 0
      ? `${counted(run, 'other check')} that the patch can affect ran with and without it.`
      : 'The patch cannot change what any other check does.';
  return { findings, evidence: siblingsRun ? evidence : undefined };
}
