import type { Files, IntendedChange } from '../model/common.js';
import { finding, type SourceFinding } from '../model/finding.js';
import { closure, possiblyAffected, possiblyLoaded } from '../project/imports/graph.js';
import { changedFiles } from '../project/sources/read.js';
import type { Effect, Test } from './interpret/model.js';
import { findRoots, Project } from './project.js';
import { compareTests } from './rules/assertions.js';
import { checksAsTests, compareConstructs } from './rules/checkly.js';
import { ASSERTION_CODES, type Change, type Draft, gravity, quoted, REQUIREMENT_CODES } from './rules/draft.js';
import { compareSnapshots, gainedEffects, lostListener } from './rules/effects.js';
import { comparePackages } from './rules/packages.js';
import { pairTests } from './rules/pairing.js';
import { compareConfig, compareSelection, selectionOf } from './rules/playwright-config.js';
import { compareCi } from './rules/workflows.js';

export interface CompareOptions {
  changes?: IntendedChange[];
  /** Real runs and the loaded configuration are judged next. Report only what is proven, or what they cannot see. */
  runsFollow?: boolean;
}

/** Reads both sides, as far as the change can reach. */
function readSides(change: Change, runsFollow: boolean): { old: Project; now: Project; touchesApp: boolean } {
  const { before, after, changed } = change;
  const [was, is] = [findRoots(before), findRoots(after)];
  const [old, now] = [new Project(before, was.configs), new Project(after, is.configs)];
  const reached = new Set([
    ...possiblyAffected(before, [...was.entries, ...was.configs], changed),
    ...possiblyAffected(after, [...is.entries, ...is.configs], changed),
  ]);
  const movesImports = [...changed].some((file) => /(^|\/)[jt]sconfig[\w.-]*\.json$/.test(file));
  const movesDefaults = [...reached].some((file) => file.includes('checkly.config.'));
  const readsAll =
    movesImports || (!runsFollow && (movesDefaults || selectionOf(old.configs) !== selectionOf(now.configs)));
  const entries = [...new Set([...was.entries, ...is.entries])]
    .filter((entry) => readsAll || reached.has(entry))
    .sort();
  old.read(entries.filter((entry) => before.has(entry)));
  now.read(entries.filter((entry) => after.has(entry)));
  const ofChecks = new Set([...possiblyLoaded(before, [...reached]), ...possiblyLoaded(after, [...reached])]);
  const touchesApp = [...changed].some(
    (file) => !ofChecks.has(file) && !/\.(md|ya?ml|lock|json|txt)$|(^|\/)\.[^/]+$/.test(file),
  );
  return { old, now, touchesApp };
}

const IN_TEST = new Set(['mock', 'page-write', 'forced', 'degraded', 'listener-removed']);

function compareEffects(change: Change, old: Project, now: Project, pairs: ReadonlyMap<Test, Test>): Draft[] {
  const inTest = (effect: Effect) => IN_TEST.has(effect.kind) || effect.kind === 'listener';
  const [had = [], has = []] = [old, now].map(({ machine }) =>
    [...machine.effects.values()].filter((effect) => !inTest(effect)),
  );
  // These reach every test that loads their file. One that only a new file holds concerns the whole project.
  const global = gainedEffects(had, has, []).map((draft) => {
    const loads = (entry: string) => draft.locations.some(({ file }) => closure(change.after, [entry]).has(file));
    const successors = new Map([...pairs].map(([test, next]) => [test.entry, next.entry]));
    return { ...draft, entries: [...successors].filter(([, entry]) => loads(entry)).map(([entry]) => entry) };
  });
  const listens = (test: Test) => test.effects.some(({ kind }) => kind === 'listener');
  const paired = new Set(pairs.values());
  const hasNewListener = now.tests.some((test) => !paired.has(test) && listens(test));
  const local = [...pairs].flatMap(([test, next]) => [
    ...gainedEffects(test.effects.filter(inTest), next.effects.filter(inTest), [test.entry]),
    ...(hasNewListener || next.partial ? [] : lostListener(test.effects, next.effects, test.entry)),
  ]);
  return [...global, ...local];
}

