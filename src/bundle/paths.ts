import type { Shelf } from '../model/bundle-layout.js';
import type { Unsealed } from '../model/common.js';
import type { Incident } from '../model/incident.js';

/** An incident as a bundle keeps it. */
export type StoredIncident = Incident & { unsealed?: Unsealed };

/** The content of `paths.json`. The optional fields are left out where they would be empty. */
export interface Paths extends Record<Shelf, string[]> {
  /** Those of the project's files, sealed or not, that have the executable bit. */
  executables?: string[];
  /** The git blob id of each of the project's files that is not sealed. */
  unsealed?: Record<string, string>;
}

export function pathsOf({ sources, attachments, unsealed = new Map() }: StoredIncident): Paths {
  const executables = [...sources, ...unsealed].flatMap(([file, { executable }]) => (executable ? [file] : []));
  const ids = [...unsealed.keys()].sort().map((file) => [file, unsealed.get(file)?.id]);
  return {
    sources: [...sources.keys()].sort(),
    attachments: [...attachments.keys()].sort(),
    executables: executables.length > 0 ? executables.sort() : undefined,
    unsealed: ids.length > 0 ? Object.fromEntries(ids) : undefined,
  };
}
