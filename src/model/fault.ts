import type { Json, Location } from './common.js';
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
  | 'null'
  | 'absent';

/** `extend` adds a field to an object. The others change a list. */
export type ListChange = 'empty' | 'drop' | 'double' | 'swap' | 'extend';

export type JsonPath = (string | number)[];

/** Where a value stands in a response. */
export type Field =
  { in: 'json'; path: JsonPath } | { in: 'header'; name: string } | { in: 'text'; text: string; before: string };

interface OnRoute {
  /** Method and path, with ids as `:id` and the operation of a GraphQL request: `GET /api/orders/:id`. */
  route: string;
  /** Only the first matching response of each test is changed. */
  once?: boolean;
  /** Only responses after a request to this route are changed. */
  after?: string;
}

export type TransportEffect =
  | { type: 'status'; status: number; keepBody: boolean }
  | { type: 'drop' }
  /** Every answer repeats the first, as for a job that never ends. */
  | { type: 'stale' }
  | { type: 'delay'; ms: number };

export interface TransportFault extends OnRoute {
  kind: 'transport';
  effect: TransportEffect;
}

export interface ValueFault extends OnRoute {
  kind: 'value';
  field: Field;
  nudge: Nudge;
  /** The exact wrong value, in place of the nudge. */
  to?: Json;
  /** The healthy value. Unless `volatile`, other values at the same place are left alone. */
  value: Json;
  volatile?: boolean;
}

export interface CollectionFault extends OnRoute {
  kind: 'collection';
  path: JsonPath;
  change: ListChange;
}

export type ElementEffect =
  | { type: 'text' | 'value' | 'url'; nudge: Nudge; part?: string; to?: string }
  | { type: 'attribute'; name: string; nudge: Nudge; part?: string; to?: string }
  | { type: 'append'; text: string }
  | { type: 'hide' | 'show' | 'remove' | 'double' | 'swap' | 'disable' | 'block' | 'enable' | 'restyle' }
  | { type: 'toggle'; to: boolean }
  | { type: 'insert'; tag: string; attributes: Record<string, string>; text: string }
  | { type: 'script-error'; error?: 'ReferenceError' | 'TypeError' };

export interface ElementFault {
  kind: 'element';
  effect: ElementEffect;
  /** The element, and the text that it shows when healthy. Absent for an effect on the whole page. */
  element?: { path: string; text: string; name: string; volatile?: boolean };
  /** The healthy address, for a `url` effect. */
  url?: string;
}

export type WireFault = TransportFault | ValueFault | CollectionFault;
export type Fault = WireFault | ElementFault;

/** A fault that turned the original check red. */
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
  /**
   * True for a variant of a measured fault, which the same assertion must refuse by its definition.
   * Variants are not sealed. They are made where a patch could have changed that assertion's meaning.
   */
  implied?: boolean;
}
