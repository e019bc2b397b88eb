import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CONFIG_FILES, findChecklyPackage } from './config.js';
import { type Construct, describeProject, type Observed, type Project } from './describe.js';
import { projectStack } from './places.js';
import type { ProjectResources } from './resources.js';

// The process that loads a project with the project's own Checkly. It calls the parser that `checkly deploy` calls,
// without the command-line framework, the account and the bundling around it.

export type LoaderReply = { project: ProjectResources } | { error: string } | { missing: true };

interface Diagnostics {
  observations: { title: string; message: string; isFatal(): boolean }[];
}

interface Constructs {
  Session: {
    privateLocations?: { id: string; slugName: string }[];
    accountFeatures?: string[];
    registerConstruct(construct: Construct): void;
  };
  Diagnostics?: new () => Diagnostics;
  AssertionBuilder: Record<'statusCode' | 'jsonBody', () => object>;
  ApiCheck: { bundle?: unknown };
  BrowserCheck: { bundle?: unknown };
  MultiStepCheck?: { bundle?: unknown };
}

interface Config {
  logicalId: string;
  projectName: string;
  cli?: unknown;
  checks?: Record<string, unknown> & Partial<Record<'browserChecks' | 'multiStepChecks', { testMatch?: unknown }>>;
}

interface ConfigLoader {
  loadChecklyConfig(dir: string, names: string[], write: boolean): Promise<{ config: Config; constructs: unknown }>;
}

/** Notes where each construct and assertion is made, and answers for private locations in the account's place. */
function observe({ Session, AssertionBuilder }: Constructs, configFile: string): Observed {
  const observed: Observed = { stacks: new WeakMap(), slugs: new Map(), configFile };
  const known: { id: string; slugName: string }[] = [];
  Session.privateLocations = known;
  const register = Session.registerConstruct;
  Session.registerConstruct = (construct) => {
    observed.stacks.set(construct, projectStack());
    for (const slugName of construct.privateLocations ?? []) {
      if (typeof slugName !== 'string' || known.some((location) => location.slugName === slugName)) continue;
      const id = `00000000-0000-4000-8000-${String(known.length).padStart(12, '0')}`;
      known.push({ id, slugName });
      observed.slugs.set(id, slugName);
    }
    register.call(Session, construct);
  };
  for (const builder of [AssertionBuilder.statusCode(), AssertionBuilder.jsonBody()]) {
    const methods = Object.getPrototypeOf(builder) as Record<string, (...args: unknown[]) => object>;
    for (const name of Object.getOwnPropertyNames(methods)) {
      const build = methods[name];
      if (name === 'constructor' || typeof build !== 'function') continue;
      methods[name] = function (this: unknown, ...args) {
        const assertion = build.apply(this, args);
        observed.stacks.set(assertion, projectStack());
        return assertion;
      };
    }
  }
  return observed;
}

/** Checkly 4 and 5 bundle a script inside the constructor. Only its path is wanted here. */
function skipBundling({ ApiCheck, BrowserCheck, MultiStepCheck }: Constructs): void {
  for (const type of [ApiCheck, BrowserCheck, MultiStepCheck ?? {}]) {
    type.bundle = (entry: string) => ({ script: fs.readFileSync(entry, 'utf8'), scriptPath: entry, dependencies: [] });
  }
}

/** Refuses what a deploy would refuse, apart from what depends on the account, the lock file or a variable. */
async function validate(project: Project, { Diagnostics }: Constructs): Promise<void> {
  if (!Diagnostics) return;
  const problems = [...((project as { earlyDiagnostics?: Diagnostics }).earlyDiagnostics?.observations ?? [])];
  for (const construct of ['check', 'check-group'].flatMap((type) => Object.values(project.data[type] ?? {}))) {
    if (construct.playwrightConfigPath) {
      fs.accessSync(construct.playwrightConfigPath);
      continue;
    }
    const diagnostics = new Diagnostics();
    await construct.validate?.(diagnostics);
    for (const problem of diagnostics.observations) {
      if (/"environmentVariables"/.test(problem.message)) continue;
      problems.push(Object.assign(problem, { title: `${construct.logicalId}: ${problem.title}` }));
    }
  }
  const fatal = problems.filter((problem) => problem.isFatal());
  if (fatal.length > 0) throw new Error(fatal.map(({ title, message }) => `${title}. ${message}`).join('\n'));
}

async function load(directory: string): Promise<LoaderReply> {
  const home = findChecklyPackage(directory);
  if (!home) return { missing: true };
  const part = async <T>(name: string): Promise<T> => {
    const module = await import(pathToFileURL(path.join(home, 'dist', name)).href);
    return module.default ?? module;
  };
  const constructs = await part<Constructs>('constructs/index.js');
  const [{ loadChecklyConfig }, { parseProject }] = await Promise.all([
    part<ConfigLoader>('services/checkly-config-loader.js'),
    part<{ parseProject(options: object): Promise<Project> }>('services/project-parser.js'),
  ]);
  const configFile = CONFIG_FILES.find((name) => fs.existsSync(path.join(directory, name)));
  if (!configFile) throw new Error('It has no checkly.config file.');
  const observed = observe(constructs, configFile);
  skipBundling(constructs);
  constructs.Session.accountFeatures = ['EXTENDED_RESPONSE_TIME_LIMITS'];

  const { config, constructs: checklyConfigConstructs } = await loadChecklyConfig(directory, [configFile], false);
  const { checks = {}, cli: _local, ...settings } = config;
  const project = await parseProject({
    directory,
    projectLogicalId: config.logicalId,
    projectName: config.projectName,
    includeTestOnlyChecks: true,
    checkMatch: checks.checkMatch,
    browserCheckMatch: checks.browserChecks?.testMatch,
    multiStepCheckMatch: checks.multiStepChecks?.testMatch,
    ignoreDirectoriesMatch: checks.ignoreDirectoriesMatch,
    checkDefaults: checks,
    browserCheckDefaults: checks.browserChecks,
    playwrightConfigPath: checks.playwrightConfigPath,
    playwrightChecks: checks.playwrightChecks,
    include: checks.include,
    checklyConfigConstructs,
    // Only the account knows which runtimes there are.
    availableRuntimes: new Proxy({}, { get: (_, name) => ({ name, multiStepSupport: true, dependencies: {} }) }),
    defaultRuntimeId: 'default',
    verifyRuntimeDependencies: false,
  });
  await validate(project, constructs);
  return { project: { ...describeProject(project, observed), settings } };
}

// A deploy has no channel to a parent, so the project's code sees none here.
const send = process.send?.bind(process);
process.send = undefined;
const reply = await load(process.cwd()).catch(
  (error: unknown): LoaderReply => ({ error: error instanceof Error ? error.message : String(error) }),
);
send?.(JSON.stringify(reply));