function unreadable(old: Project, now: Project): Draft[] {
  return [...now.machine.unparsed]
    .filter((file) => !old.machine.unparsed.has(file))
    .map((file) => ({
      code: 'code-unreadable',
      verdict: 'UNCERTAIN',
      subject: file,
      message: `${quoted(file)} cannot be parsed, so what it checks is not known.`,
      locations: [{ file, line: 1 }],
      now: file,
    }));
}

function compareSettings(change: Change, old: Project, now: Project, pairs: ReadonlyMap<Test, Test>): Draft[] {
  const stem = (file: string) => file.replace(/\.\w+$/, '');
  return [
    ...old.configs.flatMap((config) =>
      now.configs
        .filter(({ file }) => stem(file) === stem(config.file))
        .flatMap((next) => compareConfig(change, config, next)),
    ),
    ...compareSelection(change, old.configs, now.configs, pairs),
    ...compareConstructs(change, old, now),
  ];
}

function compareChecks(change: Change, runsFollow: boolean): Draft[] {
  const { old, now, touchesApp } = readSides(change, runsFollow);
  const unparsed = unreadable(old, now);
  const partial =
    unparsed.length > 0 || [...now.partial].some((entry) => change.changed.has(entry) || !old.partial.has(entry));
  const compare = (before: Test[], after: Test[], pairs = pairTests(before, after)) =>
    compareTests({ ...change, tests: { before, after }, pairs, partial, touchesApp });
  const pairs = pairTests(old.tests, now.tests);
  const comparing = now.tests.filter((test) => test.assertions.some(({ text }) => /Screenshot|Snapshot/.test(text)));
  return [
    ...unparsed,
    ...compare(old.tests, now.tests, pairs).filter(
      ({ code }) => unparsed.length === 0 || !/removed|replaced/.test(code),
    ),
    ...compareEffects(change, old, now, pairs),
    ...compareSnapshots(change, [...new Set(comparing.map((test) => test.entry))]),
    ...(runsFollow ? [] : compare(checksAsTests(old), checksAsTests(now))),
    ...(runsFollow ? [] : compareSettings(change, old, now, pairs)),
  ];
}

const WAYS_OUT = { ...ASSERTION_CODES, ...REQUIREMENT_CODES };

/** One finding for each thing that is wrong, however many tests share it. */
function toFindings(drafts: Draft[]): SourceFinding[] {
  const findings = new Map<string, SourceFinding>();
  for (const draft of drafts.toSorted((a, b) => gravity(b) - gravity(a))) {
    const { subject, sealed = null, now = null, entries = [], ...fields } = draft;
    const rule = draft.code in REQUIREMENT_CODES ? 'sealed-requirements' : 'assertion-identity';
    const made = finding(subject, { rule, ...fields, next: WAYS_OUT[draft.code], witness: { sealed, now } });
    const known = findings.get(made.id) ?? { ...made, entries: [] };
    if (known.verdict === made.verdict) known.entries = [...new Set([...known.entries, ...entries])];
    findings.set(made.id, known);
  }
  return [...findings.values()];
}

/** Reading cannot prove that what is gone could ever fail, or that nothing else does its job. Runs can. */
const standsWithoutRuns = ({ verdict, code }: Draft) =>
  code.startsWith('code-') || (verdict === 'FAILED' && code !== 'assertion-removed' && code !== 'test-removed');

/** The static rules: what a change does to a project's checks, as far as reading shows. Gravest first. */
export function compareSources(before: Files, after: Files, options: CompareOptions = {}): SourceFinding[] {
  const { changes: intended = [], runsFollow = false } = options;
  const change: Change = { before, after, changed: new Set(changedFiles(before, after)), intended };
  if (change.changed.size === 0) return [];
  const drafts = [...compareChecks(change, runsFollow), ...comparePackages(change), ...compareCi(change)];
  return toFindings(runsFollow ? drafts.filter(standsWithoutRuns) : drafts);
}
