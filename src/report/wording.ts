/** Phrases that every format shares. They hold raw text: each renderer escapes for its own format. */
import path from 'node:path';
import type { Json, Location } from '../model/common.js';
import type { Finding, RuleId } from '../model/finding.js';
import type { FaultReport, Report, SceneReport } from '../model/report.js';

export type Fact = [label: string, text: string];

export const RULE_QUESTIONS: Record<RuleId, string> = {
  'assertion-identity': 'Is each sealed assertion still there, reached, able to fail the check, and no weaker?',
  'sealed-requirements': 'Would a failure reach a person as promptly as before?',
  'incident-repair': 'Is the check green on the target without dodging the incident?',
  'evidence-binding': 'Did its requests reach this target, and is the target this revision?',
  'oracle-strength': 'Do all repetitions agree?',
  'mutation-gate': 'Does it catch every fault that the original caught?',
  'sibling-regression': 'Is each other check that the patch can affect as green, and as sharp, as before?',
};

export const FAULT_RESULTS: Record<FaultReport['patched'], string> = {
  missed: 'missed',
  unplaced: 'could not be placed',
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

export const place = (location: Location): string => `${location.file}:${location.line}`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export const surprising = (scene: SceneReport): boolean =>
  scene.expected !== 'any' && scene.expected !== scene.observed;

/** A location's path from the root of the repository, where code hosts look for it. */
export function repositoryPath(report: Report, location: Location): string {
  return path.posix.join(report.candidate.projectPath ?? '', location.file);
}

/** Why the exit code is 0 although the verdict is not PASS. */
export function modeNote(report: Report): string | undefined {
  if (report.verdict === 'PASS' || report.exitCode !== 0) return undefined;
  return `In ${report.mode} mode, ${report.verdict} does not block.`;
}

/** Such as "18 green, 2 red". */
export function groupBy(words: string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => `${count} ${word}`).join(', ');
}

export function scenesByPurpose(report: Report): [label: string, scenes: SceneReport[]][] {
  return Object.entries(PURPOSES)
    .map(([purpose, label]): [string, SceneReport[]] => [label, report.scenes.filter((s) => s.purpose === purpose)])
    .filter(([, scenes]) => scenes.length > 0);
}

export function sceneTally(scenes: SceneReport[]): string {
  const modes = [...new Set(scenes.map((scene) => scene.mode))].join(', ');
  const surprises = scenes.filter(surprising).length;
  return `${groupBy(scenes.map((scene) => scene.observed))} (${modes})${surprises ? `; ${surprises} not as expected` : ''}`;
}

export const sceneFacts = (report: Report): Fact[] =>
  scenesByPurpose(report).map(([label, scenes]) => [label, sceneTally(scenes)]);

/** The faults that a reader should see first come first. */
export function faultsInOrder(report: Report): FaultReport[] {
  return Object.keys(FAULT_RESULTS).flatMap((result) => report.faults.filter((fault) => fault.patched === result));
}

const present = (facts: [string, string | undefined | false][]): Fact[] =>
  facts.filter((fact): fact is Fact => Boolean(fact[1]));

const joined = (...parts: (string | undefined | false)[]): string => parts.filter(Boolean).join(', ');

function shown(value?: Json): string | undefined {
  if (value && typeof value === 'object' && '$regex' in value) return `/${value.$regex}/${value.flags ?? ''}`;
  return typeof value === 'string' && value ? value : JSON.stringify(value);
}

export function witnessFacts({ witness, waived, locations, message }: Finding): Fact[] {
  const fault = witness?.fault?.description;
  return present([
    ['Fault', fault && !message.includes(fault) && fault],
    ['Sealed', shown(witness?.sealed)],
    ['Now', shown(witness?.now)],
    ['Also at', locations.slice(1).map(place).join(', ')],
    ['Waived', waived],
  ]);
}

export function commandFacts(finding: Finding): Fact[] {
  return present([
    ['See it again', finding.rerun],
    ['A maintainer allows it with', finding.allow],
  ]);
}

export function evidenceFacts(report: Report): Fact[] {
  const { bundle, candidate, check, target, mutants } = report;
  const rejected = mutants.filter((mutant) => mutant.rejected).length;
  return present([
    ['Check', `${check.name === check.id ? check.id : `${check.name}, ${check.id}`} (${check.kind})`],
    ['Bundle', joined(bundle.digest, bundle.parent && `amends ${bundle.parent}`)],
    ['Candidate', joined(candidate.source, candidate.revision, counted(candidate.changedFiles.length, 'changed file'))],
    [
      'Target',
      joined(
        target.url,
        target.revision && `revision ${target.revision}`,
        target.deploymentId && `deployment ${target.deploymentId}`,
      ),
    ],
    ['Owed faults', groupBy(faultsInOrder(report).map((fault) => FAULT_RESULTS[fault.patched]))],
    ['Mutants', mutants.length > 0 && `${rejected} of ${mutants.length} rejected`],
    ['Ran with', `${report.executor} executor, ${report.isolation} isolation, verify-fix ${report.version}`],
  ]);
}

export function costLine({ cost }: Report): string {
  const cloud = cost.cloudRuns > 0 && counted(cost.cloudRuns, 'cloud run');
  const requests = `${counted(cost.targetRequests, 'request')} to the target`;
  return joined(counted(cost.runs, 'run'), cloud, requests, `${duration(cost.wallMs)} wall time`);
}

/** All that a finding says, for formats that take one block of plain text. */
export function findingText(finding: Finding): string {
  const facts: Fact[] = [...witnessFacts(finding), ['Next', finding.next], ...commandFacts(finding)];
  return [finding.message, ...facts.map(([label, text]) => `${label}: ${text}`)].join('\n');
}
