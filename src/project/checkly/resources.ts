import type { Json, Location } from '../../model/common.js';
import type { JsonObject } from '../../model/json.js';

// Checkly's resources as its CLI deploys them and its REST API returns them. Both use the same field names.

export interface KeyValue {
  key: string;
  value?: string | null;
  locked?: boolean;
  secret?: boolean;
}

export interface ChecklyAssertion {
  source: string;
  comparison: string;
  property?: string | null;
  target?: string | null;
  regex?: string | null;
  /** Where the project built it, innermost first. */
  stack?: Location[];
}

export interface ChecklyRequest {
  method?: string;
  url?: string;
  headers?: KeyValue[];
  queryParameters?: KeyValue[];
  body?: string | null;
  bodyType?: string;
  basicAuth?: { username?: string; password?: string } | null;
  followRedirects?: boolean;
  skipSSL?: boolean;
  ipFamily?: string;
  assertions?: ChecklyAssertion[];
}

export interface RetryStrategy {
  type: string;
  maxRetries?: number;
  baseBackoffSeconds?: number;
  maxDurationSeconds?: number;
  sameRegion?: boolean;
  onlyOn?: string | string[] | null;
}

export interface AlertSettings {
  escalationType?: string;
  runBasedEscalation?: { failedRunThreshold?: number };
  timeBasedEscalation?: { minutesFailingThreshold?: number };
  reminders?: { amount?: number; interval?: number };
  parallelRunFailureThreshold?: { enabled?: boolean; percentage?: number };
}

/** A channel that the project only refers to has an `id` and nothing else. */
export interface Channel {
  id?: number | string;
  type?: string;
  config?: { [key: string]: Json | undefined };
  sendFailure?: boolean;
  sendRecovery?: boolean;
  sendDegraded?: boolean;
  sslExpiry?: boolean;
  /** Stands for all the rest in a copy of the service's check, which may hold no destination. */
  entries?: string[];
  places?: Places;
}

export interface MaintenanceWindow {
  tags?: string[] | null;
  startsAt?: string;
  endsAt?: string;
  repeatInterval?: number | null;
  repeatUnit?: string | null;
  repeatEndsAt?: string | null;
  at?: Location;
}

/** Code in a file of the project, or given inline. */
export type Script = { file: string } | { content: string };

/** Where a construct is made, and where it sets each of its properties. */
export interface Places {
  at: Location;
  properties: Record<string, Location>;
}

/** What checks and groups can both set. */
export interface Settings {
  name?: string;
  activated?: boolean;
  muted?: boolean;
  tags?: string[] | null;
  locations?: string[] | null;
  privateLocations?: string[] | null;
  runParallel?: boolean | null;
  runtimeId?: string | null;
  /** A group's `FALLBACK` leaves it to each check. */
  retryStrategy?: RetryStrategy | 'FALLBACK' | null;
  doubleCheck?: boolean | null;
  alertSettings?: AlertSettings | null;
  useGlobalAlertSettings?: boolean | null;
  environmentVariables?: KeyValue[] | null;
  channels: Channel[];
  setup?: Script;
  teardown?: Script;
  places?: Places;
}

export interface GroupResource extends Settings {
  /** 2 for a `CheckGroupV2`. */
  v?: number;
  /** The ID of a group that the project only refers to, whose settings it does not hold. */
  externalId?: number | string;
  apiCheckDefaults?: ChecklyRequest | null;
}

export interface CheckResource extends Settings {
  logicalId: string;
  checkType: string;
  group?: GroupResource;
  testOnly?: boolean;
  shouldFail?: boolean;
  frequency?: number;
  frequencyOffset?: number;
  triggerIncident?: Json;
  request?: ChecklyRequest;
  degradedResponseTime?: number;
  maxResponseTime?: number;
  code?: Script;
  playwrightConfig?: { [key: string]: Json } | null;
  sslCheckDomain?: string | null;
  heartbeat?: { period?: number; periodUnit?: string; grace?: number; graceUnit?: string };
  suite?: { config: string; tags: string[]; projects: string[]; testCommand?: string; include?: string[] };
}

/** Any other resource. It refers to another as `{ ref: logicalId }`. */
export interface OtherResource {
  type: string;
  logicalId: string;
  values: JsonObject;
  places?: Places;
}

export interface ProjectResources {
  checks: CheckResource[];
  windows: MaintenanceWindow[];
  others?: OtherResource[];
  /** What checkly.config holds beside the defaults of checks. */
  settings?: JsonObject;
  /** Where checkly.config sets each default. */
  config?: Places;
}
