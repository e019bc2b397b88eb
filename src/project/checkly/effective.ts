import type { CheckKind } from '../../model/check.js';
import type { Env } from '../../model/common.js';
import { isObject, type JsonObject } from '../../model/json.js';
import type { CheckResource, RetryStrategy, Settings } from './resources.js';

// The CLI applies checkly.config. These functions add what the server applies: the group, and its own defaults.

const KINDS: Record<string, CheckKind> = {
  API: 'api',
  URL: 'url',
  MULTI_STEP: 'multistep',
  BROWSER: 'browser',
  PLAYWRIGHT: 'suite',
};

export const kindOf = (check: Pick<CheckResource, 'checkType'>): CheckKind => KINDS[check.checkType] ?? 'other';

export const tagsOf = (check: CheckResource): string[] => [...(check.tags ?? []), ...(check.group?.tags ?? [])];

/** A group that names any location replaces both of the check's lists. */
export function whereItRuns(check: CheckResource) {
  const { group } = check;
  const owner: Settings = group?.locations?.length || group?.privateLocations?.length ? group : check;
  return { owner, locations: [...new Set(owner.locations)], privateLocations: [...new Set(owner.privateLocations)] };
}

export function scheduling(check: CheckResource): { owner: Settings; parallel: boolean } {
  const owner = typeof check.group?.runParallel === 'boolean' ? check.group : check;
  return { owner, parallel: owner.runParallel ?? false };
}

export function intervalSeconds({ frequency = 10, frequencyOffset = 10 }: CheckResource): number {
  return frequency === 0 ? frequencyOffset : frequency * 60;
}

export interface Retries {
  count: number;
  delaySeconds: number;
  otherRegion: boolean;
  anyFailure: boolean;
}

const DOUBLE_CHECK: RetryStrategy = { type: 'FIXED', maxRetries: 1, baseBackoffSeconds: 0, sameRegion: false };

function retriesOf({ retryStrategy, doubleCheck }: Settings): Retries {
  const fallback = (doubleCheck ?? retryStrategy !== null) ? DOUBLE_CHECK : undefined;
  const strategy = typeof retryStrategy === 'object' && retryStrategy ? retryStrategy : fallback;
  const count =
    !strategy || strategy.type === 'NO_RETRIES' ? 0 : strategy.type === 'SINGLE_RETRY' ? 1 : (strategy.maxRetries ?? 2);
  if (!strategy || count === 0) return { count: 0, delaySeconds: 0, otherRegion: false, anyFailure: false };
  const base = strategy.baseBackoffSeconds ?? 60;
  let total = 0;
  for (let attempt = 1; attempt <= Math.min(count, 100); attempt++) {
    total += strategy.type === 'LINEAR' ? base * attempt : strategy.type === 'EXPONENTIAL' ? base ** attempt : base;
  }
  return {
    count,
    delaySeconds: Math.min(total, strategy.maxDurationSeconds ?? 600),
    otherRegion: strategy.sameRegion === false,
    anyFailure: !strategy.onlyOn?.length,
  };
}

function setsRetries({ retryStrategy, doubleCheck }: Settings): boolean {
  return retryStrategy !== 'FALLBACK' && (retryStrategy !== undefined || doubleCheck !== undefined);
}

export function retries(check: CheckResource): Retries & { owner: Settings } {
  const owner = check.group && setsRetries(check.group) && check.checkType !== 'PLAYWRIGHT' ? check.group : check;
  return { ...retriesOf(owner), owner };
}

/**
 * The server gives the older `CheckGroup` defaults of its own, serial runs and one retry, which may replace the
 * check's values. This names the settings that would then be quieter, so that a move into such a group is seen.
 */
export function exposedToGroupDefaults(check: CheckResource): string[] {
  const { group } = check;
  if (!group || group.v === 2 || group.externalId !== undefined) return [];
  return [
    ...(!setsRetries(group) && retriesOf(check).count === 0 ? ['retryStrategy'] : []),
    ...(group.runParallel === undefined && check.runParallel ? ['runParallel'] : []),
  ];
}

/** Whose channels and escalation policy count. A `CheckGroupV2` takes over only by setting a policy. */
export function alertOwner(check: CheckResource): Settings {
  const { group } = check;
  return group && typeof group.useGlobalAlertSettings === 'boolean' ? group : check;
}

/** In milliseconds. Null where the default of this kind is not known here. */
export function responseLimits(check: Pick<CheckResource, 'checkType' | 'degradedResponseTime' | 'maxResponseTime'>): {
  degraded: number | null;
  max: number | null;
} {
  const [degraded = null, max = null] = { API: [5000, 20_000], URL: [3000, 5000] }[check.checkType] ?? [];
  return { degraded: check.degradedResponseTime ?? degraded, max: check.maxResponseTime ?? max };
}

export function declaredVariables(check: CheckResource): Env {
  const declared = [...(check.group?.environmentVariables ?? []), ...(check.environmentVariables ?? [])];
  return Object.fromEntries(declared.flatMap(({ key, value }) => (value == null ? [] : [[key, String(value)]])));
}

const UNSUPPORTED_USE = [
  'launchOptions',
  'storageState',
  'browserName',
  'channel',
  'headless',
  'screenshot',
  'trace',
  'video',
];

export const objectIn = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** The part of `playwrightConfig` that Checkly honours, over its defaults. */
export function playwrightSettings({ playwrightConfig }: CheckResource) {
  const use = Object.entries(objectIn(playwrightConfig?.use)).filter(([name]) => !UNSUPPORTED_USE.includes(name));
  return {
    timeout: playwrightConfig?.timeout ?? 30_000,
    expect: { timeout: 5000, ...objectIn(playwrightConfig?.expect) } as JsonObject,
    use: { actionTimeout: 0, navigationTimeout: 30_000, ...Object.fromEntries(use) } as JsonObject,
  };
}
