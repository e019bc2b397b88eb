import type { Direction, Requirement } from '../../model/check.js';
import type { Env, Json, Location } from '../../model/common.js';
import { channelEntries, describeWindow, digest, escalation, windowsOver } from './alerts.js';
import {
  alertOwner,
  exposedToGroupDefaults,
  intervalSeconds,
  kindOf,
  playwrightSettings,
  responseLimits,
  retries,
  scheduling,
  whereItRuns,
} from './effective.js';
import type { ChecklyAssertion, CheckResource, ProjectResources, Settings } from './resources.js';

type Row = [key: string, label: string, value: Json, direction: Direction, location: Location | undefined];
/** Where `owner` gets the first of these properties that it or checkly.config sets. */
type Locate = (owner: Settings, ...properties: string[]) => Location | undefined;

const sorted = (items: readonly string[]): string[] => [...new Set(items)].sort();

function scheduleRows(check: CheckResource, at: Locate): Row[] {
  const { group } = check;
  const where = whereItRuns(check);
  const { owner, parallel } = scheduling(check);
  const retry = retries(check);
  const retryAt = at(retry.owner, 'retryStrategy', 'doubleCheck');
  const activated = (check.activated ?? true) && (group?.activated ?? true);
  const frequencyOwner = group?.places?.properties.frequency && !check.places?.properties.frequency ? group : check;
  return [
    [
      'activated',
      'whether the check is activated',
      Boolean(activated),
      'keep-true',
      at(group?.activated === false ? group : check, 'activated'),
    ],
    [
      'muted',
      'whether the check is muted',
      Boolean(check.muted || group?.muted),
      'keep-false',
      at(group?.muted ? group : check, 'muted'),
    ],
    [
      'testOnly',
      'whether the check is left out of deploys (testOnly)',
      Boolean(check.testOnly),
      'keep-false',
      at(check, 'testOnly'),
    ],
    [
      'shouldFail',
      'whether error statuses pass (shouldFail)',
      Boolean(check.shouldFail),
      'keep-false',
      at(check, 'shouldFail'),
    ],
    [
      'frequency',
      'the interval between runs (seconds)',
      intervalSeconds(check),
      'at-most',
      at(frequencyOwner, 'frequency'),
    ],
    ['locations', 'the list of locations', sorted(where.locations), 'superset', at(where.owner, 'locations')],
    [
      'privateLocations',
      'the list of private locations',
      sorted(where.privateLocations),
      'superset',
      at(where.owner, 'privateLocations'),
    ],
    [
      'runParallel',
      'whether all locations run at once (runParallel)',
      Boolean(parallel),
      'keep-true',
      at(owner, 'runParallel'),
    ],
    ['retries', 'the number of retries', retry.count, 'at-most', retryAt],
    ['retries.delay', 'the total wait between retries (seconds)', retry.delaySeconds, 'at-most', retryAt],
    ['retries.otherRegion', 'whether a retry moves to another location', retry.otherRegion, 'keep-false', retryAt],
    [
      'retries.anyFailure',
      'whether failures other than network errors are retried',
      retry.anyFailure,
      'keep-false',
      retryAt,
    ],
    [
      'groupDefaults',
      'the list of settings that a CheckGroup resets by leaving them out',
      exposedToGroupDefaults(check),
      'subset',
      group?.places?.at,
    ],
    [
      'externalGroup',
      'the ID of its group outside the project',
      group?.externalId ?? null,
      'equal',
      at(check, 'group', 'groupId'),
    ],
  ];
}

