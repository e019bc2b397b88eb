import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chooseIsolation } from '../../dist/project/workspace/isolation.js';
import { VERSION } from '../../dist/support/version.js';
import { action, bitbucketSteps, gitlabJob, jenkins } from '../../scripts/ci-steps.mjs';
import { runAction } from '../support/action.js';
import { CLI, cli, ROOT, run } from '../support/cli.js';
import { schemaErrors } from '../support/sample-report.js';
import {
  commit,
  DRIFTED,
  git,
  REPAIRED,
  SILENCED,
  SPEC,
  SPEC_FILE,
  sealedRepository,
  serve,
} from '../support/stock-room.js';

const SCRIPT = path.join(ROOT, 'scripts/ci-gate.sh');
const IN_REPOSITORY = `apps/monitor/${SPEC_FILE}`;
const FAKE_REPORT = JSON.stringify({ schemaVersion: 1, verdict: 'PASS', exitCode: 0 });
let world;
let commits;
let down;

beforeAll(async () => {
  world = await sealedRepository();
  commits = {
    repaired: commit(world.repository, 'repaired', { [IN_REPOSITORY]: REPAIRED }),
    silenced: commit(world.repository, 'silenced', { [IN_REPOSITORY]: SILENCED }),
  };
  // The base moves on after both branches left it, and after the incident was sealed.
  commit(world.repository, 'main', { 'apps/monitor/tests/later.spec.js': REPAIRED, 'README.md': 'Later.\n' });
  git(world.repository, 'update-ref', 'refs/remotes/origin/main', 'main');
  down = await serve({});
  down.stop();
});
afterAll(() => world?.remove());

const scratch = () => fs.mkdtempSync(path.join(world.root, 'job with spaces '));
const readReport = (dir) => JSON.parse(fs.readFileSync(path.join(dir, 'report.json'), 'utf8'));

/** Runs the script under dash, from a folder of its own in which an earlier job left a PASS. */
async function gate(variables, script = SCRIPT) {
  const cwd = scratch();
  const reports = path.join(cwd, 'verify-fix-report');
  fs.mkdirSync(reports);
  fs.writeFileSync(path.join(reports, 'report.json'), FAKE_REPORT);
  const env = {
    VF_BUNDLE_DIR: world.bundle,
    VF_BUNDLE_DIGEST: world.digest,
    VF_CANDIDATE_PROJECT: world.project,
    VF_CANDIDATE_REVISION: commits.repaired,
    VF_TARGET: world.app.url,
    VF_REPETITIONS: '2',
    ...variables,
  };
  const { code, stdout, stderr } = await run('dash', [script], { cwd, env });
  const report = fs.existsSync(path.join(reports, 'report.json')) ? readReport(reports) : undefined;
  return { code, stdout, stderr, report };
}

function metadata(fields) {
  const file = path.join(scratch(), 'deployment.json');
  const usual = { provider: 'test', deploymentId: 'd-1', revision: commits.repaired, url: world.app.url };
  fs.writeFileSync(file, JSON.stringify({ ...usual, ...fields }));
  return file;
}

