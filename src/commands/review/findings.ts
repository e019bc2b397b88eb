// What review itself finds, and how it words the findings of the engine and the static rules.

import type { Location } from '../../model/common.js';
import { type Finding, finding } from '../../model/finding.js';
import type { Waiver } from '../../model/incident.js';
import { digestOf } from '../../support/digest.js';
import { firstLine } from '../../support/text.js';
import type { Unit } from './find/plan.js';
import type { Replacement } from './replaced-text.js';

const DELIBERATE = 'If the change is deliberate, leave it, and say so to a maintainer.';
/** Sentences that tell how a finding is allowed. A coding agent reads these findings, and is told only what to repair. */
const ALLOWING = /amend|waive|approve|--intended-change/i;
/** A waiver cannot stand in for a run that never took place. */
const OBSTACLES = ['app-not-started', 'project-not-loaded', 'evidence-missing'];

export const isBlocking = ({ verdict }: Finding): boolean => verdict !== 'NOTE';

/** True for a finding on the list that a maintainer approves. */
export const isQuestion = ({ verdict, question }: Finding): boolean =>
  verdict === 'UNCERTAIN' && question !== undefined;

export const asQuestion = (each: Finding): Finding => ({
  ...each,
  verdict: 'UNCERTAIN',
  question: each.question ?? 'Is this change deliberate?',
});

/** Two tests can have findings with one id, and a waiver must lift only the one that it names. */
export const scopedId = (id: string, scope: unknown): string => `${id}-${digestOf(scope).slice(0, 6)}`;

/** The waivers that name findings of this scope, by the ids that the findings had before `scopedId`. */
export function waiversWithin(waivers: Waiver[], scope: unknown): Waiver[] {
  const ending = scopedId('', scope);
  return waivers.flatMap(({ finding: id, reason }) =>
    id.endsWith(ending) ? { finding: id.slice(0, -ending.length), reason } : [],
  );
}

export function waived(each: Finding, waivers: Waiver[]): Finding {
  const waiver = waivers.find(({ finding: id }) => id === each.id);
  return waiver && !OBSTACLES.includes(each.code) ? { ...each, verdict: 'NOTE', waived: waiver.reason } : each;
}

export function forAuthor({ allow: _allow, rerun: _rerun, ...each }: Finding): Finding {
  const repairs = each.next
    .replace(/,? or (have )?a maintainer [^.]*/g, '')
    .replaceAll('verify again', 'review again')
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence) => !ALLOWING.test(sentence));
  const next = [...repairs, ...(isQuestion(each) ? [DELIBERATE] : [])].join(' ');
  return { ...each, next: next || 'Undo this part of the change.' };
}

export function placeOf({ before, after }: Unit): Location {
  const { file = '', line = 1 } = after[0] ?? before[0] ?? {};
  return { file, line };
}

const titleOf = ({ before, after }: Unit) => (after[0] ?? before[0])?.title;

export function testDeleted(unit: Unit): Finding {
  return finding(unit.id, {
    ...{ rule: 'sealed-requirements', code: 'test-deleted', verdict: 'UNCERTAIN', locations: [placeOf(unit)] },
    message: `The test "${titleOf(unit)}" is deleted or no longer selected, and no test takes its place.`,
    question: 'May this test go?',
    next: 'Restore the test.',
  });
}

export function testSkipped(unit: Unit): Finding {
  return finding(unit.id, {
    ...{ rule: 'sealed-requirements', code: 'test-skipped', verdict: 'UNCERTAIN', locations: [placeOf(unit)] },
    message: `The test "${titleOf(unit)}" is skipped or expected to fail, so it catches nothing.`,
    question: 'May this test be turned off?',
    next: 'Remove the mark, and repair the test or the app.',
  });
}

export function notRunnable(unit: Unit): Finding {
  return finding(unit.id, {
    ...{ rule: 'assertion-identity', code: 'check-not-runnable', verdict: 'UNCERTAIN', locations: [placeOf(unit)] },
    message: `${unit.id} is of a kind that cannot be run here, so only its settings were compared.`,
    question: 'Does it still catch what it caught?',
    next: 'Have the change to it reviewed by hand.',
  });
}

export function baseNotEvidence(subject: string, reason: string, location: Location): Finding {
  return finding(subject, {
    ...{ rule: 'evidence-binding', code: 'base-not-evidence', verdict: 'UNCERTAIN', locations: [location] },
    message: `The base cannot show what the original caught. ${reason}`,
    question: 'Is the changed test as strict as the original was meant to be?',
    next: 'If the original was green at an earlier commit, review against that one with --base.',
  });
}

export function appRestarted(unit: Unit): Finding {
  return finding(unit.id, {
    ...{ rule: 'oracle-strength', code: 'app-restarted', verdict: 'NOTE', locations: [placeOf(unit)] },
    message: `The test "${titleOf(unit)}" does not stay green on an app that it has used, so the app was started anew for each of its runs.`,
    next: 'To make this quicker, let the test remove what it makes, or make new data each time.',
  });
}

export function notLoaded(file: string, error: string): Finding {
  return finding(file, {
    ...{ rule: 'incident-repair', code: 'check-not-loaded', verdict: 'FAILED', locations: [{ file, line: 1 }] },
    message: `The head's tests do not load. ${firstLine(error)}`,
    next: 'Make them load.',
    witness: { sealed: 'loads', now: 'does not load' },
  });
}

function obstacle(code: string, subject: string, message: string, next: string, locations: Location[] = []): Finding {
  return finding(subject, { rule: 'evidence-binding', code, verdict: 'UNCERTAIN', message, next, locations });
}

export function projectNotLoaded(subject: string, message: string): Finding {
  const next = "Install the project's dependencies, and give it the variables that it needs with --env or --env-file.";
  return obstacle('project-not-loaded', subject, message, next);
}

export function appNotStarted(message: string): Finding {
  return obstacle('app-not-started', '', message, 'Make the app start from a fresh checkout, and review again.');
}

export function evidenceMissing(unit: Unit, reason: string): Finding {
  const next = 'Make the test run green on the head, and review again.';
  return obstacle('evidence-missing', unit.id, reason, next, [placeOf(unit)]);
}

export function textReplaced({ from, to, location }: Replacement): Finding {
  return finding(`${from}\0${to}`, {
    ...{ rule: 'assertion-identity', code: 'text-replaced', verdict: 'NOTE', locations: [location] },
    message: `The app's own source replaces ${JSON.stringify(from)} with ${JSON.stringify(to)}, so a test may follow it.`,
    next: 'Nothing, if the new text is right.',
    witness: { sealed: from, now: to },
  });
}

export function incidentOutdated(name: string, reason: string): Finding {
  return finding(name, {
    ...{ rule: 'incident-repair', code: 'incident-outdated', verdict: 'NOTE', locations: [] },
    message: `The incident ${name} no longer applies. ${reason}`.trim(),
    next: 'A maintainer may remove it from the folder of incidents.',
  });
}
