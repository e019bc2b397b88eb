import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Check } from '../../model/check.js';
import type { Env, Progress } from '../../model/common.js';
import type { CloudRun } from '../../model/run.js';
import type { ApiDefinition } from '../../project/checkly/api-definition.js';
import { CHECKLY_MISSING, CONFIG_FILES, findChecklyPackage } from '../../project/checkly/config.js';
import type { Site } from '../../project/workspace/site.js';
import { InputError, messageOf } from '../../support/errors.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { preview } from '../api/template.js';
import { type Account, isLoopback, readAccount } from './account.js';
import type { Client } from './client.js';
import { startRelay } from './relay.js';
import { connectResults, type Reading, type Results } from './results.js';
import { type Expected, vetSession } from './session.js';

const LAUNCHER = fileURLToPath(new URL('./launcher.js', import.meta.url));
const PURPOSE = "A run in Checkly's cloud";
const LOCK_FILES = ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'];
/** Where the command runs a check that names no location. */
const DEFAULT_REGION = 'eu-central-1';

export interface CloudOptions {
  site: Site;
  check: Check;
  /** The folder that lends its installed packages and, to a suite, its lock file. */
  lender: string;
  repetitions: number;
  progress?: Progress;
}

interface Cloud extends CloudOptions {
  account: Account;
  client: Client;
  results: Results;
  script: string | undefined;
}

export function assertCloudCredentials(): void {
  readAccount(PURPOSE);
}

const isPrivate = (check: Check, region: string): boolean =>
  check.requirements.some(
    ({ key, value }) => key === 'privateLocations' && Array.isArray(value) && value.includes(region),
  );

/** The cloud has no proxy to map a recorded origin to the target, so a green run elsewhere would prove nothing. */
function obstacle({ site, check }: CloudOptions, account: Account): string | undefined {
  if (!CONFIG_FILES.some((name) => fs.existsSync(path.join(site.dir, name)))) {
    return 'checkly test needs a project with a checkly.config. Seal the incident with --project.';
  }
  const { ENVIRONMENT_URL: target = '' } = site.env;
  if (!URL.canParse(target)) return undefined;
  if (!account.local && isLoopback(new URL(target)) && !check.locations.some((region) => isPrivate(check, region))) {
    return `Checkly's cloud cannot reach ${target}. Give a public --target, or use the local executor.`;
  }
  if (check.plan?.type !== 'api') return undefined;
  const { url, baseUrl } = check.plan.definition as ApiDefinition;
  const variables = { ...check.env, ...site.env };
  const asked = preview(url, { GROUP_BASE_URL: preview(baseUrl, variables), ...variables });
  if (!URL.canParse(asked) || new URL(asked).origin === new URL(target).origin) return undefined;
  return `In the cloud the check would ask ${new URL(asked).origin}, not the target. Build its URL from {{ENVIRONMENT_URL}}.`;
}

function envFileText(env: Env): string {
  const lines = Object.entries(env).map(([name, value]) => {
    const quote = ["'", '`', '"'].find((mark) => !value.includes(mark) && !(mark === '"' && /\\[nr]/.test(value)));
    if (!quote) throw new InputError(`The value of ${name} holds every kind of quote, so checkly test cannot read it.`);
    return `${name}=${quote}${value}${quote}\n`;
  });
  return lines.join('');
}

function commandFor(check: Check, region: string, envFile: string): string[] {
  const name = `^${escapeRegExp(check.name)}$`;
  const where = isPrivate(check, region) ? '--private-location' : '--location';
  return ['test', '--grep', name, where, region, '--env-file', envFile, '--retries', '0', '--reporter', 'ci'];
}

/** The service takes a session first and schedules it afterwards, which can still fail. */
async function schedulingFailure(client: Client, id: string, signal: AbortSignal): Promise<string | undefined> {
  type Operation = { status?: string; error?: { message?: string } };
  const route = `/v1/test-sessions/scheduling/${encodeURIComponent(id)}/completion`;
  const operation = await client.get<Operation>(route, { maxWaitSeconds: 30 }, signal).catch((): Operation => ({}));
  return operation.status === 'FAILED' ? `Checkly could not schedule the run: ${operation.error?.message}` : undefined;
}

