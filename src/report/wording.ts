/** Phrases that every format shares. They hold raw text: each renderer escapes for its own format. */
import path from 'node:path';
import { structuredPatch } from 'diff';
import type { Json, Location } from '../model/common.js';
import { atDifference } from '../model/describe.js';
import type { Finding, RuleId } from '../model/finding.js';
import type { FaultReport, SceneReport } from '../model/report.js';
import type { ReviewedCheck, ReviewReport, TestChange } from '../model/review.js';
import { counted } from '../support/text.js';
import { type AnyReport, isReview } from './kinds.js';

export { counted };

export type Fact = [label: string, text: string];

export const RULE_QUESTIONS: Record<RuleId, string> = {
  'assertion-identity': 'Is each sealed assertion still there, reached, able to fail the check, and no weaker?',
  'sealed-requirements': 'Would a failure reach a person as promptly as before?',
  'incident-repair': 'Is the check green on the target without bypassing the incident?',
  'evidence-binding': 'Did its requests reach this target, and is the target this revision?',
  'oracle-strength': 'Do all repetitions agree?',
  'mutation-gate': 'Does it catch every fault that the original caught?',
  'sibling-regression': 'Is each other check that the patch can affect as green, and as sharp, as before?',
};

export const FAULT_RESULTS: Record<FaultReport['patched'], string> = {
  missed: 'missed',
  unplaced: 'could not be relocated',
  inconclusive: 'inconclusive',
  caught: 'caught',
  'not-run': 'not run',
};

export const PURPOSES: Record<SceneReport['purpose'], string> = {
  original: 'Original check',
  repetition: 'Repetitions',
  control: 'Controls',
  fault: 'Faults',
  mutant: 'Mutants',
  sibling: 'Siblings',
  cloud: 'Cloud runs',
};

export const CHANGES: Record<TestChange, string> = {
  reached: 'edited, or reached by an edit',
  renamed: 'renamed',
  split: 'split',
  merged: 'merged',
  deleted: 'deleted',
  skipped: 'skipped',
  new: 'new',
};

const VERDICTS = ['FAILED', 'UNCERTAIN', 'PASS'];

export const checksInOrder = ({ checks }: ReviewReport): ReviewedCheck[] =>
  checks.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));

export const checkPlace = ({ file, line }: ReviewedCheck): string => (line ? `${file}:${line}` : file);

export const titleOf = (report: AnyReport): string =>
  isReview(report) ? `review of ${counted(report.checks.length, 'test')}` : report.check.name;

export function approvalLead({ approved, shard }: ReviewReport): string {
  if (approved) return 'A maintainer has approved this list.';
  if (shard) return 'Only a maintainer can allow these changes. The merged report gives the whole list and its id.';
  return 'Only a maintainer can allow these changes. An approval holds for exactly this list.';
}

export const place = (location: Location): string => `${location.file}:${location.line}`;

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export const surprising = (scene: SceneReport): boolean =>
  scene.expected !== 'any' && scene.expected !== scene.observed;

/** A location's path from the root of the repository, where code hosts look for it. */
export function repositoryPath(report: AnyReport, location: Location): string {
  return path.posix.join(report.candidate.projectPath ?? '', location.file);
}

/** Why the exit code is 0 although the verdict is not PASS. */
export function modeNote(report: AnyReport): string | undefined {
  if (report.verdict === 'PASS' || report.exitCode !== 0) return undefined;
  return `In ${report.mode} mode, ${report.verdict} does not block.`;
}

/** Such as "18 green, 2 red". */
export function tally(words: string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => `${count} ${word}`).join(', ');
}

export function scenesByPurpose(report: AnyReport): [label: string, scenes: SceneReport[]][] {
  return Object.entries(PURPOSES)
    .map(([purpose, label]): [string, SceneReport[]] => [label, report.scenes.filter((s) => s.purpose === purpose)])
    .filter(([, scenes]) => scenes.length > 0);
}

export function sceneTally(scenes: SceneReport[]): string {
  const modes = [...new Set(scenes.map((scene) => scene.mode))].join(', ');
  const surprises = scenes.filter(surprising).length;
  return `${tally(scenes.map((scene) => scene.observed))} (${modes})${surprises ? `; ${surprises} not as expected` : ''}`;
}

export const sceneFacts = (report: AnyReport): Fact[] =>
  scenesByPurpose(report).map(([label, scenes]) => [label, sceneTally(scenes)]);

/** The faults that a reader should see first come first. */
export function faultsInOrder(report: AnyReport): FaultReport[] {
  return Object.keys(FAULT_RESULTS).flatMap((result) => report.faults.filter((fault) => fault.patched === result));
}

const present = (facts: [string, string | undefined | false][]): Fact[] =>
  facts.filter((fact): fact is Fact => Boolean(fact[1]));

const joined = (...parts: (string | undefined | false)[]): string => parts.filter(Boolean).join(', ');

