// Opt-in acceptance against a real Checkly account. See docs/acceptance.md.
// Usage: node scripts/checkly-acceptance.mjs capture|verify
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const PREFIX = 'VERIFY_FIX_ACCEPTANCE_';
const CAPTURE = [
  'CHECKLY_API_KEY',
  'CHECKLY_ACCOUNT_ID',
  ...['CHECK_ID', 'RESULT_ID', 'PASS_RESULT_ID'].map((name) => PREFIX + name),
];
const NEEDS = { capture: CAPTURE, verify: [...CAPTURE, `${PREFIX}TARGET`, `${PREFIX}PATCH`] };

const setting = (name) => process.env[PREFIX + name] || undefined;
const flag = (name, value) => (value === undefined ? [] : [name, value]);

function stop(code, message) {
  console.error(message);
  process.exit(code);
}

/** Runs the built CLI, and returns what it prints under --json. */
function verifyFix(args, accepted = [0]) {
  const shared = [...flag('--project', setting('PROJECT')), ...flag('--env-file', setting('ENV_FILE')), '--json'];
  const { status, stdout } = spawnSync(process.execPath, [CLI, ...args, ...shared], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: 256 * 1024 ** 2,
  });
  if (!accepted.includes(status)) stop(1, `Not accepted: verify-fix ${args[0]} exited with ${status}.`);
  return JSON.parse(stdout);
}

function demand(holds, claim) {
  if (!holds) stop(1, `Not accepted. This does not hold: ${claim}.`);
  console.log(`ok  ${claim}`);
}

function lacksApiKey(dir) {
  const files = fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name));
  return files.every(
    (file) => !fs.statSync(file).isFile() || !fs.readFileSync(file).includes(process.env.CHECKLY_API_KEY),
  );
}

function capture(out) {
  const results = ['--result', setting('RESULT_ID'), '--pass-result', setting('PASS_RESULT_ID')];
  const passTarget = flag('--pass-target', setting('PASS_TARGET'));
  const sealed = verifyFix([
    'bundle',
    '--check',
    setting('CHECK_ID'),
    ...results,
    ...passTarget,
    '--out',
    path.join(out, 'bundle'),
  ]);
  const manifest = JSON.parse(fs.readFileSync(path.join(sealed.bundle, 'manifest.json'), 'utf8'));
  for (const note of manifest.notes) console.log(`note  ${note}`);
  demand(manifest.source === 'checkly', 'the bundle was sealed from Checkly');
  demand(
    manifest.requirements.some(({ key }) => key === 'frequency'),
    "it holds the check's requirements",
  );
  demand(manifest.origins.passing !== null, 'it holds a passing recording');
  demand(lacksApiKey(sealed.bundle), 'it does not hold the API key');
  return sealed;
}

function verify({ bundle, digest }, out) {
  const reportDir = path.join(out, 'report');
  const candidate = ['--patch', setting('PATCH'), '--target', setting('TARGET')];
  const how = ['--executor', 'hybrid', ...flag('--repetitions', setting('REPETITIONS')), '--report-dir', reportDir];
  const report = verifyFix(['verify', '--bundle', bundle, '--bundle-digest', digest, ...candidate, ...how], [0, 1, 2]);
  demand(report.verdict === 'PASS', `the patch passes (${report.verdict}: ${report.summary.reason})`);
  demand(report.cost.cloudRuns > 0, `the check ran in the cloud (${report.cost.cloudRuns} runs)`);
  demand(lacksApiKey(reportDir), 'the report does not hold the API key');
}

const mode = process.argv[2];
if (!Object.hasOwn(NEEDS, mode)) stop(3, 'Usage: node scripts/checkly-acceptance.mjs capture|verify');
const missing = NEEDS[mode].filter((name) => !process.env[name]);
if (missing.length > 0) stop(3, `Acceptance did not run. Set ${missing.join(', ')}. See docs/acceptance.md.`);
if (!fs.existsSync(CLI)) stop(3, 'Acceptance did not run. Build first: npm run build.');

const out = fs.mkdtempSync(path.join(os.tmpdir(), 'checkly-acceptance-'));
console.log(`The bundle and the report are kept in ${out}`);
const sealed = capture(out);
if (mode === 'verify') verify(sealed, out);
console.log(process.env.CHECKLY_ENV === 'local' ? 'Accepted by a local stand-in, not by Checkly.' : 'Accepted.');