/** One `checkly test`. Nothing that the command prints or writes decides the outcome. */
async function runOnce({ site, check, account, client, results, script }: Cloud, region: string): Promise<Reading> {
  const folder = fs.mkdtempSync(path.join(site.scratch, 'c'));
  const [socket, envFile] = [path.join(folder, 'r'), path.join(folder, 'env')];
  fs.writeFileSync(envFile, envFileText(site.env));
  const expected: Expected = { check, region, script, suiteId: randomUUID() };
  const over = new AbortController();
  let end: (reading: Reading) => void = () => {};
  const ended = new Promise<Reading>((resolve) => {
    end = resolve;
  });
  const fail = (error: unknown) => end({ outcome: 'error', detail: messageOf(error) });
  let asked = false;

  const closeRelay = await startRelay({
    socket,
    client,
    accountId: account.id,
    onError: fail,
    async onSession(route, payload, caller) {
      if (asked) throw new Error('The project asked for a second test session.');
      asked = true;
      const session = JSON.stringify(vetSession(payload, expected));
      await results.watch(expected.suiteId, check, end);
      type Reply = { sequenceIds?: Record<string, string>; schedulingId?: string };
      const { sequenceIds, schedulingId } = await caller.post<Reply>(route, session, {
        'content-type': 'application/json',
      });
      if (!sequenceIds?.[check.id]) throw new Error(`Checkly did not schedule ${check.id}.`);
      if (schedulingId)
        void schedulingFailure(caller, schedulingId, over.signal).then((reason) => reason && fail(reason));
      return { sequenceIds };
    },
  });

  const { child, stop } = site.fork(LAUNCHER, [socket, account.id, ...commandFor(check, region, envFile)]);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  child.once('error', fail);
  child.once('close', () => {
    if (!asked) fail(`checkly test ended without running the check: ${output.replace(/\s+/g, ' ').trim().slice(-600)}`);
  });
  const limitSeconds = check.kind === 'suite' ? 1200 : 600;
  const timer = setTimeout(() => fail(`No result came within ${limitSeconds} s.`), limitSeconds * 1000);
  try {
    return await ended;
  } finally {
    clearTimeout(timer);
    over.abort();
    stop();
    closeRelay();
  }
}

/** Checkly refuses a suite that has no lock file. */
function lendLockFile({ site, lender }: CloudOptions): void {
  if (LOCK_FILES.some((name) => fs.lstatSync(path.join(site.dir, name), { throwIfNoEntry: false }))) return;
  const name = LOCK_FILES.find((file) => fs.existsSync(path.join(lender, file)));
  if (name) fs.copyFileSync(path.join(lender, name), path.join(site.dir, name), fs.constants.COPYFILE_EXCL);
}

/**
 * Runs a check in Checkly's cloud through the project's own `checkly test`, going round its locations.
 * Nothing is deployed. It stops at the first run that ends in an error, as no number of further runs could make up for it.
 */
export async function runInCloud(options: CloudOptions): Promise<CloudRun[]> {
  const { site, check, repetitions, progress } = options;
  const account = readAccount(PURPOSE);
  const regionOf = (index: number) => check.locations[index % check.locations.length] ?? DEFAULT_REGION;
  const notRun = (detail: string): CloudRun[] => [{ outcome: 'error', region: regionOf(0), detail, wallMs: 0 }];
  const reason = obstacle(options, account);
  if (reason) return notRun(reason);
  if (!findChecklyPackage(site.dir)) throw new InputError(CHECKLY_MISSING);
  if (check.kind === 'suite') lendLockFile(options);

  const spec = check.plan?.type === 'playwright' && check.plan.config === null ? check.plan.files[0] : undefined;
  const script = spec && fs.readFileSync(path.join(site.dir, spec), 'utf8');
  const client = (await import('./client.js')).createClient(account, progress);
  const results = await connectResults(account).catch(messageOf);
  if (typeof results === 'string') {
    return notRun(
      `Checkly's result stream could not be opened: ${results}. Check CHECKLY_API_KEY and CHECKLY_ACCOUNT_ID.`,
    );
  }
  const runs: CloudRun[] = [];
  try {
    while (runs.length < repetitions && runs.at(-1)?.outcome !== 'error') {
      const region = regionOf(runs.length);
      const started = performance.now();
      const reading = await runOnce({ ...options, account, client, results, script }, region);
      runs.push({ ...reading, region, wallMs: Math.round(performance.now() - started) });
      progress?.("Running the check in Checkly's cloud", { done: runs.length, total: repetitions });
    }
  } finally {
    results.close();
  }
  return runs;
}
