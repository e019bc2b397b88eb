import fs from 'node:fs';
import path from 'node:path';
import type { Files, Sources, Unsealed } from '../../model/common.js';
import { withMode } from '../../model/content.js';
import type { Incident } from '../../model/incident.js';
import { LIMITS } from '../../support/limits.js';
import { blobId, readBlobs } from './blobs.js';
import { neededFiles } from './needed.js';

/** The incident with only the sources that its checks can load or read. The others are named, with their ids. */
export function withNeededSources<T extends Incident>(incident: T): T & { unsealed: Unsealed } {
  const needed = neededFiles(incident.sources, incident.manifest.check);
  const all = [...incident.sources];
  const others = all.filter(([file]) => !needed.has(file));
  return {
    ...incident,
    sources: new Map(all.filter(([file]) => needed.has(file))),
    unsealed: new Map(others.map(([file, content]) => [file, { id: blobId(content), executable: content.executable }])),
  };
}

function onDisk(file: string, id: string): Buffer | undefined {
  try {
    const stats = fs.statSync(file);
    const bytes = stats.isFile() && stats.size <= LIMITS.sourceFileBytes ? fs.readFileSync(file) : undefined;
    return bytes && blobId(bytes) === id ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** The sealed sources, and each unsealed file that `lender` has as it was at sealing: on disk, or in its history. */
export async function withUnsealed(sealed: Files, unsealed: Unsealed | undefined, lender: string): Promise<Sources> {
  if (!unsealed) return sealed;
  const local = new Map([...unsealed].map(([file, { id }]) => [file, onDisk(path.join(lender, file), id)]));
  const wanted = [...unsealed].flatMap(([file, { id }]) => (local.get(file) ? [] : [id]));
  const blobs = await readBlobs(lender, wanted);
  const files = new Map(sealed);
  const lacking = new Set<string>();
  for (const [file, { id, executable }] of unsealed) {
    const bytes = local.get(file) ?? blobs.get(id);
    if (bytes && (local.get(file) || blobId(bytes) === id)) files.set(file, withMode(bytes, executable));
    else lacking.add(file);
  }
  return Object.assign(files, { lacking });
}
