import path from 'node:path';
import type { Files } from '../../model/common.js';
import { channelEntries } from '../../project/checkly/alerts.js';
import { SERVICE_COPY } from '../../project/checkly/config.js';
import type { ChecklyRequest, KeyValue, ProjectResources, Script, Settings } from '../../project/checkly/resources.js';
import { InputError } from '../../support/errors.js';
import type { LiveCheck } from './live.js';

const SENSITIVE = /auth|token|secret|key|pass|cookie|session|signature|bypass/i;
const SHARED = ['name', 'activated', 'muted', 'tags', 'locations', 'privateLocations', 'runParallel', 'runtimeId'];
const ALERTING = ['retryStrategy', 'doubleCheck', 'alertSettings', 'useGlobalAlertSettings'];
const OWN = [
  'shouldFail',
  'frequency',
  'frequencyOffset',
  'degradedResponseTime',
  'maxResponseTime',
  'playwrightConfig',
  'sslCheckDomain',
];

const pick = (from: object, keys: string[]) =>
  Object.fromEntries(Object.entries(from).filter(([key]) => keys.includes(key)));

/** A path from the service, kept inside the project. */
const inside = (file: string): string => path.posix.normalize(`/${file.replaceAll('\\', '/')}`).slice(1);

/**
 * Sources for a check that has no project: its settings as data, and its scripts as files.
 * Credentials that stand in the request become variables, which are returned in `env`.
 */
export function serviceCopy({ stored, resource, windows }: LiveCheck): { files: Files; env: Record<string, string> } {
  if (resource.checkType === 'PLAYWRIGHT') {
    throw new InputError(
      "Checkly's API does not give the code of a Playwright check suite. Give --project its folder.",
    );
  }
  const files = new Map<string, Buffer>();
  const env: Record<string, string> = {};

  function variable(name: string, value: string): string {
    if (!value || value.includes('{{')) return value;
    const key = name.toUpperCase().replace(/\W/g, '_');
    env[key] = value;
    return `{{{${key}}}}`;
  }
  function withoutCredentials(request: ChecklyRequest | null | undefined, owner: string): ChecklyRequest | undefined {
    const hidden = (kind: string, list: KeyValue[] = []) =>
      list.map(({ key, value, locked }) => ({
        key,
        value: locked || SENSITIVE.test(key) ? variable(`${owner}_${kind}_${key}`, value ?? '') : value,
      }));
    if (!request) return undefined;
    const { basicAuth } = request;
    return {
      ...request,
      headers: hidden('header', request.headers),
      queryParameters: hidden('query', request.queryParameters),
      basicAuth: basicAuth && { ...basicAuth, password: variable(`${owner}_password`, basicAuth.password ?? '') },
    };
  }
  function saved(script: Script | undefined, file: string): Script | undefined {
    if (!script || 'file' in script) return script;
    files.set(inside(file), Buffer.from(script.content));
    return { file: inside(file) };
  }
  const settingsOf = (settings: Settings) => ({
    ...pick(settings, [...SHARED, ...ALERTING]),
    channels: settings.channels.map((channel) => ({ entries: channelEntries(channel) })),
  });

  const dependencies = [stored.dependencies, stored.setupScriptDependencies, stored.tearDownScriptDependencies];
  for (const file of dependencies.flatMap((list) => list ?? [])) saved(file, file.path);
  const { group } = resource;
  const project: ProjectResources = {
    checks: [
      {
        logicalId: resource.logicalId,
        checkType: resource.checkType,
        ...settingsOf(resource),
        ...pick(resource, OWN),
        triggerIncident: Boolean(resource.triggerIncident),
        code: saved(resource.code, stored.scriptPath || 'check.spec.ts'),
        setup: saved(resource.setup, stored.setupScriptPath || 'setup.ts'),
        teardown: saved(resource.teardown, stored.tearDownScriptPath || 'teardown.ts'),
        request: withoutCredentials(resource.request, 'request'),
        group: group && {
          v: 2,
          ...settingsOf(group),
          setup: saved(group.setup, 'group-setup.ts'),
          teardown: saved(group.teardown, 'group-teardown.ts'),
          apiCheckDefaults: withoutCredentials(group.apiCheckDefaults, 'group'),
        },
      },
    ],
    windows: windows.map((window) =>
      pick(window, ['tags', 'startsAt', 'endsAt', 'repeatInterval', 'repeatUnit', 'repeatEndsAt']),
    ),
  };
  files.set(SERVICE_COPY, Buffer.from(`${JSON.stringify(project, null, 2)}\n`));
  return { files, env };
}
