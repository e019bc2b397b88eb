import type { Check } from '../model/check.js';
import type { Files } from '../model/common.js';
import type { Execution } from '../model/run.js';
import { hasChecklyConfig, loadChecklyChecks, ProjectLoadError } from '../project/checkly/load.js';
import { playwrightConfigIn } from '../project/playwright-config.js';
import { missingConfigNote } from '../project/sources/generated.js';
import type { Site } from '../project/workspace/site.js';
import type { Executor, RunRequest } from './executor.js';
import type { Survey, SurveyedTest } from './harness/protocol.cjs';
import { playwrightCheck } from './playwright/check.js';
import { PlaywrightExecutor } from './playwright/executor.js';
import { selfTestOnce } from './playwright/self-test.js';

/** The tests in some spec files, and the files that did not load. */
export interface Specs {
  tests: SurveyedTest[];
  broken: Map<string, string>;
  /** The files that every test depends on through the configuration: setup projects and the global setup. */
  setupFiles: string[];
}

const hasEsModules = (files: Files): boolean =>
  [...files].some(([file, content]) =>
    file.endsWith('package.json')
      ? /"type"\s*:\s*"module"/.test(String(content))
      : /\.m[jt]s$/.test(file) || (/\.c?[jt]sx?$/.test(file) && content.includes('import(')),
  );

/** One version of a monitoring project, in its workspace: it lists its checks and runs them. */
export class Project {
  readonly config: string | null;
  readonly playwright: PlaywrightExecutor;
  private readonly surveyOf = new Map<SurveyedTest, Survey>();
  private closed = false;
  private selfTested?: Promise<void>;
  private api?: Promise<Executor>;
  private checkly?: Promise<Check[] | ProjectLoadError>;

  constructor(
    readonly files: Files,
    readonly site: Site & { remove(): void },
    config: string | undefined,
    /** Opens other files as a project with the same target, variables and packages. */
    readonly withFiles: (files: Files) => Project,
  ) {
    this.config = playwrightConfigIn(files, config);
    this.playwright = new PlaywrightExecutor(site, hasEsModules(files));
  }

  /** The project's Checkly checks, or why it does not load. */
  checklyChecks(): Promise<Check[] | ProjectLoadError> {
    this.checkly ??= hasChecklyConfig(this.files)
      ? loadChecklyChecks(this.site).catch((error) =>
          error instanceof ProjectLoadError ? error : Promise.reject(error),
        )
      : Promise.resolve([]);
    return this.checkly;
  }

  /** The tests that Playwright selects in these files. One file that does not load does not hide the others. */
  async specs(files: string[] | 'all'): Promise<Specs> {
    if (files !== 'all' && files.length === 0) return { tests: [], broken: new Map(), setupFiles: [] };
    const found = await this.playwright.survey({ config: this.config }, files === 'all' ? [] : files);
    const [said] = found.errors;
    if (said === undefined) return this.listed(found, files);
    const error = said.replace(
      /(Cannot find (package|module)|tsconfig).*/,
      (line) => line + missingConfigNote(this.files),
    );
    const all = files === 'all' ? [...this.files.keys()].filter((file) => /\.[cm]?[jt]sx?$/.test(file)) : files;
    // Without a project, it was the config that did not load.
    if (all.length === 1 || found.projects.length === 0) {
      return { tests: [], broken: new Map(all.map((file) => [file, error])), setupFiles: [] };
    }
    const half = Math.ceil(all.length / 2);
    const [first, second] = [await this.specs(all.slice(0, half)), await this.specs(all.slice(half))];
    return {
      tests: [...first.tests, ...second.tests],
      broken: new Map([...first.broken, ...second.broken]),
      setupFiles: [...first.setupFiles, ...second.setupFiles],
    };
  }

  /** The check that some of the tests from `specs` make up. */
  checkOf(id: string, tests: SurveyedTest[], project?: string): Check | undefined {
    const found = tests[0] && this.surveyOf.get(tests[0]);
    const { files, config, site } = this;
    const target = site.env.ENVIRONMENT_URL?.replace(/\/$/, '') ?? '{target}';
    return found && playwrightCheck({ survey: found, files, config, dir: site.dir, target }, id, tests, project);
  }

  /** A check of another version of the project, as this one has it. A spec's plan only names its tests. */
  async counterpartOf(check: Check): Promise<Check | undefined> {
    if (check.kind === 'playwright') return check;
    const checks = await this.checklyChecks();
    return checks instanceof ProjectLoadError ? undefined : checks.find(({ id }) => id === check.id);
  }

  /** False where the project's own reporters make a run of failed tests succeed. */
  async failureFailsRun(check: Check): Promise<boolean> {
    const found = await this.playwright.survey({ config: this.config }, check.entries);
    if (!((found.settings.reporter ?? []) as string[]).some((name) => /^[./]/.test(name))) return true;
    return (await this.playwright.exitCodeOnFailure({ config: this.config }, check.entries)) !== 0;
  }

  async run(check: Check, request: RunRequest): Promise<Execution> {
    if (this.closed) throw new Error('The project was closed before this run began.');
    if (check.plan?.type !== 'api') {
      // Closing the project cuts a self-test short, which says nothing about the install.
      this.selfTested ??= selfTestOnce(this.site).catch((error) => (this.closed ? undefined : Promise.reject(error)));
      await this.selfTested;
      return this.playwright.run(check, request);
    }
    this.api ??= import('./api/executor.js').then(({ createApiExecutor }) => createApiExecutor(this.site));
    return (await this.api).run(check, request);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.playwright.close();
    (await this.api)?.close();
    this.site.remove();
  }

  private listed(found: Survey, files: string[] | 'all'): Specs {
    const around = new Set(found.projects.flatMap(({ dependencies, teardown }) => [...dependencies, teardown]));
    const tests = found.tests.filter((test) => files === 'all' || files.includes(test.location.file));
    for (const test of tests) this.surveyOf.set(test, found);
    const globals = [found.settings.globalSetup, found.settings.globalTeardown]
      .flat()
      .filter((file) => typeof file === 'string');
    const stems = globals.map((file) => file.replace(`${this.site.dir}/`, '').replace(/^\.\//, ''));
    return {
      tests,
      broken: new Map(),
      setupFiles: [
        ...found.tests.filter((test) => around.has(test.project)).map((test) => test.location.file),
        ...[...this.files.keys()].filter((file) => stems.some((stem) => file === stem || file.startsWith(`${stem}.`))),
      ],
    };
  }
}
