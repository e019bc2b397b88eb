import type {
  Channel,
  CheckResource,
  GroupResource,
  KeyValue,
  MaintenanceWindow,
  Script,
  Settings,
} from '../../project/checkly/resources.js';
import { type Client, Refusal } from '../../runners/cloud/client.js';
import { InputError } from '../../support/errors.js';

export interface SourceFile {
  path: string;
  content: string;
}

/** What the REST API adds to the settings of a check or a group. */
interface Stored extends Omit<Settings, 'channels'> {
  alertChannelSubscriptions?: { alertChannelId: number; activated: boolean }[];
  localSetupScript?: string | null;
  localTearDownScript?: string | null;
  setupSnippetId?: number | null;
  tearDownSnippetId?: number | null;
}

export interface StoredCheck extends Stored, Omit<CheckResource, keyof Settings | 'logicalId'> {
  id: string;
  groupId?: number | null;
  logicalId?: string;
  projectBindings?: { owner?: { binding?: { logicalId?: string } } | null };
  script?: string;
  scriptPath?: string | null;
  setupScriptPath?: string | null;
  tearDownScriptPath?: string | null;
  dependencies?: SourceFile[];
  setupScriptDependencies?: SourceFile[];
  tearDownScriptDependencies?: SourceFile[];
}

interface StoredWindow extends MaintenanceWindow {
  pauseAllChecks?: boolean;
  silenceAllAlerts?: boolean;
  silenceAlertsTags?: string[] | null;
}

export interface LiveCheck {
  stored: StoredCheck;
  resource: CheckResource;
  windows: MaintenanceWindow[];
  /** The account's, the group's and the check's, in rising precedence. */
  variables: KeyValue[];
}

export const deployedId = (check: StoredCheck): string | undefined =>
  check.projectBindings?.owner?.binding?.logicalId ?? check.logicalId ?? undefined;

const isUuid = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);

/** Takes a check's ID, or else its logical ID. */
async function findCheck(client: Client, name: string): Promise<StoredCheck> {
  const get = (id: string) =>
    client.get<StoredCheck>(`/v1/checks/${encodeURIComponent(id)}`, { includeDependencies: true });
  try {
    return await get(name);
  } catch (error) {
    if (!(error instanceof Refusal) || ![400, 404].includes(error.status)) throw error;
  }
  const all = isUuid(name) ? [] : await client.list<StoredCheck>('/v1/checks');
  const [only, ...others] = all.filter((check) => deployedId(check) === name);
  if (only && others.length === 0) return get(only.id);
  throw new InputError(
    only
      ? `Several checks have the logical ID ${name}. Give one of these IDs: ${[only, ...others].map(({ id }) => id).join(', ')}.`
      : `The Checkly account has no check ${name} (404). Its ID is in the address of its page; also check CHECKLY_ACCOUNT_ID.`,
  );
}

async function completed(client: Client, stored: Stored): Promise<Settings> {
  async function script(content?: string | null, snippetId?: number | null): Promise<Script | undefined> {
    const text = content || (snippetId && (await client.get<{ script?: string }>(`/v1/snippets/${snippetId}`)).script);
    return text ? { content: text } : undefined;
  }
  const channels: Channel[] = [];
  for (const { alertChannelId, activated } of stored.alertChannelSubscriptions ?? []) {
    if (activated) channels.push(await client.get<Channel>(`/v1/alert-channels/${alertChannelId}`));
  }
  return {
    ...stored,
    channels,
    setup: await script(stored.localSetupScript, stored.setupSnippetId),
    teardown: await script(stored.localTearDownScript, stored.tearDownSnippetId),
  };
}

async function readGroup(client: Client, id: number): Promise<GroupResource> {
  const group = await completed(client, await client.get<Stored>(`/v1/check-groups/${id}`));
  // This is what the server makes of a CheckGroup that says nothing about retries. Read it as the source is read.
  const isSilent = !group.retryStrategy && group.doubleCheck === true;
  return isSilent ? { ...group, retryStrategy: 'FALLBACK' } : group;
}

/** In the project's terms, where a window without tags covers everything. */
function coveringWindows(window: StoredWindow): MaintenanceWindow[] {
  const tags = [...(window.tags ?? []), ...(window.silenceAlertsTags ?? [])];
  if (window.pauseAllChecks || window.silenceAllAlerts) return [{ ...window, tags: [] }];
  return tags.length > 0 ? [{ ...window, tags }] : [];
}

/** A check as the service holds it, with its group, channels, variables and maintenance windows. */
export async function readLiveCheck(client: Client, name: string, notes: string[]): Promise<LiveCheck> {
  /** A key with few rights may not read these, and an incident can be sealed without them. */
  const optional = <T>(path: string, what: string) =>
    client.list<T>(path).catch((error: unknown): T[] => {
      if (!(error instanceof Refusal)) throw error;
      notes.push(`The account's ${what} could not be read. ${error.message}`);
      return [];
    });
  const stored = await findCheck(client, name);
  const group = stored.groupId ? await readGroup(client, stored.groupId) : undefined;
  const resource: CheckResource = {
    ...stored,
    ...(await completed(client, stored)),
    logicalId: deployedId(stored) ?? stored.id,
    group,
    code: stored.script ? { content: stored.script } : undefined,
  };
  const windows = await optional<StoredWindow>('/v1/maintenance-windows', 'maintenance windows');
  const variables = [
    ...(await optional<KeyValue>('/v1/variables', 'variables')),
    ...(group?.environmentVariables ?? []),
    ...(stored.environmentVariables ?? []),
  ];
  return { stored, resource, windows: windows.flatMap(coveringWindows), variables };
}
