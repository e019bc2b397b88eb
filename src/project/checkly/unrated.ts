import type { Requirement } from '../../model/check.js';
import type { Env, Json } from '../../model/common.js';
import type { JsonObject } from '../../model/json.js';
import { groupBy } from '../../support/collections.js';
import { destinationNames, digest } from './alerts.js';
import { alertOwner, declaredVariables, kindOf, objectIn, retries, whereItRuns } from './effective.js';
import type { CheckResource, OtherResource, Places, ProjectResources } from './resources.js';
import { canonical, sorted } from './rows.js';
import { AUTOMATION_RULE, incidentsOf } from './status-pages.js';

// Everything that a deploy sends is compared. The lists here name what needs no comparison of its own: a requirement
// or a run judges it, or it is only wording and looks. A change to any other property, today's or a later version's,
// is a question for the maintainer.

const names = (text: string): string[] => text.trim().split(/\s+/);

const SETTINGS = `name description activated muted tags locations privateLocations runParallel runtimeId retryStrategy
  doubleCheck alertSettings useGlobalAlertSettings environmentVariables channels setup teardown places
  localSetupScript setupScriptPath setupScriptDependencies localTearDownScript tearDownScriptPath tearDownScriptDependencies`;
const LOOKS = `name description logo logoDark favicon defaultTheme themeColors footerText privacyPolicyLink
  termsOfServiceLink supportLink redirectTo googleAnalyticsTag allowIndexing displayOrder`;

const ACCOUNTED_FOR = {
  check: names(`${SETTINGS} logicalId checkType group groupId testOnly shouldFail frequency frequencyOffset request
    triggerIncident degradedResponseTime maxResponseTime code script scriptPath dependencies snapshots rawSnapshots
    playwrightConfig sslCheckDomain heartbeat suite prompt degradedPacketLossThreshold maxPacketLossThreshold`),
  group: names(`${SETTINGS} v externalId apiCheckDefaults concurrency`),
  request: names(
    'method url headers queryParameters body bodyType basicAuth followRedirects skipSSL ipFamily assertions',
  ),
  apiCheckDefaults: names('url headers queryParameters basicAuth assertions'),
  playwrightConfig: names('timeout expect use'),
  heartbeat: names('period periodUnit grace graceUnit'),
  retryStrategy: names('type maxRetries baseBackoffSeconds maxDurationSeconds sameRegion onlyOn'),
  alertSettings: names('escalationType runBasedEscalation timeBasedEscalation reminders parallelRunFailureThreshold'),
  triggerIncident: names('name description serviceId notifySubscribers'),
  channel: names('id type config sendFailure sendRecovery sendDegraded sslExpiry entries places'),
  channelConfig: names(`name address number url channel slackChannels serviceKey serviceName account apiKey region
    priority method headers queryParameters`),
  window: names('name description tags startsAt endsAt repeatInterval repeatUnit repeatEndsAt at'),
  config: names('projectName repoUrl caching'),
};

/** These count only for the checks that reach them. A dashboard tells nobody, so none reaches it. */
const RESOURCES: Record<string, string[]> = {
  [AUTOMATION_RULE]: names('name enabled tags statusPageId components notifySubscribers firstUpdate lastUpdate'),
  'status-page': names(`${LOOKS} cards`),
  'status-page-component': names(`${LOOKS} parentId`),
  'status-page-service': names(LOOKS),
  'private-location': names('name slugName icon'),
  dashboard: [],
};

/** The properties that are set and not accounted for, each with `prefix` before its name. */
function rest(value: unknown, accountedFor: string[], prefix = ''): JsonObject {
  const left = Object.entries(objectIn(value)).filter(([name, item]) => item != null && !accountedFor.includes(name));
  return Object.fromEntries(left.map(([name, item]) => [prefix + name, item]));
}

const inside = (owner: object | undefined, name: keyof typeof ACCOUNTED_FOR) =>
  rest(objectIn(owner)[name], ACCOUNTED_FOR[name], `${name}.`);

/** Something that is deployed, and those of its properties that nothing else judges. */
type Part = [label: string, properties: JsonObject, places: Places | undefined];

