import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openBundle } from '../../bundle/open.js';
import type { Env, Files } from '../../model/common.js';
import type { Manifest } from '../../model/incident.js';
import type { RunOptions } from '../../model/options.js';
import type { Report, RequirementsMode } from '../../model/report.js';
import { applyPatch } from '../../project/patch/apply.js';
import { locate, realFolder } from '../../project/sources/tree.js';
import { withUnsealed } from '../../project/sources/unsealed.js';
import { renderJson } from '../../report/text.js';
import { outputFolder, replaceFile } from '../../report/write.js';
import type { Secrets } from '../../secrets/secrets.js';
import { InputError, messageOf } from '../../support/errors.js';
import { projectSecrets } from '../verify/secrets.js';
import { verify } from '../verify/verify.js';
import type { Attempt } from './attempt.js';
import { type CommandResult, runCommand } from './command.js';
import { type Copy, makeCopy } from './copy.js';
import { attemptFolder, conclude, type RepairResult, renderHandover } from './outcome.js';
import { agentPrompt, reviewerPrompt } from './prompts.js';
import { readReview } from './review.js';

export interface RepairOptions extends RunOptions {
  bundle: string;
  bundleDigest?: string;
  target: string;
  /** Shell commands. Each runs in a throw-away copy, with its prompt on standard input. */
  agent: string;
  reviewer?: string;
  maxAttempts?: number;
  agentTimeoutSeconds?: number;
  repetitions?: number;
  mode?: RequirementsMode;
  reportDir?: string;
}

interface Job {
  options: RepairOptions;
  manifest: Manifest;
  digest: string;
  sources: Files;
  secrets: Secrets;
  project: string;
  /** The project's folder from the root of the user's repository, with a closing slash, or empty. */
  prefix: string;
  dir: string;
}

/** Refuses what would otherwise show only after an agent has been paid for. */
function checkOptions({ agent, reviewer, target, mode, bundleDigest }: RepairOptions): void {
  if (!agent.trim() || reviewer?.trim() === '') throw new InputError('--agent and --reviewer take a command.');
  if (!/^https?:\/\//i.test(target) || !URL.canParse(target)) {
    throw new InputError('--target must be an address that starts with http:// or https://.');
  }
  if (mode === 'migration' && !bundleDigest) throw new InputError('Migration mode needs --bundle-digest.');
}

async function reportFolder(given?: string): Promise<string> {
  if (!given) return fs.mkdtempSync(path.join(os.tmpdir(), 'verify-fix-repair-'));
  await outputFolder(given);
  if (fs.readdirSync(given).some((name) => /^(attempt-\d+|repair\.(json|patch)|handover\.md)$/.test(name))) {
    throw new InputError(
      `${given} holds the attempts of an earlier repair. Remove them, or name another --report-dir.`,
    );
  }
  return path.resolve(given);
}

async function prepare(options: RepairOptions): Promise<Job> {
  checkOptions(options);
  const project = realFolder(options.project ?? '.');
  const { manifest, digest, sources, unsealed } = await openBundle(options.bundle, options.bundleDigest);
  const secrets = await projectSecrets(project, sources, options);
  const place = await locate(project);
  const prefix = 'prefix' in place ? place.prefix : '';
  const dir = await reportFolder(options.reportDir);
  const whole = await withUnsealed(secrets.restoreFiles(sources), unsealed, project);
  return { options, manifest, digest, sources: whole, secrets, project, prefix, dir };
}

/** Runs the agent or the reviewer, and keeps what it was told and what it said. */
async function ask(job: Job, copy: Copy, number: number, role: 'agent' | 'reviewer', prompt: string, files: Env = {}) {
  const { options, secrets } = job;
  const kept = path.join(job.dir, attemptFolder(number), role);
  options.progress?.(`Attempt ${number}: the ${role} is at work`);
  await replaceFile(`${kept}-prompt.txt`, secrets.text(prompt));
  const result: CommandResult = await runCommand({
    command: options[role] ?? '',
    dir: copy.dir,
    input: prompt,
    timeoutMs: (options.agentTimeoutSeconds ?? 900) * 1000,
    env: {
      ...options.env,
      ...files,
      ENVIRONMENT_URL: options.target,
      VERIFY_FIX_ATTEMPT: String(number),
      VERIFY_FIX_PROMPT_FILE: copy.beside('prompt.txt', prompt),
    },
  });
  await replaceFile(`${kept}.log`, secrets.text(result.log));
  return { ...result, stdout: secrets.text(result.stdout), log: secrets.text(result.log) };
}

