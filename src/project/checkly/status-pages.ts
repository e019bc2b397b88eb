import type { Json } from '../../model/common.js';
import { type JsonObject, nodesOf } from '../../model/json.js';
import { objectIn, tagsOf } from './effective.js';
import type { CheckResource, OtherResource, ProjectResources } from './resources.js';

export const AUTOMATION_RULE = 'status-page-automation-rule';

/** One way in which a failure of a check opens an incident on a status page. */
export interface StatusIncident {
  /** What it does there, in words that can be compared. */
  effects: string[];
  /** The rule, pages, components and services that take part. */
  resources: OtherResource[];
}

/** The logical IDs that a value refers to, at any depth. */
const refsIn = (value: Json | undefined): string[] =>
  nodesOf(value).flatMap(({ path, value: id }) => (path.at(-1) === 'ref' ? [String(id)] : []));

function byRule(rule: OtherResource, onPages: OtherResource[]): StatusIncident {
  const { statusPageId, components, notifySubscribers } = rule.values;
  const [page] = refsIn(statusPageId);
  const named = refsIn(rule.values);
  return {
    effects: [
      `opens an incident on ${page}`,
      ...refsIn(components).map((component) => `marks ${component} on ${page}`),
      ...(notifySubscribers === false ? [] : [`tells the subscribers of ${page}`]),
    ],
    resources: [
      rule,
      ...onPages.filter(({ type, logicalId }) => type !== AUTOMATION_RULE && named.includes(logicalId)),
    ],
  };
}

function byTrigger({ serviceId, notifySubscribers }: JsonObject, onPages: OtherResource[]): StatusIncident {
  const [service = 'its service'] = refsIn(serviceId);
  const pages = onPages.filter(({ type, values }) => type === 'status-page' && refsIn(values.cards).includes(service));
  return {
    effects: [
      `opens an incident for ${service}`,
      ...pages.map(({ logicalId }) => `marks ${service} on ${logicalId}`),
      ...(notifySubscribers ? [`tells the subscribers of ${service}`] : []),
    ],
    resources: [
      ...pages,
      ...onPages.filter(({ type, logicalId }) => type.endsWith('-service') && logicalId === service),
    ],
  };
}

/** An enabled automation rule matches a check that has any of its tags, itself or through its group. */
export function incidentsOf(check: CheckResource, { others = [] }: ProjectResources): StatusIncident[] {
  const onPages = others.filter(({ type }) => type.startsWith('status-page'));
  const matches = ({ type, values }: OtherResource) =>
    type === AUTOMATION_RULE &&
    (values.enabled ?? true) &&
    tagsOf(check).some((tag) => Array.isArray(values.tags) && values.tags.includes(tag));
  const trigger = objectIn(check.triggerIncident);
  return [
    ...onPages.filter(matches).map((rule) => byRule(rule, onPages)),
    ...(trigger.serviceId ? [byTrigger(trigger, onPages)] : []),
  ];
}
