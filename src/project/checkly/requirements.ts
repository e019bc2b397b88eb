import type { Requirement } from '../../model/check.js';
import type { Env } from '../../model/common.js';
import { channelEntries, describeWindow, escalation, windowsOver } from './alerts.js';
import { SERVICE_COPY } from './config.js';
import { alertOwner, exposedToGroupDefaults, intervalSeconds, retries, scheduling, whereItRuns } from './effective.js';
import { kindRows } from './kind-requirements.js';
import type { CheckResource, ProjectResources } from './resources.js';
import { type Locate, type Row, sorted } from './rows.js';
import { incidentsOf } from './status-pages.js';
import { unratedSettings } from './unrated.js';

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
  const incidents = incidentsOf(check, project);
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
      'statusPages',
      'the list of what a failure does on status pages',
      sorted(incidents.flatMap(({ effects }) => effects)),
      'superset',
      at(check, 'triggerIncident', 'tags'),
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

/** A check's effective settings. Checks of one kind have the same keys, whether read from source or from the service. */
export function requirementsOf(check: CheckResource, project: ProjectResources, env: Env): Requirement[] {
  const at: Locate = (owner, ...properties) => {
    const searched = owner === check ? [owner.places, project.config] : [owner.places];
    const found = searched.flatMap((places) => properties.map((name) => places?.properties[name]));
    return found.find(Boolean) ?? owner.places?.at;
  };
  // A patch could otherwise swap a project for a copy that only claims the same settings.
  const origin: Row = [
    'origin',
    'what defines the check',
    project.config ? 'checkly.config' : SERVICE_COPY,
    'equal',
    check.places?.at,
  ];
  const rows = [origin, ...scheduleRows(check, at), ...alertRows(check, project, at), ...kindRows(check, env, at)];
  const rated = rows.map(([key, label, value, direction, location]) => ({
    key,
    label,
    value,
    direction,
    ...(location && { location }),
  }));
  return [...rated, ...unratedSettings(check, project, env)];
}