const VALUE_LENGTH = 240;
const DIFF_LINES = 40;

function shown(value?: Json): string | undefined {
  if (value && typeof value === 'object' && '$regex' in value) return `/${value.$regex}/${value.flags ?? ''}`;
  return typeof value === 'string' && value ? value : JSON.stringify(value);
}

/** The lines of a diff, where a value of several lines changed, such as a snapshot. Otherwise none. */
export function witnessDiff({ witness: { sealed, now } = {} }: Finding): string[] {
  if (typeof sealed !== 'string' || typeof now !== 'string' || !/\S\s*\n\s*\S/.test(`${sealed} ${now}`)) return [];
  const ended = (text: string) => `${text.trimEnd()}\n`;
  const patch = structuredPatch('', '', ended(sealed), ended(now), '', '', { context: 2, maxEditLength: 2000 });
  const lines = (patch?.hunks ?? []).flatMap((hunk, index) => [...(index > 0 ? ['@@'] : []), ...hunk.lines]);
  const rest = lines.length - DIFF_LINES;
  return rest > 0 ? [...lines.slice(0, DIFF_LINES), `@@ ${counted(rest, 'more line')}`] : lines;
}

function valueFacts(finding: Finding): Fact[] {
  if (witnessDiff(finding).length > 0) return [];
  const { sealed = null, now } = finding.witness ?? {};
  const after = now === null ? sealed !== null && 'none' : shown(now);
  const values = atDifference((sealed !== null && shown(sealed)) || '', after || '', VALUE_LENGTH);
  return present([
    ['Before', values[0]],
    ['Now', values[1]],
  ]);
}

/** What a finding says beside its message, its way out and its diff. A review's report adds the tests that it concerns. */
export function witnessFacts(finding: Finding, report?: AnyReport): Fact[] {
  const { id, witness, waived, locations, message, question } = finding;
  const fault = witness?.fault?.description;
  const checks = report && isReview(report) ? report.checks.filter(({ findings }) => findings.includes(id)) : [];
  return present([
    ['Test', checks.map((check) => check.id).join(', ')],
    ['Fault', fault && !message.includes(fault) && fault],
    ...valueFacts(finding),
    ['Also at', locations.slice(1).map(place).join(', ')],
    ['Question', waived === undefined && question],
    ['Waived', waived],
  ]);
}

export function commandFacts(finding: Finding): Fact[] {
  return present([
    ['See it again', finding.rerun],
    ['A maintainer allows it with', finding.allow],
  ]);
}

function originFacts(report: AnyReport): Fact[] {
  if (!isReview(report)) {
    const { check, bundle } = report;
    return [
      ['Check', `${check.name === check.id ? check.id : `${check.name}, ${check.id}`} (${check.kind})`],
      ['Bundle', joined(bundle.digest, bundle.parent && `amends ${bundle.parent}`)],
    ];
  }
  const { base, shard, sealed = [] } = report;
  return present([
    ['Base', joined(base.ref, base.revision !== base.ref && base.revision, base.url)],
    ['Shard', shard && `${shard.index} of ${shard.count}`],
    ['Sealed', sealed.map(({ bundle }) => bundle).join(', ')],
  ]);
}

export function evidenceFacts(report: AnyReport): Fact[] {
  const { candidate, target, mutants, obligations } = report;
  const rejected = mutants.filter((mutant) => mutant.rejected).length;
  return present([
    ...originFacts(report),
    ['Candidate', joined(candidate.source, candidate.revision, counted(candidate.changedFiles.length, 'changed file'))],
    [
      'Target',
      target &&
        joined(
          target.url,
          target.revision && `revision ${target.revision}`,
          target.deploymentId && `deployment ${target.deploymentId}`,
        ),
    ],
    ['Obligations', tally(obligations.map(({ status }) => status))],
    ['Required faults', tally(faultsInOrder(report).map((fault) => FAULT_RESULTS[fault.patched]))],
    ['Mutants', mutants.length > 0 && `${rejected} of ${mutants.length} rejected`],
    ['Ran with', `${report.executor} executor, ${report.isolation} isolation, verify-fix ${report.version}`],
  ]);
}

export function costLine({ cost }: AnyReport): string {
  const cloud = cost.cloudRuns > 0 && counted(cost.cloudRuns, 'cloud run');
  const requests = `${counted(cost.targetRequests, 'request')} to the target`;
  return joined(counted(cost.runs, 'run'), cloud, requests, `${duration(cost.wallMs)} wall time`);
}

/** All that a finding says, for formats that take one block of plain text. */
export function findingText(finding: Finding): string {
  const facts: Fact[] = [...witnessFacts(finding), ['Next', finding.next], ...commandFacts(finding)];
  return [finding.message, ...witnessDiff(finding), ...facts.map(([label, text]) => `${label}: ${text}`)].join('\n');
}