function alertRows(check: CheckResource, project: ProjectResources, at: Locate): Row[] {
  const owner = alertOwner(check);
  const { locations, privateLocations } = whereItRuns(check);
  const policy = escalation(owner, intervalSeconds(check), locations.length + privateLocations.length);
  const policyAt = at(owner, 'alertEscalationPolicy');
  const windows = windowsOver(check, project.windows);
  return [
    [
      'alertChannels',
      'the list of alerts',
      sorted(owner.channels.flatMap(channelEntries)),
      'superset',
      at(owner, 'alertChannels'),
    ],
    [
      'escalation.delay',
      'how long the check fails before it alerts (seconds)',
      policy.delaySeconds,
      'at-most',
      policyAt,
    ],
    [
      'escalation.parallel',
      'the share of locations that must fail for an alert (percent)',
      policy.failingPercent,
      'at-most',
      policyAt,
    ],
    [
      'escalation.account',
      "whether escalation is left to the account's settings",
      policy.fromAccount,
      'keep-false',
      policyAt,
    ],
    ['escalation.reminders', 'the number of reminders', policy.reminders, 'at-least', policyAt],
    [
      'escalation.reminderInterval',
      'the interval between reminders (minutes)',
      policy.reminderMinutes,
      'at-most',
      policyAt,
    ],
    [
      'triggerIncident',
      'whether a failure opens a status page incident',
      Boolean(check.triggerIncident),
      'keep-true',
      at(check, 'triggerIncident'),
    ],
    [
      'maintenanceWindows',
      'the list of maintenance windows that cover the check',
      sorted(windows.map(describeWindow)),
      'subset',
      windows.at(-1)?.at ?? at(check, 'tags'),
    ],
  ];
}

function limitRows(check: CheckResource, at: Locate): Row[] {
  const { degraded, max } = responseLimits(check);
  return [
    [
      'maxResponseTime',
      'the response time at which the check fails (ms)',
      max,
      'at-most',
      at(check, 'maxResponseTime'),
    ],
    [
      'degradedResponseTime',
      'the response time at which the check is degraded (ms)',
      degraded,
      'at-most',
      at(check, 'degradedResponseTime'),
    ],
  ];
}

function requestRows(check: CheckResource, at: Locate): Row[] {
  const { skipSSL = false, followRedirects = true, ipFamily = 'IPv4' } = check.request ?? {};
  return [
    ['skipSSL', 'whether any certificate is accepted (skipSSL)', skipSSL, 'keep-false', at(check, 'skipSSL')],
    ['followRedirects', 'whether redirects are followed', followRedirects, 'equal', at(check, 'followRedirects')],
    ['ipFamily', 'the IP family', ipFamily, 'equal', at(check, 'ipFamily')],
  ];
}

function playwrightRows(check: CheckResource, at: Locate): Row[] {
  const { timeout, expect, use } = playwrightSettings(check);
  const place = (name: string) => at(check, name, 'playwrightConfig');
  // To Playwright, 0 means no limit.
  const limit = (value: Json | undefined) => Number(value) || null;
  return [
    ['playwright.timeout', 'the time limit of a test (ms)', limit(timeout), 'at-most', place('timeout')],
    [
      'playwright.expectTimeout',
      'the time limit of an assertion (ms)',
      limit(expect.timeout),
      'at-most',
      place('expect'),
    ],
    [
      'playwright.actionTimeout',
      'the time limit of an action (ms)',
      limit(use.actionTimeout),
      'at-most',
      place('actionTimeout'),
    ],
    [
      'playwright.navigationTimeout',
      'the time limit of a navigation (ms)',
      limit(use.navigationTimeout),
      'at-most',
      place('navigationTimeout'),
    ],
    [
      'playwright.ignoreHTTPSErrors',
      'whether any certificate is accepted (ignoreHTTPSErrors)',
      Boolean(use.ignoreHTTPSErrors),
      'keep-false',
      place('ignoreHTTPSErrors'),
    ],
    [
      'playwright.bypassCSP',
      'whether the content security policy is bypassed',
      Boolean(use.bypassCSP),
      'keep-false',
      place('bypassCSP'),
    ],
    [
      'sslCheckDomain',
      'the list of domains whose certificate is watched',
      check.sslCheckDomain ? [check.sslCheckDomain] : [],
      'superset',
      at(check, 'sslCheckDomain'),
    ],
  ];
}

/** An empty filter selects everything, so whether there is one is a requirement of its own. */
function suiteRows(check: CheckResource, at: Locate): Row[] {
  const { tags = [], projects = [], testCommand } = check.suite ?? {};
  const command = (testCommand ?? '').trim().replace(/\s+/g, ' ');
  const isDefault = /^((npx|yarn|pnpm( exec)?|bunx) playwright test)?$/.test(command);
  return [
    ['pwTags.filter', 'whether tests are filtered by tag (pwTags)', tags.length > 0, 'keep-false', at(check, 'pwTags')],
    [
      'pwTags',
      'the list of selected tags (pwTags)',
      tags.length > 0 ? sorted(tags) : null,
      'superset',
      at(check, 'pwTags'),
    ],
    [
      'pwProjects.filter',
      'whether tests are filtered by project (pwProjects)',
      projects.length > 0,
      'keep-false',
      at(check, 'pwProjects'),
    ],
    [
      'pwProjects',
      'the list of selected projects (pwProjects)',
      projects.length > 0 ? sorted(projects) : null,
      'superset',
      at(check, 'pwProjects'),
    ],
    ['testCommand', 'the test command', isDefault ? 'playwright test' : command, 'equal', at(check, 'testCommand')],
  ];
}

