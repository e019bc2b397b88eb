import path from 'node:path';
import type { Location } from '../../model/common.js';
import type { JsonObject } from '../../model/json.js';
import { inProject, placesFrom } from './places.js';
import type { Channel, ChecklyRequest, CheckResource, GroupResource, ProjectResources, Script } from './resources.js';

// Runs in the loader's process. Values come from `synthesize()`, which is what a deploy sends.

interface Ref {
  ref: string;
}
type Code = { entrypoint: string } | { content: string };

export interface Construct {
  logicalId: string;
  physicalId?: string | number;
  member?: boolean;
  synthesize(): Record<string, unknown> | null;
  validate?(diagnostics: unknown): Promise<void>;
  checkFileAbsolutePath?: string;
  __checkFilePath?: string;
  privateLocations?: unknown[];
  slugName?: string;
  testOnly?: boolean;
  alertChannels?: Construct[];
  groupName?: string;
  name?: string;
  code?: Code;
  setupScript?: Code;
  tearDownScript?: Code;
  playwrightConfigPath?: string;
  pwTags?: string[];
  pwProjects?: string[];
  testCommand?: string;
  include?: string[];
}

export interface Project {
  data: Record<string, Record<string, Construct> | undefined>;
}

/** What the loader saw while the project's code ran. */
export interface Observed {
  stacks: WeakMap<object, Location[]>;
  /** The slug of each private location that was given a made-up ID. */
  slugs: Map<string, string>;
  configFile: string;
}

/** Checkly 4 and 5 keep a script's path and text in what they synthesize. Later versions keep the property. */
function scriptOf(owner: Construct, code: Code | undefined, file: unknown, content: unknown): Script | undefined {
  const entry = code && 'entrypoint' in code ? code.entrypoint : file;
  if (typeof entry === 'string') {
    return { file: inProject(path.resolve(path.dirname(owner.checkFileAbsolutePath ?? 'here'), entry)) };
  }
  const text = code && 'content' in code ? code.content : content;
  return typeof text === 'string' && text ? { content: text } : undefined;
}

/** Resources that are read into the checks and windows. */
const FOLDED = /^(check|check-group|alert-channel(-subscription)?|maintenance-window|private-location-\w+-assignment)$/;
/** Fields of a check's construct that are Checkly's bookkeeping, or that are described here under another name. */
const DESCRIBED =
  /^(_.*|type|physicalId|member|checkFileAbsolutePath|earlyDiagnostics|alertChannels|groupName|(setup|tearDown)Script|playwrightConfigPath|pwTags|pwProjects|testCommand|include)$/;

/** Some fields, such as `installCommand`, join what is synthesized only when the check is bundled. */
const fieldsOf = (check: Construct) =>
  Object.fromEntries(Object.entries(check).filter(([name]) => !DESCRIBED.test(name)));

/** The loaded project as plain data. */
export function describeProject(project: Project, { stacks, slugs, configFile }: Observed): ProjectResources {
  const all = (type: string) => Object.values(project.data[type] ?? {});
  const find = (type: string, ref: unknown) => project.data[type]?.[(ref as Ref | null)?.ref ?? ''];
  const config = placesFrom({ file: configFile, line: 1 }, true);
  const madeAt = (construct: Construct): Location =>
    stacks.get(construct)?.[0] ?? { file: construct.__checkFilePath ?? configFile, line: 1 };

  /** For each check or group, the constructs that subscriptions or assignments tie to it. */
  const links = new Map<string, Construct[]>();
  for (const [type, field, targetType] of [
    ['alert-channel-subscription', 'alertChannelId', 'alert-channel'],
    ['private-location-check-assignment', 'privateLocationId', 'private-location'],
    ['private-location-group-assignment', 'privateLocationId', 'private-location'],
  ] as const) {
    for (const link of all(type).map((construct) => construct.synthesize() ?? {})) {
      const target = find(targetType, link[field]);
      const owner = link.checkId ? `check ${(link.checkId as Ref).ref}` : `group ${(link.groupId as Ref)?.ref}`;
      const key = `${targetType} ${owner}`;
      if (target && link.activated !== false) links.set(key, [...(links.get(key) ?? []), target]);
    }
  }

  const located = (request: unknown): ChecklyRequest | undefined => {
    const given = request as ChecklyRequest | undefined;
    return given && { ...given, assertions: given.assertions?.map((one) => ({ ...one, stack: stacks.get(one) })) };
  };

  function settingsOf(kind: 'check' | 'group', construct: Construct, values: Record<string, unknown>) {
    // A testOnly check subscribes to nothing. That is reported once, as testOnly.
    const channels = construct.testOnly
      ? construct.alertChannels
      : links.get(`alert-channel ${kind} ${construct.logicalId}`);
    return {
      ...values,
      channels: (channels ?? []).map(
        (channel): Channel => ({
          ...(channel.synthesize() ?? { id: channel.physicalId }),
          places: placesFrom(madeAt(channel)),
        }),
      ),
      privateLocations: (links.get(`private-location ${kind} ${construct.logicalId}`) ?? []).map(
        ({ slugName, physicalId }) => slugName ?? slugs.get(String(physicalId)) ?? String(physicalId),
      ),
      setup: scriptOf(construct, construct.setupScript, values.setupScriptPath, values.localSetupScript),
      teardown: scriptOf(construct, construct.tearDownScript, values.tearDownScriptPath, values.localTearDownScript),
      places: placesFrom(madeAt(construct)),
    };
  }

  const groups = new Map<Construct | undefined, GroupResource>();
  for (const group of all('check-group')) {
    const values = group.synthesize();
    const own = values ? { apiCheckDefaults: located(values.apiCheckDefaults) } : { externalId: group.physicalId };
    groups.set(group, { ...settingsOf('group', group, values ?? {}), ...own });
  }

  const checks = all('check').map((check): CheckResource => {
    const values = { ...fieldsOf(check), ...check.synthesize() };
    const group =
      find('check-group', values.groupId) ??
      all('check-group').find(({ name }) => check.groupName !== undefined && name === check.groupName);
    const suiteConfig = check.playwrightConfigPath && inProject(path.resolve(check.playwrightConfigPath));
    const settings = settingsOf('check', check, values);
    return {
      ...settings,
      // Checkly names the Playwright config as the file of a suite that checkly.config lists.
      places: suiteConfig && !stacks.get(check)?.length ? config : settings.places,
      logicalId: check.logicalId,
      checkType: String(values.checkType),
      group: groups.get(group),
      testOnly: Boolean(check.testOnly),
      request: located(values.request),
      code: scriptOf(check, check.code, values.scriptPath, values.script),
      suite: suiteConfig
        ? {
            config: suiteConfig,
            tags: check.pwTags ?? [],
            projects: check.pwProjects ?? [],
            testCommand: check.testCommand,
            include: check.include,
          }
        : undefined,
    };
  });
  const windows = all('maintenance-window').map((window) => ({ ...window.synthesize(), at: madeAt(window) }));
  const others = Object.keys(project.data)
    .filter((type) => !FOLDED.test(type))
    .flatMap((type) => all(type).map((construct) => ({ type, construct })))
    .map(({ type, construct }) => ({
      type,
      logicalId: construct.logicalId,
      values: (construct.synthesize() ?? { id: construct.physicalId }) as JsonObject,
      places: placesFrom(madeAt(construct)),
    }));
  return { checks, windows, others, config };
}
