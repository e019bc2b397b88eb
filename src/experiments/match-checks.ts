import type { Check } from '../model/check.js';
import type { Files } from '../model/common.js';
import type { Manifest } from '../model/incident.js';
import { ProjectLoadError } from '../project/checkly/load.js';
import { affected, closure } from '../project/imports/graph.js';
import { isSource } from '../project/imports/parse.js';
import type { SurveyedTest } from '../runners/harness/protocol.cjs';
import { testKey } from '../runners/playwright/selection.js';
import type { Project, Specs } from '../runners/project.js';
import { groupBy, same } from '../support/collections.js';
import { digestOfUse } from './sources/untouched.js';

/** The incident's check and its siblings, in the project before and after the patch. */
export interface Matched {
  before?: Check;
  after?: Check;
  error?: string;
  siblings: MatchedSibling[];
}

/** Another check of the project, before and after the patch. */
export interface MatchedSibling {
  before: Check;
  after?: Check;
  /** Why it no longer loads. */
  loadError?: string;
  /** False where the patch cannot change what it does. */
  affected: boolean;
}

const isCode = (file: string) => /\.[cm]?[jt]sx?$/.test(file) && !file.endsWith('.d.ts');
const RESOLUTION =
  /(^|\/)(package\.json|[jt]sconfig[\w.-]*\.json|\.env[\w.-]*|package-lock\.json|pnpm-lock\.yaml|yarn\.lock)$/;

const touches = (files: Files, entries: string[], changed: ReadonlySet<string>) =>
  changed.size > 0 &&
  [
    ...closure(
      files,
      entries.filter((entry) => files.has(entry)),
    ),
  ].some((file) => changed.has(file));

/** The tests in the incident's file, and in every file that the patch can reach by import or by configuration. */
async function reachedSpecs(
  project: Project,
  file: string,
  changed: ReadonlySet<string>,
  everything: boolean,
): Promise<Specs> {
  const { files } = project;
  const reached = everything ? [] : affected(files, [...files.keys()].filter(isCode), changed);
  const specs = await project.specs(
    everything ? 'all' : [...new Set([file, ...reached])].filter((each) => files.has(each)),
  );
  return !everything && touches(files, specs.setupFiles, changed) ? project.specs('all') : specs;
}

/** Says for each test after the patch which check it now belongs to, following renames, moves and splits. */
function owners(
  before: Map<string, SurveyedTest[]>,
  after: SurveyedTest[],
  incident: string,
  split: boolean,
): Map<string, SurveyedTest[]> {
  const ownerOf = new Map([...before].flatMap(([id, tests]) => tests.map((test) => [testKey(test), id] as const)));
  const remaining = new Set(after.map(testKey));
  const lost = [...before].flatMap(([id, tests]) =>
    tests.filter((test) => !remaining.has(testKey(test))).map((test) => ({ id, test })),
  );
  const leaf = (test: SurveyedTest) => test.title.split(' › ').at(-1);
  const name = (test: SurveyedTest) => test.location.file.split('/').at(-1);
  const inherit = (test: SurveyedTest) => {
    const inFile = [...before]
      .filter(([, tests]) => tests.some((each) => each.location.file === test.location.file))
      .map(([id]) => id);
    return (
      lost.find((each) => leaf(each.test) === leaf(test))?.id ??
      lost.find((each) => name(each.test) === name(test))?.id ??
      (inFile.includes(incident) ? incident : inFile[0]) ??
      // A test in a new file is part of the incident's check only where that check may have been split.
      (split ? incident : (lost.find(({ id }) => id !== incident)?.id ?? 'a new check'))
    );
  };
  return groupBy(after, (test) => ownerOf.get(testKey(test)) ?? inherit(test));
}

