import path from 'node:path';
import type { Check } from '../../model/check.js';
import { ProjectLoadError } from '../../project/checkly/load.js';
import type { Project } from '../../runners/project.js';
import { InputError } from '../../support/errors.js';
import { missingFileNote } from './cause.js';

const listed = (names: string[]) =>
  [...new Set(names)]
    .slice(0, 40)
    .map((name) => `\n  ${name}`)
    .join('') || ' none';

async function checklyChecks(project: Project): Promise<Check[]> {
  const checks = await project.checklyChecks();
  if (checks instanceof ProjectLoadError) throw new InputError(`The Checkly project does not load: ${checks.message}`);
  return checks;
}

/** Every check of a project: its Checkly checks, and one for each other spec file. */
export async function allChecks(project: Project): Promise<Check[]> {
  const checkly = await checklyChecks(project);
  const claimed = new Set(checkly.flatMap(({ kind, entries }) => (kind === 'suite' ? [] : entries)));
  const { tests, setupFiles } =
    project.config || checkly.length === 0 ? await project.specs('all') : { tests: [], setupFiles: [] as string[] };
  const files = [...new Set(tests.map(({ location }) => location.file))].filter(
    (file) => !claimed.has(file) && !setupFiles.includes(file),
  );
  return [
    ...checkly,
    ...files.flatMap(
      (file) =>
        project.checkOf(
          file,
          tests.filter(({ location }) => location.file === file),
        ) ?? [],
    ),
  ];
}

async function specCheck(project: Project, file: string, grep: string | undefined): Promise<Check | undefined> {
  const { tests, broken } = await project.specs([file]);
  const error = broken.get(file);
  if (error) {
    const said = error.split('\n    at ')[0] ?? '';
    throw new InputError(`${file} does not load: ${said}${missingFileNote(said, project, file)}`);
  }
  let pattern: RegExp;
  try {
    pattern = new RegExp(grep ?? '', 'i');
  } catch (cause) {
    throw new InputError(`--grep is not a regular expression: ${(cause as Error).message}`);
  }
  const chosen = tests.filter(({ grepTitle }) => pattern.test(grepTitle));
  if (tests.length > 0 && chosen.length === 0)
    throw new InputError(`--grep matches no test of ${file}. Its tests:${listed(tests.map(({ title }) => title))}`);
  return project.checkOf(file, chosen);
}

/** The check that a spec path or a Checkly logical ID names. */
export async function findCheck(project: Project, name: string, grep: string | undefined, dir: string): Promise<Check> {
  const relative = (from: string) =>
    path
      .relative(dir, path.resolve(from, name.replaceAll('\\', '/')))
      .split(path.sep)
      .join('/');
  const file = [relative(dir), relative('.')].find((each) => project.files.has(each));
  const asSpec = file && project.config ? await specCheck(project, file, grep) : undefined;
  if (asSpec) return asSpec;
  const checkly = await checklyChecks(project);
  const owners = checkly.filter((check) => file !== undefined && [check.file, ...check.entries].includes(file));
  const found = checkly.find(({ id }) => id === name) ?? (owners.length === 1 ? owners[0] : undefined);
  const check = found ?? (file && !project.config ? await specCheck(project, file, grep) : undefined);
  if (!check)
    throw new InputError(
      `No check matches "${name}". The checks of this project:${listed((await allChecks(project)).map(({ id }) => id))}`,
    );
  if (!check.plan) throw new InputError(`${check.id} is a kind of check that cannot be run here.`);
  return check;
}
