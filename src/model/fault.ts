import type { Location } from './common.js';
import type { Sighting } from './page.js';

/** How a value is changed into a near miss. */
export type Nudge =
  | 'next'
  | 'previous'
  | 'fraction'
  | 'far-above'
  | 'far-below'
  | 'prefix'
  | 'suffix'
  | 'case'
  | 'truncate'
  | 'scramble'
  | 'retype'
  | 'null'
  | 'absent';

export type JsonPath = (string | number)[];

/** A fault in the responses of one route. */
export interface OnRoute {
  /** Method and path, with ids as `:id` and the operation of a GraphQL request: `GET /api/orders/:id`. */
  route: string;
  /** Further routes that bring the same data, and are changed alike. */
  alsoOn?: string[];
  /** Only the first matching response of each test is changed. */
  once?: boolean;
  /** Only responses after a request to this route are changed. */
  after?: string;
  /** Only the response to this one of the route's requests is changed, counted from 0. */
  nth?: number;
}

export type TransportEffect =
  /** The app still gets the request, unless it is `withheld`. */
  | { type: 'status'; status: number; keepBody: boolean; withheld?: boolean }
  | { type: 'drop' }
  /** Every answer repeats the first, as for a job that never ends. So many as it `skips` do not count. */
  | { type: 'stale'; skips?: number }
  /** So many answers as it `skips` come in time. */
  | { type: 'delay'; ms: number; skips?: number };

/** Declared here because a scene can inject one by hand. */
export interface TransportFault extends OnRoute {
  kind: 'transport';
  effect: TransportEffect;
}

/** Each module in `faults/` adds its own kind to this interface. */
export interface FaultKinds {
  transport: TransportFault;
}

export type Fault = FaultKinds[keyof FaultKinds] & {
  /** The global setup and the setup projects do not meet it, so that it gets as far as the check's own tests. */
  afterSetup?: boolean;
};

/** A fault that turns the original check red. */
export interface RequiredFault {
  id: string;
  fault: Fault;
  /** For an element fault, its element in the baseline's snapshots. */
  sighting?: Sighting;
  /** Index of the baseline assertion that caught it. Absent where an action or a throw did. */
  assertion?: number;
  /** Where and how the original failed. */
  caughtAt?: Location;
  caughtBy: string;
  /** Not sealed: a patch called for it, and the original catches it by the definition of an assertion or an action. */
  implied?: boolean;
  /** Not sealed, and required only once the original has been seen to catch it. Until then, one that is also `implied` is open. */
  tentative?: boolean;
  /** A tentative fault that the original catches elsewhere than at its assertion is not required. */
  onlyThere?: boolean;
  /** The key of the step, the line or claim, the dormant code or the incident that it was made for. */
  about?: string;
  /** Without these new steps, the patched check stands in for an original that cannot run on the target. */
  without?: { call: string; stack: Location[] }[];
}