function ownProperties(check: CheckResource, env: Env): JsonObject {
  // A run takes the user's value for such a variable, so it cannot show what the declared one does.
  const overridden = Object.entries(declaredVariables(check)).filter(([name, value]) => (env[name] ?? value) !== value);
  return {
    ...rest(check, ACCOUNTED_FOR.check),
    ...rest(check.group, ACCOUNTED_FOR.group, 'group.'),
    ...rest({ runtimeId: check.runtimeId ?? check.group?.runtimeId }, []),
    ...rest(Object.fromEntries(overridden), [], 'environmentVariables.'),
    // The request of any other kind is a requirement as a whole.
    ...(kindOf(check) === 'other' ? {} : inside(check, 'request')),
    ...inside(check.group, 'apiCheckDefaults'),
    ...inside(check, 'playwrightConfig'),
    ...inside(check, 'heartbeat'),
    ...inside(retries(check).owner, 'retryStrategy'),
    ...inside(alertOwner(check), 'alertSettings'),
  };
}

/** What may bear on any check: the configuration, a kind of resource that is not known here, and every window. */
function projectProperties({ settings, windows, others = [] }: ProjectResources): JsonObject {
  const strangers = others.filter(({ type }) => !Object.hasOwn(RESOURCES, type));
  const ofWindows = windows.flatMap((window) =>
    Object.entries(rest(window, ACCOUNTED_FOR.window, 'maintenanceWindow.')),
  );
  return {
    ...rest(settings, ACCOUNTED_FOR.config),
    ...Object.fromEntries(groupBy(ofWindows, ([name]) => name)),
    ...Object.fromEntries(strangers.map(({ type, logicalId, values }) => [`${type} ${logicalId}`, values])),
  };
}

function resourceParts({ type, logicalId, values, places }: OtherResource): Part[] {
  const impacts = [values.components ?? []].flat().map((component): Part => {
    const { ref } = objectIn(objectIn(component).componentId);
    return [`what a failure does to the component ${ref}`, rest(component, ['componentId']), places];
  });
  return [[`the ${type.replaceAll('-', ' ')} ${logicalId}`, rest(values, RESOURCES[type] ?? []), places], ...impacts];
}

function partsOf(check: CheckResource, project: ProjectResources, env: Env): Part[] {
  const { privateLocations } = whereItRuns(check);
  const locations = (project.others ?? []).filter(
    ({ type, values }) => type === 'private-location' && privateLocations.includes(String(values.slugName)),
  );
  const channels = alertOwner(check).channels.flatMap((channel) => {
    const properties = {
      ...rest(channel, ACCOUNTED_FOR.channel),
      ...rest(channel.config, ACCOUNTED_FOR.channelConfig),
    };
    return destinationNames(channel).map((name): Part => [`the alert channel ${name}`, properties, channel.places]);
  });
  const trigger: Part = ['its incident trigger', inside(check, 'triggerIncident'), check.places];
  return [
    ['the check', ownProperties(check, env), check.places],
    ['the project', projectProperties(project), project.config],
    ...(check.triggerIncident ? [trigger] : []),
    ...channels,
    ...[...locations, ...incidentsOf(check, project).flatMap(({ resources }) => resources)].flatMap(resourceParts),
  ];
}

/**
 * One row for the check, one for the project, and one for each thing through which the check runs or alerts.
 * A row that only one side has is not compared: to gain a channel is no question, and to lose one is a requirement.
 */
export function unratedSettings(check: CheckResource, project: ProjectResources, env: Env): Requirement[] {
  const hashed = (value: Json) => digest(canonical(value, env));
  const rows = [...groupBy(partsOf(check, project, env), ([label]) => label)].map(([label, parts]): Requirement => {
    const properties = groupBy(
      parts.flatMap(([, each]) => Object.entries(each)),
      ([name]) => name,
    );
    const places = parts[0]?.[2];
    const placeOf = (name: string) => name.split('.').flatMap((word) => places?.properties[word] ?? []);
    return {
      key: `unrated ${label}`,
      label,
      value: Object.fromEntries([...properties].map(([name, all]) => [name, sorted(all.map(hashed))])),
      direction: 'equal',
      uncertain: true,
      ...(places && { location: places.at }),
      places: Object.fromEntries([...properties.keys()].flatMap((name) => placeOf(name).map((at) => [name, at]))),
    };
  });
  if (!check.suite) return rows;
  const location = check.places?.properties.include;
  const value = check.suite.include ?? [];
  return [...rows, { key: 'include', label: 'the check', value, direction: 'superset', uncertain: true, location }];
}
