import { isDeepStrictEqual } from 'node:util';
import type { Check, Requirement } from '../../model/check.js';
import { channelEntries } from '../../project/checkly/alerts.js';
import type { ApiDefinition } from '../../project/checkly/api-definition.js';
import { alertOwner, kindOf } from '../../project/checkly/effective.js';
import { requirementsOf } from '../../project/checkly/requirements.js';
import type { Channel, CheckResource } from '../../project/checkly/resources.js';
import { InputError } from '../../support/errors.js';
import { deployedId, type LiveCheck } from './live.js';

/** The project's check that was deployed as this one: by its logical ID, or else by a name that no other has. */
export function matchCheck({ stored }: LiveCheck, checks: Check[]): Check {
  const logicalId = deployedId(stored);
  const matches = checks.filter((check) =>
    logicalId ? check.id === logicalId : check.name === stored.name && check.kind === kindOf(stored),
  );
  if (matches[0] && matches.length === 1) return matches[0];
  const wanted = logicalId ? `the logical ID ${logicalId}` : `the name "${stored.name}"`;
  const ids = checks.slice(0, 20).map(({ id }) => id);
  throw new InputError(
    `The project has ${matches.length > 1 ? 'several checks' : 'no check'} with ${wanted}. It has: ${ids.join(', ') || 'none'}. ` +
      'Give --project the folder that deployed the check.',
  );
}

/** Settings that the API does not return, or that only a project has. */
const SOURCE_ONLY = /^(origin|testOnly|externalGroup|groupDefaults|pwTags|pwProjects|testCommand|statusPages)\b/;

const isMasked = ({ config = {} }: Channel): boolean => /\*{3}|•{3}/.test(JSON.stringify(config));

/** The live check as the project would describe it, where the project knows a group or a channel only by its ID. */
function inProjectTerms(resource: CheckResource, source: Map<string, Requirement>): CheckResource {
  const entries = source.get('alertChannels')?.value;
  const spell = (channel: Channel): Channel =>
    Array.isArray(entries) && entries.includes(channelEntries({ id: channel.id })[0] ?? '')
      ? { id: channel.id }
      : channel;
  const group = source.get('externalGroup')?.value === null ? resource.group : undefined;
  return {
    ...resource,
    channels: resource.channels.map(spell),
    group: group && { ...group, channels: group.channels.map(spell) },
  };
}

function assertionsDiffer(resource: CheckResource, check: Check): boolean {
  if (check.plan?.type !== 'api') return false;
  const inherited = check.kind === 'api' ? (resource.group?.apiCheckDefaults?.assertions ?? []) : [];
  const [live, own] = [
    [...inherited, ...(resource.request?.assertions ?? [])],
    (check.plan.definition as ApiDefinition).assertions,
  ].map((list) =>
    list.map((one) => `${one.source} ${one.property ?? ''} ${one.comparison} ${one.target ?? ''}`).sort(),
  );
  return !isDeepStrictEqual(live, own);
}

/** The service's requirements for a check of the project. Each difference between the two is added to `notes`. */
export function liveRequirements(live: LiveCheck, check: Check, notes: string[]): Requirement[] {
  if (kindOf(live.resource) !== check.kind) {
    throw new InputError(
      `In Checkly, ${check.id} is a ${kindOf(live.resource)} check. In the project it is a ${check.kind} check.`,
    );
  }
  const source = new Map(check.requirements.map((requirement) => [requirement.key, requirement]));
  const resource = inProjectTerms(live.resource, source);
  if (live.resource.group && !resource.group) {
    notes.push(
      "The check's group is not defined in the project, so no patch can change the group's settings. They are not sealed.",
    );
  }
  const masked = alertOwner(resource).channels.some(isMasked);
  if (masked)
    notes.push('Checkly hides the destination of an alert channel, so the alerts are sealed as the project has them.');
  if (assertionsDiffer(resource, check)) {
    notes.push("The check's assertions in Checkly differ from those in the project. The project's are sealed.");
  }

  return requirementsOf(resource, { checks: [], windows: live.windows }, {}).flatMap((requirement) => {
    const { key, label, value } = requirement;
    const own = source.get(key);
    const isUnknown = key.startsWith('playwright.')
      ? resource.playwrightConfig === undefined
      : key === 'alertChannels' && masked;
    if (!own || own.uncertain || isUnknown || SOURCE_ONLY.test(key)) return [];
    if (!isDeepStrictEqual(value, own.value)) {
      const [there, here] = [value, own.value].map((each) => JSON.stringify(each));
      notes.push(`In Checkly, ${label} is ${there}. In the project it is ${here}. Checkly's value is sealed.`);
    }
    // The service may word a window's times differently. One that the project already has is not a patch's doing.
    const windows = key === 'maintenanceWindows' && [...new Set([value, own.value].flat())].sort();
    return [{ ...own, value: windows || value }];
  });
}
