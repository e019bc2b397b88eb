import { type Client, Refusal } from '../../runners/cloud/client.js';
import { InputError } from '../../support/errors.js';

type Headers = Record<string, string | string[]> | null;

export interface HttpResult {
  request?: {
    method?: string;
    url?: string;
    data?: unknown;
    headers?: Headers;
    params?: Record<string, unknown> | null;
  };
  response?: { status?: number; body?: unknown; bodyEncoding?: string; headers?: Headers } | null;
  requestError?: string | null;
  assertions?: { source?: string; property?: string; error?: string | null }[] | null;
  jobLog?: unknown;
}

export interface PlaywrightResult {
  errors?: unknown[] | null;
  jobLog?: unknown;
  jobAssets?: unknown[] | null;
  playwrightTestTraces?: string[] | null;
  playwrightTestJsonReportFile?: string | null;
}

export interface CheckResult {
  id: string;
  hasFailures?: boolean;
  hasErrors?: boolean;
  isDegraded?: boolean | null;
  isCancelled?: boolean;
  overMaxResponseTime?: boolean | null;
  runLocation?: string;
  startedAt: string;
  stoppedAt?: string;
  responseTime?: number;
  sequenceId?: string | null;
  errorGroupIds?: string[] | null;
  apiCheckResult?: HttpResult | null;
  browserCheckResult?: PlaywrightResult | null;
  multiStepCheckResult?: PlaywrightResult | null;
  playwrightCheckResult?: PlaywrightResult | null;
}

const PAGE_LIMIT = 50;
const NEIGHBOURHOOD_SECONDS = 1800;

const start = (result: CheckResult): number => Date.parse(result.startedAt);
const stop = (result: CheckResult): number =>
  result.stoppedAt ? Date.parse(result.stoppedAt) : start(result) + (result.responseTime ?? 0);

/** A cancelled run, or an error of Checkly's own, says nothing about the app. */
const counts = (result: CheckResult): boolean => !result.hasErrors && !result.isCancelled;
const failed = (result: CheckResult): boolean => counts(result) && result.hasFailures === true;
const passed = (result: CheckResult): boolean => counts(result) && result.hasFailures === false;

type Filter = { hasFailures?: boolean; resultType?: string; from?: number; to?: number };

/** Each page of results, newest first. */
async function* pages(client: Client, checkId: string, filter: Filter): AsyncIterable<CheckResult[]> {
  let nextId: string | undefined;
  for (let page = 0; page < PAGE_LIMIT; page++) {
    type Page = { entries?: CheckResult[]; nextId?: string | null };
    const answer = await client.get<Page>(`/v2/check-results/${checkId}`, { ...filter, limit: 100, nextId });
    yield (answer.entries ?? []).toSorted((a, b) => start(b) - start(a));
    if (!answer.nextId || answer.nextId === nextId) return;
    nextId = answer.nextId;
  }
}

async function newest(client: Client, checkId: string, filter: Filter, fits: (result: CheckResult) => boolean) {
  for await (const page of pages(client, checkId, filter)) {
    const found = page.find(fits);
    if (found) return found.id;
  }
  return undefined;
}

function detail(client: Client, checkId: string, id: string): Promise<CheckResult> {
  return client.get<CheckResult>(`/v1/check-results/${checkId}/${encodeURIComponent(id)}`).catch((error: unknown) => {
    if (!(error instanceof Refusal) || ![400, 404].includes(error.status)) throw error;
    throw new InputError(
      `The check ${checkId} has no result ${id} (${error.status}). Checkly keeps results for 30 days.`,
    );
  });
}

/** The results that were named, or else the newest failure and the last pass before it. */
export async function chooseResults(client: Client, checkId: string, named: { result?: string; passResult?: string }) {
  const failingId = named.result ?? (await newest(client, checkId, { hasFailures: true }, failed));
  if (!failingId) throw new InputError(`The check ${checkId} has no failed result, so there is no incident to seal.`);
  const failing = await detail(client, checkId, failingId);
  if (!failed(failing)) {
    const why = counts(failing) ? 'passed' : 'was cancelled, or ended in an error of Checkly';
    throw new InputError(`The result ${failingId} ${why}. Give --result one in which the check failed.`);
  }
  const before = { hasFailures: false, to: Math.ceil(start(failing) / 1000) };
  const isHealthy = (result: CheckResult) => passed(result) && !result.isDegraded && start(result) < start(failing);
  const passingId = named.passResult ?? (await newest(client, checkId, before, isHealthy));
  const passing = passingId ? await detail(client, checkId, passingId) : undefined;
  if (passing && !passed(passing)) {
    throw new InputError(`The result ${passingId} did not pass. Give --pass-result one in which the check passed.`);
  }
  return { failing, passing };
}

/**
 * Parallel locations always run at the same time, so that alone shows nothing. An overlap has a winner: the failing
 * run shared its time with one that passed, and no run near it failed while it ran alone.
 */
export function showsOverlap(failing: CheckResult, neighbours: CheckResult[]): boolean {
  const beside = (run: CheckResult) =>
    neighbours.filter((other) => other.id !== run.id && start(other) < stop(run) && start(run) < stop(other));
  // A retry runs alone after the collision, so one that fails again counts against an overlap too.
  return beside(failing).some(passed) && neighbours.filter(failed).every((run) => beside(run).length > 0);
}

export async function detectOverlap(client: Client, checkId: string, failing: CheckResult): Promise<boolean> {
  const at = Math.floor(start(failing) / 1000);
  const filter = { resultType: 'ALL', from: at - NEIGHBOURHOOD_SECONDS, to: at + NEIGHBOURHOOD_SECONDS };
  const neighbours: CheckResult[] = [];
  for await (const page of pages(client, checkId, filter)) neighbours.push(...page);
  return showsOverlap(failing, neighbours);
}

interface ErrorGroup {
  rootCauseAnalyses?: { created_at?: string; analysis?: Record<string, unknown> | null }[] | null;
}

const ANALYSIS_PARTS = {
  classification: 'Classification',
  rootCause: 'Root cause',
  userImpact: 'User impact',
  codeFix: 'Suggested fix',
};

/** Rocky's newest existing analysis. None is started, because that would change the account. */
export async function readAnalysis(client: Client, failing: CheckResult): Promise<string | undefined> {
  for (const id of (failing.errorGroupIds ?? []).slice(0, 5)) {
    const { rootCauseAnalyses } = await client.get<ErrorGroup>(`/v1/error-groups/${encodeURIComponent(id)}`);
    const ready = (rootCauseAnalyses ?? []).filter((each) => each.analysis);
    const analysis = ready.sort((a, b) => String(a.created_at).localeCompare(String(b.created_at))).at(-1)?.analysis;
    const lines = Object.entries(ANALYSIS_PARTS).flatMap(([key, label]) =>
      analysis?.[key] ? [`${label}: ${analysis[key]}`] : [],
    );
    if (lines.length > 0) return lines.join('\n');
  }
  return undefined;
}
