import fs from 'node:fs';
import path from 'node:path';
import type { ApiPlan, Check, PlaywrightPlan } from '../../model/check.js';
import type { Env } from '../../model/common.js';
import type { Site } from '../workspace/site.js';
import { digest } from './alerts.js';
import type { ApiDefinition } from './api-definition.js';
import { declaredVariables, kindOf, playwrightSettings, responseLimits, whereItRuns } from './effective.js';
import { requirementsOf } from './requirements.js';
import type { CheckResource, KeyValue, ProjectResources, Script } from './resources.js';

/** Where specs that a check gives as `content` are written, in the throw-away copy. */
const INLINE_FOLDER = '__inline__';

/** Shaped like a UUID, and the same for the same name. */
const uuidFor = (name: string): string =>
  digest(name, 30).replace(/^(.{8})(.{4})(.{3})(.{3})/, (_, a, b, c, d) => `${a}-${b}-4${c}-8${d}-`);

/** What Checkly sets on a scheduled run. The executor adds `REGION`. */
function reservedVariables(check: CheckResource): Env {
  const always = {
    ACCOUNT_ID: uuidFor('account'),
    CHECK_ID: uuidFor(`check ${check.logicalId}`),
    CHECK_NAME: check.name ?? check.logicalId,
    CHECK_TYPE: check.checkType,
    CHECK_RUN_ID: uuidFor(`run ${check.logicalId}`),
    CHECK_RESULT_ID: uuidFor(`result ${check.logicalId}`),
    RUNTIME_VERSION: check.runtimeId ?? check.group?.runtimeId ?? '2025.04',
    PUBLIC_IP_V4: '192.0.2.10',
    PUBLIC_IP_V6: '2001:db8::10',
  };
  return check.suite ? { ...always, CHECKLY: '1', CHECKLY_RUN_SOURCE: 'SCHEDULER' } : always;
}

/** The group's entries that the check does not set itself, then the check's. */
function overlay(group: KeyValue[] = [], own: KeyValue[] = [], name = (key: string) => key): [string, string][] {
  const inherited = group.filter(({ key }) => !own.some((entry) => name(entry.key) === name(key)));
  return [...inherited, ...own].filter(({ key }) => key).map(({ key, value }) => [key, String(value ?? '')]);
}

function apiPlan(check: CheckResource, file: string): ApiPlan {
  const { request = {} } = check;
  // A group's request defaults and scripts are for API checks alone.
  const group = check.checkType === 'API' ? check.group : undefined;
  const defaults = group?.apiCheckDefaults ?? {};
  const at = check.places?.at ?? { file, line: 1 };
  const auth = [request.basicAuth, defaults.basicAuth].find((given) => given?.username || given?.password);
  const definition: ApiDefinition = {
    at,
    method: request.method ?? 'GET',
    url: request.url ?? '',
    baseUrl: defaults.url ?? '',
    headers: overlay(defaults.headers, request.headers, (key) => key.toLowerCase()),
    query: overlay(defaults.queryParameters, request.queryParameters),
    body: request.body ?? '',
    bodyType: request.bodyType ?? 'NONE',
    basicAuth: auth ? { username: auth.username ?? '', password: auth.password ?? '' } : null,
    followRedirects: request.followRedirects ?? true,
    skipSSL: request.skipSSL ?? false,
    shouldFail: check.shouldFail ?? false,
    maxResponseMs: responseLimits(check).max ?? 30_000,
    limitAt: check.places?.properties.maxResponseTime ?? at,
    setup: [group?.setup, check.setup].filter((script) => script !== undefined),
    teardown: [check.teardown, group?.teardown].filter((script) => script !== undefined),
    assertions: [...(defaults.assertions ?? []), ...(request.assertions ?? [])].map((assertion) => ({
      source: assertion.source,
      comparison: assertion.comparison,
      property: assertion.property ?? '',
      regex: assertion.regex ?? '',
      target: String(assertion.target ?? ''),
      stack: assertion.stack?.length ? assertion.stack : [at],
    })),
  };
  return { type: 'api', definition };
}

/** Reads the selection from a suite's tags and projects, and from a `testCommand` that calls Playwright itself. */
function suitePlan(suite: NonNullable<CheckResource['suite']>, dir: string): PlaywrightPlan {
  const [, args = ''] = /\bplaywright\s+test\b([^&|;]*(?:(['"]).*\2[^&|;]*)?)/.exec(suite.testCommand ?? '') ?? [];
  const words = (args.match(/"[^"]*"|'[^']*'|[^\s='"]+/g) ?? []).map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));
  const after = (...flags: string[]) => words.filter((_, index) => flags.includes(words[index - 1] ?? ''));
  const grep = suite.tags.length > 0 ? suite.tags.join('|') : after('--grep', '-g').at(-1);
  return {
    type: 'playwright',
    config: suite.config,
    files: words
      .filter((word) => /\.(spec|test)\.[cm]?[jt]sx?$/.test(word) && fs.existsSync(path.join(dir, word)))
      .map((word) => path.posix.normalize(word)),
    ...(grep === undefined ? {} : { grep }),
    projects: [...after('--project'), ...suite.projects],
  };
}

function specFile(check: CheckResource, code: Script, dir: string): string {
  if ('file' in code) return code.file;
  const file = `${INLINE_FOLDER}/${check.logicalId.replace(/\W/g, '-').slice(0, 80)}-${digest(check.logicalId, 6)}.spec.ts`;
  fs.mkdirSync(path.join(dir, INLINE_FOLDER), { recursive: true });
  fs.writeFileSync(path.join(dir, file), code.content, { flag: 'wx' });
  return file;
}

function planOf(check: CheckResource, file: string, dir: string): Check['plan'] {
  const kind = kindOf(check);
  if (kind === 'api' || kind === 'url') return apiPlan(check, file);
  if (check.suite) return suitePlan(check.suite, dir);
  if (kind === 'other' || !check.code) return null;
  const files = [specFile(check, check.code, dir)];
  return { type: 'playwright', config: null, settings: playwrightSettings(check), files, degradable: true };
}

/** Reads Checkly's resources into the one model of a check. */
export function toChecks(project: ProjectResources, site: Pick<Site, 'dir' | 'env'>): Check[] {
  // Whatever the project put there goes first, so that no link of its own leads our writes elsewhere.
  fs.rmSync(path.join(site.dir, INLINE_FOLDER), { recursive: true, force: true });
  return project.checks.map((check) => {
    const file = check.places?.at.file ?? 'checkly.config.ts';
    const plan = planOf(check, file, site.dir);
    const scripts = [check.code, check.setup, check.teardown];
    const { locations, privateLocations } = whereItRuns(check);
    return {
      id: check.logicalId,
      kind: kindOf(check),
      name: check.name ?? check.logicalId,
      file,
      entries:
        check.suite && plan?.type === 'playwright'
          ? plan.files
          : scripts.flatMap((script) => (script && 'file' in script ? [script.file] : [])),
      locations: [...locations, ...privateLocations],
      env: { ...declaredVariables(check), ...reservedVariables(check) },
      requirements: requirementsOf(check, project, site.env),
      plan,
    };
  });
}
