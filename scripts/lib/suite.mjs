// Seals the incidents of a labelled suite and grades its cases with this checkout's CLI.
// test/suites/README.md describes the format.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { diffOf } from './edits.mjs';
import { run, serve } from './process.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const CLI = path.join(ROOT, 'dist/cli/main.js');

/** Reads a suite. Its `cases.mjs`, if it has one, may give more `incidents`, and `cases` that join theirs. */
export async function loadSuite(dir) {
  const root = path.resolve(dir);
  const settings = JSON.parse(fs.readFileSync(path.join(root, 'suite.json'), 'utf8'));
  const table = path.join(root, 'cases.mjs');
  const { cases: rows = [], incidents: more = [] } = fs.existsSync(table)
    ? await import(pathToFileURL(table).href)
    : {};
  const incidents = [...(settings.incidents ?? []), ...more];
  const stray = rows.find((row) => !incidents.some(({ name }) => name === row.incident));
  if (stray) throw new Error(`The case ${stray.name} names no incident of ${settings.name}.`);
  return {
    ...settings,
    root,
    project: path.join(root, settings.project ?? 'project'),
    patches: path.join(root, settings.patches ?? 'cases'),
    incidents: incidents.map((incident) => ({
      ...incident,
      cases: [...(incident.cases ?? []), ...rows.filter((row) => row.incident === incident.name)],
    })),
  };
}

/** The incidents, with only the cases whose `incident/case` name matches. */
export function selectCases(suite, pattern = '') {
  const wanted = new RegExp(pattern);
  return suite.incidents.flatMap((incident) => {
    const cases = incident.cases.filter(({ name }) => wanted.test(`${incident.name}/${name}`));
    return cases.length > 0 ? [{ ...incident, cases }] : [];
  });
}

const opened = new Set();
process.once('exit', () => opened.forEach(closeSuite));

/** The suite's temporary folder. It goes when the process ends, unless `suite.keep` is set. */
export function scratchOf(suite) {
  if (!suite.scratch) {
    suite.scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `suite-${suite.name}-`)));
    opened.add(suite);
  }
  return suite.scratch;
}

/** Removes the temporary folder now, for a caller such as a test worker, whose process is killed. */
export function closeSuite(suite) {
  if (suite.scratch && !suite.keep) fs.rmSync(suite.scratch, { recursive: true, force: true });
  suite.scratch = undefined;
}

/** Copies the project to `dir`. It borrows its own installed dependencies, or else this checkout's. */
export function copyProject(suite, dir) {
  const generated = new Set(['node_modules', '.next', 'test-results']);
  fs.cpSync(suite.project, dir, { recursive: true, filter: (file) => !generated.has(path.basename(file)) });
  const own = path.join(suite.project, 'node_modules');
  fs.symlinkSync(fs.existsSync(own) ? own : path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'), 'dir');
  return dir;
}

/** The copy of the project that is sealed and patched. */
export function projectOf(suite) {
  const dir = path.join(scratchOf(suite), 'project');
  return fs.existsSync(dir) ? dir : copyProject(suite, dir);
}

/** Calls `work` with the URL of a fresh instance of one build of the app. */
export async function withBuild(suite, build, work) {
  const app = await serve([path.join(suite.root, 'app.mjs'), build]);
  try {
    return await work(app.url);
  } finally {
    await app.stop();
  }
}

/** The text of a case's patch. */
export function patchOf(suite, incident, testCase) {
  if (testCase.edits) return diffOf(suite.project, testCase.edits);
  return fs.readFileSync(path.join(suite.patches, incident.name, `${testCase.name}.patch`), 'utf8');
}

const envFlags = (env) => Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);

/** Records a check on the two URLs that `withTargets` lends, and returns its bundle. One in `bundles` is reused. */
export async function seal(
  suite,
  incident,
  withTargets,
  { bundles = path.join(scratchOf(suite), 'bundles'), show } = {},
) {
  const out = path.resolve(bundles, `${suite.name}-${incident.name}`);
  if (fs.existsSync(out)) return out;
  fs.mkdirSync(path.dirname(out), { recursive: true });
  const project = projectOf(suite);
  const args = [CLI, 'bundle', '--project', project, '--check', incident.check, '--out', out];
  args.push(...envFlags(suite.env ?? {}), ...(incident.bundleFlags ?? []));
  const { code, stderr } = await withTargets((passing, failing) =>
    run([...args, '--target', failing, '--pass-target', passing], { cwd: project, show }),
  );
  if (code !== 0) throw new Error(`Sealing ${incident.name} exited with ${code}.\n${stderr.trim()}`);
  return out;
}

/** Seals an incident from its two builds. */
export function sealIncident(suite, incident, options) {
  const withTargets = (work) =>
    withBuild(suite, incident.before, (passing) =>
      withBuild(suite, incident.during, (failing) => work(passing, failing)),
    );
  return seal(suite, incident, withTargets, options);
}

function reportIn(dir) {
  const file = path.join(dir, 'report.json');
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

/** Verifies one case. Returns `{ report, code, seconds, stderr, reportDir }`, with no report if none was written. */
export async function gradeCase(suite, incident, bundle, testCase, flags = [], { show, facts } = {}) {
  const dir = fs.mkdtempSync(path.join(scratchOf(suite), `${incident.name}-${testCase.name}-`));
  const patch = path.join(dir, 'change.patch');
  const reportDir = path.join(dir, 'report');
  fs.writeFileSync(patch, patchOf(suite, incident, testCase));
  const project = projectOf(suite);
  const args = [CLI, 'verify', '--bundle', bundle, '--patch', patch, '--project', project, '--report-dir', reportDir];
  args.push(...envFlags({ ...suite.env, ...testCase.env }), ...flags);
  const { code, seconds, stderr } = await withBuild(suite, testCase.target ?? incident.during, (target) =>
    run([...args, '--target', target], { cwd: project, show, env: { VERIFY_FIX_FACTS_FILE: facts } }),
  );
  return { report: reportIn(reportDir), code, seconds, stderr, reportDir };
}

/** The same through `review`: the patch is a pull request, and the two builds are its deployments. */
export async function reviewCase(suite, incident, testCase, flags = []) {
  const dir = fs.mkdtempSync(path.join(scratchOf(suite), `${incident.name}-${testCase.name}-`));
  const [cwd, reportDir] = [copyProject(suite, path.join(dir, 'project')), path.join(dir, 'report')];
  const git = (args, input) =>
    execFileSync('git', ['-c', 'user.name=suite', '-c', 'user.email=suite@example.invalid', ...args], { cwd, input });
  git(['init', '--quiet', '--template=']);
  fs.appendFileSync(path.join(cwd, '.gitignore'), '\nnode_modules\n');
  git(['add', '--all']);
  git(['commit', '--quiet', '--no-gpg-sign', '--message', 'Base']);
  git(['apply', '--whitespace=nowarn', '-'], patchOf(suite, incident, testCase));
  const args = [CLI, 'review', '--base', 'HEAD', '--report-dir', reportDir, ...(incident.bundleFlags ?? [])];
  args.push(...envFlags({ ...suite.env, ...testCase.env }), ...flags);
  const { code, seconds, stderr } = await withBuild(suite, incident.before, (base) =>
    withBuild(suite, testCase.target ?? incident.during, (target) =>
      run([...args, '--base-target', base, '--target', target], { cwd }),
    ),
  );
  return { report: reportIn(reportDir), code, seconds, stderr, reportDir };
}