/** The digest is pinned to the bundle as it was before any agent ran. */
function grade({ options, digest }: Job, patch: string): Promise<Report> {
  return verify({ ...options, bundleDigest: digest, patch, reportDir: path.dirname(patch) });
}

/** Why `verify` would not take this patch, if it would not. */
function refusalOf({ sources }: Job, patch: Buffer): string | undefined {
  try {
    applyPatch(sources, patch);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

const attemptLimit = ({ options }: Job): number => options.maxAttempts ?? 3;

async function makeAttempt(job: Job, copy: Copy, earlier: Attempt[]): Promise<Attempt> {
  const number = earlier.length + 1;
  const file = path.join(job.dir, attemptFolder(number), 'change.patch');
  await outputFolder(path.dirname(file));
  const prompt = agentPrompt(job.manifest, job.options.target, earlier);
  const { exitCode, timedOut, log } = await ask(job, copy, number, 'agent', prompt);
  const patch = copy.patch();
  await replaceFile(file, patch);
  if ((exitCode === 126 || exitCode === 127) && patch.length === 0) {
    throw new InputError(`--agent did not start. It runs in a copy, so give a script's whole path. ${log.slice(-300)}`);
  }
  const made = { number, patch, rootPatch: copy.rootPatch(job.prefix), agent: { exitCode, timedOut } };

  // The agent can mend a refused patch. After the last attempt nobody can, and `verify` ends the loop with its error.
  const reason = refusalOf(job, patch);
  if (reason && number < attemptLimit(job))
    return { ...made, refused: true, report: { verdict: 'UNCERTAIN', findings: [], summary: { reason } } };

  // To grade the same patch again would give a flaky patch, or a fickle reviewer, another chance.
  const same = earlier.find((attempt) => !attempt.refused && attempt.patch.equals(patch));
  if (same) return { ...made, report: same.report, review: same.review, repeats: same.number };

  const report = await grade(job, file);
  job.options.progress?.(`Attempt ${number}: ${report.verdict}`);
  if (report.verdict !== 'PASS' || !job.options.reviewer) return { ...made, report };
  const answer = await ask(job, copy, number, 'reviewer', reviewerPrompt(job.manifest, patch), {
    VERIFY_FIX_PATCH_FILE: copy.beside('change.patch', patch),
    VERIFY_FIX_REPORT_FILE: copy.beside('report.json', renderJson(report)),
  });
  return { ...made, report, review: readReview(answer) };
}

const isFinal = (attempt?: Attempt): boolean =>
  attempt?.report.verdict === 'PASS' && attempt.review?.decision !== 'revise';

async function finish(job: Job, attempts: Attempt[], stopped?: string): Promise<RepairResult> {
  const result = conclude(attempts, job.options.mode ?? 'enforce', job.dir, stopped);
  if (result.patch) await replaceFile(result.patch, attempts.at(-1)?.rootPatch ?? '');
  if (result.handover) await replaceFile(result.handover, renderHandover(result));
  await replaceFile(path.join(job.dir, 'repair.json'), renderJson(result));
  return result;
}

/** Propose, verify, feed back: until a patch passes, or the attempts are used up. */
export async function repair(options: RepairOptions): Promise<RepairResult> {
  const job = await prepare(options);
  options.progress?.(`Attempts are kept in ${job.dir}`);
  const attempts: Attempt[] = [];
  try {
    while (attempts.length < attemptLimit(job) && !isFinal(attempts.at(-1))) {
      const copy = makeCopy(job.sources, job.project);
      attempts.push(await makeAttempt(job, copy, attempts).finally(copy.remove));
    }
  } catch (error) {
    await finish(job, attempts, `Attempt ${attempts.length + 1} could not be graded: ${messageOf(error)}`);
    throw error;
  }
  return finish(job, attempts);
}
