import type { Env, Json } from '../../model/common.js';
import { digest } from './alerts.js';
import { kindOf, playwrightSettings, responseLimits } from './effective.js';
import type { ChecklyAssertion, CheckResource } from './resources.js';
import { canonical, type Locate, type Row, sorted } from './rows.js';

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

export function kindRows(check: CheckResource, env: Env, at: Locate): Row[] {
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