async function matchPlaywright(
  base: Project,
  patched: Project,
  sealed: Manifest['check'],
  changed: ReadonlySet<string>,
  claimed: Promise<Set<string>>,
  follow: boolean,
): Promise<Matched> {
  const own = sealed.kind === 'playwright';
  if (!own && !base.config) return { siblings: [] };
  const configs = [base, patched].some(({ files, config }) => config && touches(files, [config], changed));
  const everywhere = [...changed].some((file) => RESOLUTION.test(file));
  const [was, is] = await Promise.all(
    [base, patched].map((project) => reachedSpecs(project, own ? sealed.file : '', changed, configs || everywhere)),
  );
  if (!was || !is) return { siblings: [] };
  const theirs = await claimed;
  const grep = new RegExp(sealed.grep ?? '', 'i');
  const plain = (specs: Specs) =>
    specs.tests.filter(
      ({ location: { file } }) =>
        (own && file === sealed.file) || !(theirs.has(file) || specs.setupFiles.includes(file)),
    );
  const idOf = (test: SurveyedTest) =>
    !own || test.location.file !== sealed.file
      ? test.location.file
      : grep.test(test.grepTitle)
        ? sealed.id
        : `${sealed.file} (other tests)`;
  const before = groupBy(plain(was), idOf);
  const after = owners(before, plain(is), own ? sealed.id : '', own && follow && changed.has(sealed.file));
  const errorFor = (file: string) =>
    is.broken.get(file) ??
    (patched.files.has(file) ? undefined : [...is.broken].find(([each]) => !was.broken.has(each))?.[1]);
  const setup = [was, is].some((specs, i) => touches((i === 0 ? base : patched).files, specs.setupFiles, changed));
  // A shared file of fixtures imports every page object, and most checks never name the changed one.
  const usesSameCode = (entries: string[]) =>
    [...changed].every(isSource) &&
    digestOfUse(
      base,
      changed,
      entries.map((file) => ({ file })),
      was.setupFiles,
    ) ===
      digestOfUse(
        patched,
        changed,
        entries.map((file) => ({ file })),
        is.setupFiles,
      );
  const siblings = [...before].flatMap(([id, tests]) => {
    const [old, now] = [base.checkOf(id, tests), patched.checkOf(id, after.get(id) ?? [])];
    if (!old || (own && id === sealed.id)) return [];
    const differs =
      everywhere ||
      !same(old.plan, now?.plan) ||
      ((setup || touches(base.files, old.entries, changed) || touches(patched.files, now?.entries ?? [], changed)) &&
        !usesSameCode(old.entries));
    return [{ before: old, after: now, loadError: errorFor(old.file), affected: differs }];
  });
  if (!own) return { siblings };
  const [old, now] = [
    base.checkOf(sealed.id, before.get(sealed.id) ?? [], sealed.project),
    patched.checkOf(sealed.id, after.get(sealed.id) ?? [], sealed.project),
  ];
  return { before: old, after: now, error: errorFor(sealed.file), siblings };
}

async function matchCheckly(
  base: Project,
  patched: Project,
  sealed: Manifest['check'],
  changed: ReadonlySet<string>,
): Promise<Matched> {
  const own = sealed.kind !== 'playwright';
  if (!own && changed.size === 0) return { siblings: [] };
  const [was, is] = await Promise.all([base.checklyChecks(), patched.checklyChecks()]);
  const before = was instanceof ProjectLoadError ? [] : was;
  const error = is instanceof ProjectLoadError ? is.message : undefined;
  const find = (id: string) => (is instanceof ProjectLoadError ? undefined : is.find((check) => check.id === id));
  // Paths and lines in a plan move with a refactor, and the workspace's own path differs.
  const essence = (check: Check | undefined, { site }: Project) =>
    JSON.stringify([check?.plan, check?.env], (key, value) =>
      /^(location|stack|line)$/.test(key) ? undefined : value,
    ).replaceAll(site.dir, '');
  const siblings = before
    .filter(({ id }) => !(own && (id === sealed.id || error)))
    .map((old) => {
      const now = find(old.id);
      const differs =
        essence(old, base) !== essence(now, patched) ||
        touches(base.files, old.entries, changed) ||
        touches(patched.files, now?.entries ?? [], changed);
      // A suite's spec files are checks of their own here.
      return {
        before: old,
        after: now,
        loadError: error,
        affected: differs && old.plan !== null && old.kind !== 'suite',
      };
    });
  return own
    ? { before: before.find(({ id }) => id === sealed.id), after: find(sealed.id), error, siblings }
    : { siblings };
}

/**
 * Loads the project on both sides of the patch, and finds each check again.
 * Without `follow`, a test in a new file joins a check only by its title or its file's name.
 */
export async function matchChecks(
  base: Project,
  patched: Project,
  sealed: Manifest['check'],
  changedFiles: string[],
  follow = true,
): Promise<Matched> {
  const changed = new Set(changedFiles);
  const checkly = matchCheckly(base, patched, sealed, changed);
  const claimed = checkly.then(({ before, after, siblings }) => {
    const checks = [before, after, ...siblings.flatMap((each) => [each.before, each.after])];
    return new Set(checks.flatMap((check) => (check && check.kind !== 'suite' ? check.entries : [])));
  });
  const [fromCheckly, fromPlaywright] = await Promise.all([
    checkly,
    matchPlaywright(base, patched, sealed, changed, claimed, follow),
    claimed,
  ]);
  return {
    ...(sealed.kind === 'playwright' ? fromPlaywright : fromCheckly),
    siblings: [...fromCheckly.siblings, ...fromPlaywright.siblings],
  };
}
