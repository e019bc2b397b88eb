import type { AllowedChange } from '../../model/check.js';
import type { Json, Location } from '../../model/common.js';
import type { Settings } from './resources.js';

/** A requirement, written as a line of a table. */
export type Row = [key: string, label: string, value: Json, direction: AllowedChange, location: Location | undefined];
/** Where `owner` gets the first of these properties that it or checkly.config sets. */
export type Locate = (owner: Settings, ...properties: string[]) => Location | undefined;

export const sorted = (items: readonly string[]): string[] => [...new Set(items)].sort();