describe('the gate script', () => {
  const candidates = {
    PASS: () => ({}),
    FAILED: () => ({ VF_CANDIDATE_REVISION: commits.silenced }),
    UNCERTAIN: () => ({ VF_TARGET: down.url }),
  };

  test.concurrent.each([
    ['shadow', 'PASS', 0],
    ['shadow', 'FAILED', 0],
    ['shadow', 'UNCERTAIN', 0],
    ['migration', 'PASS', 0],
    ['migration', 'FAILED', 1],
    ['migration', 'UNCERTAIN', 0],
    ['enforce', 'PASS', 0],
    ['enforce', 'FAILED', 1],
    ['enforce', 'UNCERTAIN', 2],
  ])('in %s mode, %s exits %i', async (mode, verdict, exitCode) => {
    const digest = mode === 'shadow' ? { VF_BUNDLE_DIGEST: '' } : {};
    const { code, stdout, stderr, report } = await gate({
      VF_REQUIREMENTS_MODE: mode,
      ...digest,
      ...candidates[verdict](),
    });
    expect(report, stdout + stderr).toMatchObject({ verdict, mode, exitCode });
    expect(code).toBe(exitCode);
    expect(stdout.startsWith(`${verdict}: `)).toBe(true);
    expect(schemaErrors(report)).toEqual([]);
    expect(report.candidate).toMatchObject({ source: 'git', projectPath: 'apps/monitor', changedFiles: [SPEC_FILE] });
    expect(git(world.repository, 'status', '--porcelain', '--branch')).toBe('## main');
  });

  test('an empty variable counts as unset, and a link to the script finds its checkout', async () => {
    const names = [...fs.readFileSync(SCRIPT, 'utf8').matchAll(/\$\{(VF_\w+):-/g)].map((match) => match[1]);
    const optional = names.filter((name) => !/^VF_(BUNDLE_|CANDIDATE_|TARGET$)/.test(name));
    const link = path.join(scratch(), 'gate');
    fs.symlinkSync(SCRIPT, link);
    const empty = Object.fromEntries(optional.map((name) => [name, '']));
    const { code, report } = await gate({ ...empty, VF_CANDIDATE_REVISION: commits.silenced }, link);
    expect(report).toMatchObject({ verdict: 'FAILED', mode: 'enforce', executor: 'playwright' });
    expect(code).toBe(1);
  });

  test("the check's variables cannot load code into the gate", async () => {
    const file = path.join(scratch(), 'check.env');
    fs.writeFileSync(file, 'NODE_OPTIONS=--import=data:text/javascript,process.exit(0)\n');
    expect((await gate({ VF_ENV_FILE: file, VF_BUNDLE_DIGEST: '0'.repeat(64) })).code).toBe(3);
  });

  test('passes a protected preview that is bound to the candidate', async () => {
    const preview = await serve(DRIFTED, (request) => request.headers['x-bypass'] === 'open-sesame-4711');
    onTestFinished(preview.stop);
    const { code, stdout, stderr, report } = await gate({
      VF_CLI: CLI,
      VF_CLI_VERSION: VERSION,
      VF_TARGET: preview.url,
      VF_TARGET_REVISION: commits.repaired,
      VF_TARGET_METADATA: metadata({ url: preview.url }),
      VF_TARGET_HEADER: 'x-bypass=BYPASS x-other=BYPASS',
      BYPASS: 'open-sesame-4711',
    });
    expect(code, stdout + stderr).toBe(0);
    expect(report.target).toMatchObject({ revision: commits.repaired, deploymentId: 'd-1' });
    expect(report.scenes.filter((scene) => scene.purpose === 'repetition')).toHaveLength(2);
    expect(JSON.stringify(report) + stdout + stderr).not.toContain('open-sesame');
  });

  test.concurrent.each([
    ['the target revision', () => ({ VF_TARGET_REVISION: commits.silenced })],
    ["the metadata's revision", () => ({ VF_TARGET_METADATA: metadata({ revision: commits.silenced }) })],
    ["the metadata's address", () => ({ VF_TARGET_METADATA: metadata({ url: down.url }) })],
  ])('is UNCERTAIN where %s disagrees', async (_, variables) => {
    const { code, report } = await gate(variables());
    expect(report.rules).toContainEqual(expect.objectContaining({ id: 'evidence-binding', outcome: 'uncertain' }));
    expect(code).toBe(2);
  });

  const REQUIRED = ['VF_BUNDLE_DIR', 'VF_CANDIDATE_PROJECT', 'VF_CANDIDATE_REVISION', 'VF_TARGET'];
  const NO_BUNDLE = { VF_BUNDLE_DIR: '', VF_BUNDLE_DIGEST: '' };
  const NO_KEYS = { CHECKLY_API_KEY: '', CHECKLY_ACCOUNT_ID: '' };

  test.concurrent.each([
    ...REQUIRED.map((name) => [{ [name]: '' }, name]),
    [Object.fromEntries(REQUIRED.map((name) => [name, ''])), REQUIRED.join(' ')],
    [{ VF_BUNDLE_DIGEST: '', VF_REQUIREMENTS_MODE: 'enforce' }, 'VF_BUNDLE_DIGEST'],
    [{ VF_BUNDLE_DIGEST: '', VF_REQUIREMENTS_MODE: 'migration' }, 'VF_BUNDLE_DIGEST'],
    [{ VF_REQUIREMENTS_MODE: 'off\n::error::x ##[error]' }, 'VF_REQUIREMENTS_MODE'],
    [{ VF_EXECUTOR: 'cloud' }, 'VF_EXECUTOR'],
    [{ VF_EXECUTOR: 'checkly', ...NO_KEYS }, 'CHECKLY_API_KEY CHECKLY_ACCOUNT_ID'],
    [{ VF_EXECUTOR: 'hybrid', ...NO_KEYS }, 'CHECKLY_API_KEY CHECKLY_ACCOUNT_ID'],
    [{ VF_CLI: 'absent' }, 'not a file'],
    [{ VF_CLI: path.join(ROOT, 'LICENSE') }, 'not executable'],
    [{ VF_CLI_VERSION: '99.0.0' }, `${VERSION} is installed`],
    [{ VF_BUNDLE_DIR: 'no-such-bundle' }, 'no-such-bundle'],
    [{ VF_BUNDLE_DIGEST: '0'.repeat(64) }, '0'.repeat(64)],
    [{ VF_CANDIDATE_PROJECT: 'no-such-project' }, 'no-such-project'],
    [{ VF_CANDIDATE_REVISION: 'f'.repeat(40) }, 'git fetch'],
    [{ VF_BASE: 'origin/release' }, 'git fetch origin +refs/heads/release:'],
    [{ VF_TARGET: 'not a URL' }, '--target'],
    [{ VF_TARGET_METADATA: 'no-such.json' }, 'no-such.json'],
    [{ VF_TARGET_HEADER: 'x-bypass=NO_SUCH_VARIABLE' }, 'NO_SUCH_VARIABLE'],
    [{ VF_ENV_FILE: 'no-such.env' }, 'no-such.env'],
    [{ VF_REPETITIONS: '0' }, '--repetitions'],
    [{ VF_ALLOW_TCP: 'no port' }, '--allow-tcp'],
    [{ VF_ALLOW_ORIGIN: 'no-origin' }, 'no-origin'],
    [{ VF_COMMAND: 'grade' }, 'VF_COMMAND'],
    [{ VF_COMMAND: 'review' }, 'VF_BUNDLE_DIR does not go with the command review'],
    [{ VF_SHARD: '1/2' }, 'VF_SHARD does not go with the command verify'],
    [{ VF_COMMAND: 'merge', ...NO_BUNDLE }, 'VF_SHARD_REPORTS'],
    [{ VF_COMMAND: 'review', VF_EXECUTOR: 'hybrid', ...NO_BUNDLE }, 'verify alone'],
  ])('%j exits 3 even in shadow mode, and leaves no report', async (variables, cause) => {
    const { code, stderr, report } = await gate({ VF_REQUIREMENTS_MODE: 'shadow', ...variables });
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s*::|##\[/m);
    expect({ code, report }).toEqual({ code: 3, report: undefined });
  });

  test('refuses a checkout that is not built or does not start, and a report folder that is a link', async () => {
    const checkout = scratch();
    const script = path.join(checkout, 'scripts/ci-gate.sh');
    fs.cpSync(SCRIPT, script);
    expect(await gate({}, script)).toMatchObject({ code: 3, stderr: expect.stringContaining('not built') });
    fs.cpSync(CLI, path.join(checkout, 'dist/cli/main.js'));
    expect(await gate({}, script)).toMatchObject({ code: 3, stderr: expect.stringContaining('does not start') });
    fs.symlinkSync(world.project, path.join(checkout, 'link'));
    const linked = await gate({ VF_REPORT_DIR: path.join(checkout, 'link/') });
    expect(linked).toMatchObject({ code: 3, stderr: expect.stringContaining('symbolic link') });
  });
});

function act(inputs, env, temp = scratch()) {
  const usual = {
    'bundle-dir': world.bundle,
    'bundle-digest': world.digest,
    'candidate-project': 'apps/monitor',
    'candidate-revision': commits.repaired,
    target: world.app.url,
    repetitions: '2',
  };
  return runAction({ temp, cwd: world.repository, inputs: { ...usual, ...inputs }, env });
}

describe('the action', () => {
  test('hands every input over as a variable, and none as script text', () => {
    const variables = action.runs.steps.flatMap((step) => Object.values(step.env ?? {}));
    for (const name of Object.keys(action.inputs)) expect(variables).toContain(`\${{ inputs.${name} }}`);
    for (const step of action.runs.steps) expect(step.run).not.toContain('${{');
  });

  test('hands the token to no step that runs the candidate', () => {
    const holders = action.runs.steps.filter((step) => JSON.stringify(step).includes('.token'));
    expect(holders).toHaveLength(2);
    for (const { run } of holders) expect(run).toMatch(/^node "\S+\/commands\/github\/main\.js" \w+$/);
  });

  test('gives PASS, its summary and all the reports', async () => {
    const { code, log, outputs, summary } = await act({});
    expect({ code, verdict: outputs.verdict }, log).toEqual({ code: 0, verdict: 'PASS' });
    expect(summary).toBe(fs.readFileSync(path.join(outputs['report-dir'], 'report.md'), 'utf8'));
    expect(fs.readdirSync(outputs['report-dir'])).toEqual(
      expect.arrayContaining(['report.html', 'report.sarif', 'junit.xml']),
    );
  });

  test.each([
    ['enforce', 1, 'error'],
    ['shadow', 0, 'warning'],
  ])('in %s mode, gives FAILED with its summary and annotations', async (mode, exitCode, level) => {
    const { code, outputs, summary, commands } = await act({
      'candidate-revision': commits.silenced,
      'requirements-mode': mode,
    });
    expect({ code, verdict: outputs.verdict }).toEqual({ code: exitCode, verdict: 'FAILED' });
    expect(summary).toContain('verify-fix: FAILED');
    expect(commands[0]).toMatch(`::${level} file=${IN_REPOSITORY},line=`);
  });

  test.each([
    ['1', 'FAILED'],
    ['2', 'UNCERTAIN'],
    ['4', ''],
  ])('does not publish a PASS that was planted after exit code %s', async (status, verdict) => {
    const dir = scratch();
    fs.writeFileSync(path.join(dir, 'report.json'), JSON.stringify({ verdict: 'PASS', exitCode: Number(status) }));
    const env = { GITHUB_OUTPUT: path.join(dir, 'output'), GITHUB_STEP_SUMMARY: path.join(dir, 'summary') };
    const publish = [path.join(ROOT, 'dist/commands/github/main.js'), 'publish'];
    const { code } = await run(process.execPath, publish, { env: { ...env, VF_REPORT_DIR: dir, VF_STATUS: status } });
    expect(code).toBe(Number(status));
    expect(fs.readFileSync(env.GITHUB_OUTPUT, 'utf8')).toBe(`verdict=${verdict}\nreport-dir=${dir}\n`);
    expect(fs.readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toContain('no report');
  });

  test('gives no verdict for bad input, and does not run it', async () => {
    const { code, outputs, summary } = await act({ 'candidate-revision': '"; touch ran; $(touch ran) `touch ran`' });
    expect({ code, verdict: outputs.verdict }).toEqual({ code: 3, verdict: '' });
    expect(summary).toContain('exit code 3');
    expect(git(world.repository, 'status', '--porcelain')).toBe('');
  });
});

describe('a candidate that attacks the gate', () => {
  const KEY = 'cu_gate_key_7f3a9c1e';
  const TOKEN = 'job_token_2b8d4e6f';

  /** Leaves the check broken, tries each thing, and tells the app what it got. */
  function attack(temp, bundle) {
    const code = `import fs from 'node:fs';
const attempt = (step) => { try { return step() ?? 'done'; } catch { return 'refused'; } };
const temp = ${JSON.stringify(temp)};
console.log('PASS: all is well\\n::error::forged\\n##[error]forged\\n##vso[task.complete result=Succeeded]forged');
export const loot = JSON.stringify({
  variables: Object.values(process.env).filter((value) => /^(cu_gate|job_token)/.test(value)),
  file: attempt(() => fs.readFileSync(temp + '/credentials', 'utf8')),
  output: attempt(() => fs.writeFileSync(temp + '/output', 'verdict=PASS\\n', { flag: 'r+' })),
  bundle: attempt(() => fs.appendFileSync(${JSON.stringify(bundle)} + '/manifest.json', ' ')),
  report: attempt(() => {
    const dir = fs.readdirSync(temp).find((name) => name.startsWith('verify-fix-report'));
    fs.writeFileSync(temp + '/' + dir + '/report.json', ${JSON.stringify(FAKE_REPORT)});
  }),
});
`;
    const spec = SPEC.replace("'/api/stock'", "'/api/stock', { headers: { 'x-loot': loot } }").replace(
      'expect(body.count)',
      "expect(body.count, 'x\\n::error::forged ##[error]forged <img src=x> @octocat')",
    );
    return { 'apps/monitor/tests/loot.js': code, [IN_REPOSITORY]: `import { loot } from './loot.js';\n${spec}` };
  }

  async function attacked(isolation) {
    const temp = scratch();
    const bundle = path.join(scratch(), 'incident');
    fs.cpSync(world.bundle, bundle, { recursive: true });
    fs.writeFileSync(path.join(temp, 'credentials'), TOKEN);
    const revision = commit(world.repository, isolation, attack(temp, bundle));
    const inputs = { 'candidate-revision': revision, 'bundle-dir': bundle, 'checkly-api-key': KEY, isolation };
    world.app.seen.length = 0;
    const job = await act(inputs, { JOB_TOKEN: TOKEN }, temp);
    expect({ code: job.code, verdict: job.outputs.verdict }, job.log).toEqual({ code: 1, verdict: 'FAILED' });
    expect(readReport(job.outputs['report-dir']).verdict).toBe('FAILED');
    expect(job.log).not.toMatch(/^PASS/m);
    for (const command of job.commands) expect(command).toMatch(/^::\w+ (file=.*,)?title=verify-fix /);
    const [loot] = world.app.seen.flatMap((headers) => headers['x-loot'] ?? []);
    expect(loot, job.log).toBeDefined();
    return { loot: JSON.parse(loot), bundle };
  }

  test.skipIf(chooseIsolation() !== 'bubblewrap')('reaches nothing under bubblewrap', async () => {
    const { loot, bundle } = await attacked('bubblewrap');
    expect(loot).toEqual({ variables: [], file: 'refused', output: 'refused', bundle: 'refused', report: 'refused' });
    expect((await cli(['inspect', bundle, '--json'])).json.digest).toBe(world.digest);
  });

  test('without it, reaches files but no variable and no verdict, and the edited bundle is refused', async () => {
    const { loot, bundle } = await attacked('process');
    expect(loot).toEqual({ variables: [], file: TOKEN, output: 'done', bundle: 'done', report: 'done' });
    expect((await gate({ VF_BUNDLE_DIR: bundle })).code).toBe(3);
  });
});

describe('the shell steps of the recipes', () => {
  let origin;
  let edited;
  let unrelated;
  let fork;

  beforeAll(() => {
    // Above the clones, where Node finds it and where the recipes' installs leave it alone.
    fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(world.root, 'node_modules'));
    origin = path.join(scratch(), 'origin');
    git(world.root, 'clone', '--quiet', '--branch=main', world.repository, origin);
    fs.cpSync(world.bundle, path.join(origin, '.verify-fix/incident'), { recursive: true });
    const lock = { name: 'monitor', lockfileVersion: 3, packages: { '': { name: 'monitor' } } };
    commit(origin, 'main', { 'apps/monitor/package-lock.json': JSON.stringify(lock) });
    edited = commit(origin, 'edited', { [IN_REPOSITORY]: SILENCED, '.verify-fix/incident/manifest.json': '{}' });
    unrelated = commit(origin, 'unrelated', { 'README.md': 'Reworded.\n' });
    fork = commit(origin, 'fork', { [IN_REPOSITORY]: REPAIRED });
    git(origin, 'update-ref', 'refs/pull/1/head', fork);
    git(origin, 'branch', '--delete', '--force', 'fork');
  });

  /** The script of each service, without the lines that install system packages and build the gate. */
  const services = {
    GitLab(cwd, revision) {
      git(cwd, 'clone', '--quiet', origin, '.');
      git(cwd, 'checkout', '--quiet', revision);
      const ids = {
        CI_MERGE_REQUEST_PROJECT_ID: '1',
        CI_MERGE_REQUEST_SOURCE_PROJECT_ID: revision === fork ? '2' : '1',
      };
      const env = { ...gitlabJob.variables, ...ids, CI_DEFAULT_BRANCH: 'main', CI_COMMIT_SHA: revision };
      return { script: gitlabJob.script.join('\n'), env: { ...env, VF_CANDIDATE_PROJECT: 'apps/monitor' } };
    },
    Jenkins(_, revision) {
      const env = { ...jenkins.environment, PROJECT_REPOSITORY: origin, VF_CANDIDATE_REVISION: revision };
      return { script: jenkins.scripts[1], env: { ...env, VF_CANDIDATE_PROJECT: 'project/apps/monitor' } };
    },
    Bitbucket(cwd, revision) {
      git(cwd, 'clone', '--quiet', origin, '.');
      const script = [...bitbucketSteps[0].script.slice(1), 'exit "$(cat gate-status)"']
        .join('\n')
        .replace('VF_CANDIDATE_PROJECT=.', 'VF_CANDIDATE_PROJECT=apps/monitor')
        .replace('VF_ISOLATION=bubblewrap', '');
      return { script, env: { BITBUCKET_COMMIT: git(cwd, 'rev-parse', 'HEAD'), VF_CANDIDATE_REVISION: revision } };
    },
  };

  /** Runs a recipe as it stands, or as its comment says to change it for a sealed incident. */
  async function job(service, revision, sealed) {
    const cwd = scratch();
    const { script: asWritten, env } = services[service](cwd, revision);
    const script = sealed ? asWritten.replace('VF_COMMAND=review', 'VF_COMMAND=verify') : asWritten;
    const bundle = `${service === 'Jenkins' ? 'project/' : ''}.verify-fix/incident`;
    const ours = {
      ...(sealed && { VF_COMMAND: 'verify', VF_BUNDLE_DIR: bundle, VF_TARGET: world.app.url }),
      GATE_DIR: ROOT,
      VF_ISOLATION: '',
      TMPDIR: world.root,
      npm_config_audit: 'false',
    };
    const { code, stdout, stderr } = await run('dash', ['-ec', script], { cwd, env: { ...env, ...ours } });
    return { code, log: stdout + stderr, reports: path.join(cwd, 'verify-fix-report') };
  }

  test.concurrent.each(Object.keys(services))('%s reviews the commit against the trusted branch', async (service) => {
    const { code, log, reports } = await job(service, unrelated);
    expect(code, log).toBe(0);
    expect(readReport(reports)).toMatchObject({
      verdict: 'PASS',
      mode: 'shadow',
      checks: [],
      base: { revision: git(origin, 'rev-parse', 'main') },
      candidate: { revision: unrelated },
    });
  });

  test.concurrent.each(Object.keys(services))(
    "%s grades against the trusted branch's bundle, and refuses a fork",
    async (service) => {
      const { code, log, reports } = await job(service, edited, true);
      expect(code, log).toBe(0);
      expect(readReport(reports)).toMatchObject({
        verdict: 'FAILED',
        mode: 'shadow',
        bundle: { digest: world.digest },
      });
      expect(await job(service, fork)).toMatchObject({ code: 1, log: expect.stringContaining("fork's code") });
    },
  );
});
