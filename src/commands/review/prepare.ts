// All that can be said without an app: which tests the change reaches, and what their sources and settings show.

import { sha256 } from '../../model/bundle-layout.js';
import type { IntendedChange } from '../../model/common.js';
import type { Finding } from '../../model/finding.js';
import type { ReviewOptions } from '../../model/review.js';
import { possiblyAffected, possiblyLoaded } from '../../project/imports/graph.js';
import { isSource } from '../../project/imports/parse.js';
import { quieter } from '../../rules/requirements.js';
import type { Project } from '../../runners/project.js';
import { distinct } from '../../support/collections.js';
import { digestOf } from '../../support/digest.js';
import { firstLine } from '../../support/text.js';
import { type Change, editedFiles } from './change.js';
import { checkFor, type Inventory, inventoryOf, type Test } from './find/inventory.js';
import { isRunnable, planUnits, type Unit } from './find/plan.js';
import * as found from './findings.js';
import type { Entry, Ledger } from './ledger.js';
import { appRemovals, appReplacements, droppedWith, followed, type Replacement } from './replaced-text.js';
import type { Sides } from './side.js';
import { sourceFindings } from './source-findings.js';

/** What tests are listed against while the app's address is not yet known. */
const NO_TARGET = 'http://target.invalid';

const errorFor = ({ broken }: Inventory, test: Test) => broken.get(test.check.kind === 'playwright' ? test.file : '');

/** One finding for each error that keeps tests from being listed, on either side. */
function loadFindings({ head, changed }: Change, was: Inventory, is: Inventory): Finding[] {
  const isReached = (file: string) =>
    file === '' || ![...changed].every(isSource) || possiblyAffected(head.files, [file], changed).length > 0;
  const place = (file: string) => file || 'checkly.config.ts';
  const onHead = [...is.broken].filter(([file]) => !was.broken.has(file) || isReached(file));
  const onBase = [...was.broken].filter(([file]) => !is.broken.has(file));
  const byError = (errors: [string, string][]) => distinct(errors, ([, error]) => error);
  return [
    ...byError(onHead).map(([file, error]) =>
      was.broken.has(file)
        ? found.projectNotLoaded(file, `The tests load on neither the base nor the head. ${firstLine(error)}`)
        : found.notLoaded(place(file), error),
    ),
    ...byError(onBase).map(([file, error]) =>
      found.baseNotEvidence(file, `Its tests do not load. ${firstLine(error)}`, { file: place(file), line: 1 }),
    ),
  ];
}

async function settingFindings(unit: Unit, projects: Project[], changes: IntendedChange[]): Promise<Finding[]> {
  const [old, now] = await Promise.all(
    [unit.before, unit.after].map((tests, i) =>
      tests.length > 1 && projects[i] ? checkFor(projects[i], unit.id, tests) : tests[0]?.check,
    ),
  );
  if (!old || !now) return [];
  // One line of a config changes a setting for every test, and is one finding.
  const named = now.kind === 'playwright' ? { ...now, id: 'the tests' } : now;
  return quieter('sealed-requirements', old.requirements, named, changes).map((each) =>
    found.asQuestion({ ...each, id: found.scopedId(each.id, each.change) }),
  );
}

interface Followed {
  replaced: Replacement[];
  dropped: string[];
}

/** For each test, the texts in which it follows the app's own source. */
async function textsFollowed(change: Change, units: Unit[], tests: Test[]): Promise<Map<Unit, Followed>> {
  const edited = units.filter(({ needsRuns, before }) => needsRuns && before.length > 0);
  if (edited.length === 0) return new Map();
  // The config names the app's files too, so it is the tests' own imports and data that count.
  const specs = [...new Set(tests.flatMap(({ file, check }) => [file, ...check.entries]))];
  const ofTests = new Set([
    ...specs,
    ...[change.base, change.head].flatMap(({ files }) => [...possiblyLoaded(files, specs)].filter(isSource)),
    ...edited.flatMap(({ before, after }) => [...before, ...after].flatMap((test) => [...test.slice().files])),
  ]);
  const files = await editedFiles(change);
  const [replacements, removals] = [appReplacements(files, ofTests), appRemovals(files, ofTests)];
  const textsOf = (side: Test[]) => new Set(side.flatMap((test) => [...test.slice().texts]));
  return new Map(
    edited.map((unit) => {
      const [before, after] = [textsOf(unit.before), textsOf(unit.after)];
      return [unit, { replaced: followed(replacements, before, after), dropped: droppedWith(removals, before, after) }];
    }),
  );
}

function listFindings(unit: Unit, is: Inventory, unloaded: Finding[]): Finding[] {
  const [old] = unit.before;
  const error = old && errorFor(is, old);
  if (unit.change === 'deleted')
    return error ? unloaded.filter(({ message }) => message.endsWith(firstLine(error))) : [found.testDeleted(unit)];
  if (unit.change === 'skipped') return [found.testSkipped(unit)];
  return unit.needsRuns && old && !isRunnable(unit) ? [found.notRunnable(unit)] : [];
}

/** Lists the tests on both sides, and opens an entry for each one that the change reaches. */
export async function prepare(
  change: Change,
  sides: Sides,
  options: ReviewOptions,
): Promise<Ledger & { listed: Record<keyof Sides, Test[]> }> {
  const { intendedChanges = [] } = options;
  const [base, head] = [sides.base.aimedAt(NO_TARGET), sides.head.aimedAt(NO_TARGET)];
  const [was, is] = await Promise.all([inventoryOf(base, change.changed), inventoryOf(head, change.changed)]);
  const tests = [...was.tests, ...is.tests];
  const units = planUnits(change, was.tests, is.tests);
  const unloaded = loadFindings(change, was, is);
  const texts = await textsFollowed(change, units, tests);
  const derived = [...texts.values()].flatMap(({ replaced }) => replaced);
  const fromSources = await sourceFindings(change, [...intendedChanges, ...derived], tests, units);

  const wholeChange = digestOf([...change.changed].map((file) => sha256(change.head.files.get(file) ?? '')));
  const shared = new Map([
    ...unloaded.map(({ id }): [string, string] => [id, wholeChange]),
    ...fromSources.map(({ finding, units }): [string, string] => [
      finding.id,
      units.length > 0 ? digestOf(units.map(({ digest }) => digest)) : wholeChange,
    ]),
  ]);
  const entries: Entry[] = [];
  for (const unit of units) {
    const settings = unit.change === 'skipped' ? [] : await settingFindings(unit, [base, head], intendedChanges);
    for (const { id } of settings) shared.set(id, id);
    const { replaced: own = [], dropped = [] } = texts.get(unit) ?? {};
    const findings = [
      ...listFindings(unit, is, unloaded),
      ...settings,
      ...fromSources.filter((each) => each.units.includes(unit)).map(({ finding }) => finding),
      ...own.map(found.textReplaced),
    ];
    const asked = findings.filter(found.isQuestion).flatMap((each) => each.change ?? []);
    const changes = [...intendedChanges, ...own.map(({ from, to }) => ({ from, to })), ...asked];
    entries.push({ unit, findings, changes, dropped, evidence: [], runs: [] });
  }
  const general = [...unloaded, ...fromSources.filter((each) => each.units.length === 0).map(({ finding }) => finding)];
  return { entries, general, shared, listed: { base: was.tests, head: is.tests } };
}
