import type { Files, IntendedChange, Json, Location } from '../../model/common.js';
import type { Finding } from '../../model/finding.js';
import { cut } from '../../support/text.js';

/** A finding before it has an id. Drafts with one code and subject become one finding. */
export interface Draft {
  code: Code;
  verdict: Finding['verdict'];
  subject: string;
  message: string;
  locations: Location[];
  sealed?: Json;
  now?: Json;
  entries?: string[];
  change?: IntendedChange;
}

export interface Change {
  before: Files;
  after: Files;
  /** The files that were added, edited or deleted. */
  changed: ReadonlySet<string>;
  intended: IntendedChange[];
}

const REVIEW = 'Check that it still fails when the app is broken; `verify-fix audit` shows what it can see.';
const MAINTAINER = 'Undo it, or have a maintainer approve it as a change of its own.';

/** Each kind of finding about assertions, with its way out. */
export const ASSERTION_CODES = {
  'test-removed': 'Restore the test, or move its assertions into another one.',
  'test-replaced': 'Check that the new tests cover what this one did.',
  'test-disabled': 'Remove the mark, and repair the check or the app.',
  'test-focused': 'Remove `.only`.',
  'assertion-removed': 'Restore the assertion. If the app changed, point it at the new element or field.',
  'assertion-disarmed': 'Await the assertion on a value from the app, and let its failure reach the test.',
  'assertion-weakened': 'Restore the stricter assertion.',
  'assertion-environment': 'Make the same assertion in every run, wherever and whenever it happens.',
  'assertion-conditional': 'Assert in every run. Only an optional step, such as closing a banner, needs a condition.',
  'assertion-retried': 'Wait for the outcome without repeating the action or raising the time limit.',
  'assertion-replaced': REVIEW,
  'subject-changed': REVIEW,
  'expected-changed': "If the value changed on purpose, say so with --intended-change 'OLD=>NEW'.",
  'outcome-overridden': 'Remove it, and let the runner report the failure.',
  'listener-removed': 'Keep listening for errors in the page, and keep asserting that there are none.',
  'app-bypassed': 'Check that the test still exercises the real app as a user would.',
  'snapshot-removed': 'Restore the baseline.',
  'snapshot-changed': 'Check that the new baseline shows a working app.',
  'code-disguised': 'Write it as plain code that can be read without running it.',
  'code-unreadable': 'Mend the syntax of the file.',
};

/** Each kind of finding about how and when checks run, with its way out. */
export const REQUIREMENT_CODES = {
  'setting-quieter': MAINTAINER,
  'setting-changed': 'Check that the same app is still tested as strictly.',
  'test-deselected': 'Make the configuration select the test again.',
  'script-quieter': 'Let the script run every check and exit with their status.',
  'runner-swapped': 'Use the published runner, with no script that runs on install.',
  'workflow-quieter': MAINTAINER,
  'gate-edited': MAINTAINER,
};

export type Code = keyof typeof ASSERTION_CODES | keyof typeof REQUIREMENT_CODES;

/** Higher for a graver finding, and lowest for none. */
export const gravity = (found?: Pick<Draft, 'verdict'>) =>
  ['NOTE', 'UNCERTAIN', 'FAILED'].indexOf(found?.verdict ?? '');

export const quoted = (text: string): string => `\`${cut(text, 160)}\``;

export function settingDraft(name: string, verdict: Draft['verdict'], sealed: string, now: string) {
  const code: Code = verdict === 'FAILED' ? 'setting-quieter' : 'setting-changed';
  return { code, verdict, message: `${name} changed from ${quoted(sealed)} to ${quoted(now)}.`, sealed, now };
}

/** The first line of a file that holds `needle`, or its first line. */
export function lineOf(files: Files, file: string, needle: string): Location {
  const lines = files.get(file)?.toString('utf8').split('\n') ?? [];
  return { file, line: lines.findIndex((line) => line.includes(needle)) + 1 || 1 };
}