const SECONDS: Record<string, number> = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };

/** JSON with sorted keys, in which the target reads the same wherever it is deployed. */
function canonical(value: unknown, env: Env): string {
  const text = JSON.stringify(value, (_, item) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
  if (!env.ENVIRONMENT_URL || !URL.canParse(env.ENVIRONMENT_URL)) return text;
  const { origin, host, hostname } = new URL(env.ENVIRONMENT_URL);
  return text.replaceAll(origin, '<target>').replaceAll(host, '<target>').replaceAll(`"${hostname}"`, '"<target>"');
}

/** No run can judge a kind that is not run here, so what it asks and asserts must stand as well. */
function unrunnableRows(check: CheckResource, env: Env, at: Locate): Row[] {
  const { assertions = [], ...request } = check.request ?? {};
  const { prompt, degradedPacketLossThreshold, maxPacketLossThreshold } = check as unknown as Record<string, Json>;
  const isBudget = ({ source, comparison }: ChecklyAssertion) =>
    source === 'RESPONSE_TIME' && comparison === 'LESS_THAN';
  const budgets = assertions.filter(isBudget).map(({ target }) => Number(target));
  const others = assertions
    .filter((assertion) => !isBudget(assertion))
    .map(({ source, property, regex, comparison, target }) =>
      [source, property, regex, comparison, target].filter(Boolean).join(' '),
    );
  const { period = 0, periodUnit = '', grace = 0, graceUnit = '' } = check.heartbeat ?? {};
  const silence = period * (SECONDS[periodUnit] ?? 0) + grace * (SECONDS[graceUnit] ?? 0);
  return [
    [
      'request',
      'the hash of the request',
      `${check.checkType} ${digest(canonical({ ...request, prompt }, env))}`,
      'equal',
      at(check, 'request', 'prompt'),
    ],
    ['assertions', 'the list of assertions', sorted(others), 'superset', at(check, 'assertions')],
    [
      'assertions.responseTime',
      'the asserted response time (ms)',
      budgets.length > 0 ? Math.min(...budgets) : null,
      'at-most',
      at(check, 'assertions'),
    ],
    [
      'heartbeat',
      'the longest silence of a heartbeat (seconds)',
      silence || null,
      'at-most',
      at(check, 'grace', 'period'),
    ],
    [
      'maxPacketLoss',
      'the packet loss at which the check fails (percent)',
      maxPacketLossThreshold ?? 20,
      'at-most',
      at(check, 'maxPacketLossThreshold'),
    ],
    [
      'degradedPacketLoss',
      'the packet loss at which the check is degraded (percent)',
      degradedPacketLossThreshold ?? 10,
      'at-most',
      at(check, 'degradedPacketLossThreshold'),
    ],
  ];
}

function kindRows(check: CheckResource, env: Env, at: Locate): Row[] {
  switch (kindOf(check)) {
    case 'api':
    case 'url':
      return [...limitRows(check, at), ...requestRows(check, at)];
    case 'multistep':
    case 'browser':
      return playwrightRows(check, at);
    case 'suite':
      return suiteRows(check, at);
    default:
      return [...limitRows(check, at), ...unrunnableRows(check, env, at)];
  }
}

/** A check's effective settings. Checks of one kind have the same keys, whether read from source or from the service. */
export function requirementsOf(check: CheckResource, project: ProjectResources, env: Env): Requirement[] {
  const at: Locate = (owner, ...properties) => {
    const searched = owner === check ? [owner.places, project.config] : [owner.places];
    const found = searched.flatMap((places) => properties.map((name) => places?.properties[name]));
    return found.find(Boolean) ?? owner.places?.at;
  };
  const rows = [...scheduleRows(check, at), ...alertRows(check, project, at), ...kindRows(check, env, at)];
  return rows.map(([key, label, value, direction, location]) => ({
    key,
    label,
    value,
    direction,
    ...(location && { location }),
  }));
}
