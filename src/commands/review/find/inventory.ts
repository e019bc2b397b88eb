import type { Check } from '../../../model/check.js';
import { ProjectLoadError } from '../../../project/checkly/load.js';
import { configRoot, SpecOutline } from '../../../project/slices/roots.js';
import { type Root, type Slice, sliceOf } from '../../../project/slices/slice.js';
import type { Survey, SurveyedTest } from '../../../runners/harness/protocol.cjs';
import { testKey } from '../../../runners/playwright/selection.js';
import type { Project } from '../../../runners/project.js';
import { groupBy } from '../../../support/collections.js';
import { digestOf } from '../../../support/digest.js';

/** A Playwright test or a Checkly check, on one side of the change. */
export interface Test {
  id: string;
  file: string;
  line?: number;
  title: string;
  check: Check;
  /** Skipped, or expected to fail. */
  isOff: boolean;
  serialBlock?: string;
  /** The files from which all that it runs is loaded. */
  entries: string[];
  /** Of what it does as the runner sees it, beside its code. */
  behaviour: string;
  slice(): Slice;
}

export interface Inventory {
  tests: Test[];
  /** Why a file does not load. The key is empty for the Checkly project. */
  broken: Map<string, string>;
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

function checklyTest(project: Project, check: Check, changed: ReadonlySet<string>): Test {
  // Lines move with a refactor, and each workspace has another path.
  const plan = JSON.stringify([check.plan, check.env], (key, value) =>
    /^(location|stack|line)$/.test(key) ? undefined : value,
  ).replaceAll(project.site.dir, '');
  // The specs of a suite are tests of their own here.
  const isSuite = check.kind === 'suite';
  const entries = isSuite ? [] : check.entries;
  const roots = entries.map((file) => ({ file }));
  return {
    ...{ id: check.id, file: check.file, title: check.name, check, isOff: false, entries },
    behaviour: isSuite ? '' : digestOf(plan),
    slice: once(() => sliceOf(project.files, changed, roots)),
  };
}

/** The spec files of the setup and teardown projects around these tests. */
function setupFilesOf(survey: Survey, tests: SurveyedTest[], all: SurveyedTest[]): string[] {
  const around = new Set<string>();
  const add = (name: string) => {
    const project = survey.projects.find((each) => each.name === name);
    for (const other of [...(project?.dependencies ?? []), project?.teardown ?? []].flat()) around.add(other);
  };
  for (const { project } of tests) add(project);
  for (const name of around) add(name);
  return [...new Set(all.filter(({ project }) => around.has(project)).map(({ location }) => location.file))];
}

async function playwrightTests(project: Project, changed: ReadonlySet<string>): Promise<Inventory> {
  const { files, config } = project;
  if (!config) return { tests: [], broken: new Map() };
  const specs = await project.specs('all');
  const survey = await project.playwright.survey({ config }, []);
  const inProjects = new Set(specs.tests.map(({ location }) => location.file));
  const globals = specs.setupFiles.filter((file) => !inProjects.has(file));
  const settings = configRoot(files, config);
  const plain = specs.tests.filter(({ location }) => !specs.setupFiles.includes(location.file));
  const tests = [...groupBy(plain, ({ location }) => location.file)].flatMap(([file, inFile]) => {
    const lines = inFile.map(({ location }) => location.line);
    const outline = once(() => new SpecOutline(files, file, lines));
    return [...groupBy(inFile, testKey)].flatMap(([id, runs]): Test[] => {
      const [first] = runs;
      const check = project.checkOf(id, runs);
      if (!first || check?.plan?.type !== 'playwright') return [];
      const { line } = first.location;
      const around = [...setupFilesOf(survey, runs, specs.tests), ...globals];
      const roots = (): Root[] => [outline().rootOf(line), ...around.map((each) => ({ file: each })), settings];
      return [
        {
          ...{ id, file, line, title: first.title, check, entries: [file, ...around, config] },
          isOff: runs.every(({ expectedStatus }) => expectedStatus !== 'passed'),
          serialBlock: files.get(file)?.includes('serial') ? outline().serialBlock(line) : undefined,
          behaviour: check.plan.behaviour ?? '',
          slice: once(() => sliceOf(files, changed, roots())),
        },
      ];
    });
  });
  return { tests, broken: specs.broken };
}

/** Every test that the project's own runners would run. */
export async function inventoryOf(project: Project, changed: ReadonlySet<string>): Promise<Inventory> {
  const [loaded, { tests, broken }] = await Promise.all([project.checklyChecks(), playwrightTests(project, changed)]);
  if (loaded instanceof ProjectLoadError) return { tests, broken: new Map([...broken, ['', loaded.message]]) };
  const checks = loaded.map((check) => checklyTest(project, check, changed));
  const claimed = new Set(checks.flatMap(({ entries }) => entries));
  return { tests: [...checks, ...tests.filter(({ file }) => !claimed.has(file))], broken };
}

/** The one check that these tests make up in a project, which may be aimed elsewhere than the one that listed them. */
export async function checkFor(project: Project, id: string, tests: Test[]): Promise<Check | undefined> {
  const [first] = tests;
  if (first && first.check.kind !== 'playwright') {
    const checks = await project.checklyChecks();
    return checks instanceof ProjectLoadError ? undefined : checks.find((check) => check.id === first.id);
  }
  const specs = await project.specs([...new Set(tests.map(({ file }) => file))]);
  const wanted = new Set(tests.map((test) => test.id));
  return project.checkOf(
    id,
    specs.tests.filter((test) => wanted.has(testKey(test))),
  );
}
