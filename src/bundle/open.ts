import {
  BASELINE,
  FAILING,
  FORMAT_VERSION,
  MANIFEST,
  PASSING,
  PATHS,
  type Shelf,
  storedName,
} from '../model/bundle-layout.js';
import type { Files, Unsealed } from '../model/common.js';
import { withMode } from '../model/content.js';
import type { Baseline, Manifest } from '../model/incident.js';
import type { Recording } from '../model/recording.js';
import { InputError } from '../support/errors.js';
import { fieldsOf, tryJson } from '../support/input.js';
import { listed } from '../support/schema.js';
import { VERSION } from '../support/version.js';
import { parseHar } from '../traffic/har.js';
import { checkIntegrity } from './integrity.js';
import type { Paths, StoredIncident } from './paths.js';
import { readBundleFiles } from './read.js';
import { baselineProblems, manifestProblems, pathsProblems } from './validate.js';

function normalDigest(pinned: string): string {
  const hex = /^(?:sha256:)?([0-9a-f]{64})$/.exec(pinned.trim().toLowerCase())?.[1];
  if (!hex) throw new InputError('The pinned bundle digest must be 64 hexadecimal digits, with or without "sha256:".');
  return `sha256:${hex}`;
}

/** This comes before all else, since a newer format may lay out its files in another way. */
function refuseNewer(manifest: unknown, what: string): void {
  const { formatVersion } = fieldsOf(manifest);
  if (typeof formatVersion !== 'number' || formatVersion <= FORMAT_VERSION) return;
  throw new InputError(
    `${what} has format version ${formatVersion} in its ${MANIFEST}, which is newer than the version ${FORMAT_VERSION} that verify-fix ${VERSION} reads. Upgrade verify-fix.`,
  );
}

/** Opens a bundle's folder or archive, and checks it against its checksums and the digest that is pinned, if any. */
export async function openBundle(place: string, pinned?: string): Promise<StoredIncident & { digest: string }> {
  const what = `The bundle ${place}`;
  const expected = pinned === undefined ? undefined : normalDigest(pinned);
  const found = await readBundleFiles(place, what);
  refuseNewer(tryJson(found.get(MANIFEST)), what);
  const { files, digest } = checkIntegrity(found, what);
  if (expected !== undefined && expected !== digest) {
    throw new InputError(`${what} does not match the pinned fingerprint. Its digest is ${digest}, not ${expected}.`);
  }

  const problems: string[] = [];
  function required(name: string): Buffer {
    if (!files.has(name)) problems.push(`${name} is missing`);
    return files.get(name) ?? Buffer.alloc(0);
  }
  function checked<T>(name: string, problemsOf: (value: unknown) => string[]): T {
    const value = tryJson(required(name));
    if (value !== undefined) for (const problem of problemsOf(value)) problems.push(problem);
    else if (files.has(name)) problems.push(`${name} is not valid JSON`);
    return value as T;
  }
  const manifest = checked<Manifest>(MANIFEST, manifestProblems);
  const baseline = checked<Baseline>(BASELINE, baselineProblems);
  const paths = checked<Paths>(PATHS, pathsProblems);
  const executables = new Set(problems.length > 0 ? [] : paths.executables);
  const stored = (name: Shelf, file: string) => withMode(required(storedName(name, file)), executables.has(file));
  const shelf = (name: Shelf): Files =>
    new Map(problems.length > 0 ? [] : paths[name].map((file) => [file, stored(name, file)]));
  const [sources, attachments] = [shelf('sources'), shelf('attachments')];
  required(FAILING);
  if (problems.length > 0) throw new InputError(`${what} is not valid:${listed(problems)}`);
  const unsealed: Unsealed = new Map(
    Object.entries(paths.unsealed ?? {}).map(([file, id]) => [
      file,
      { id, executable: executables.has(file) || undefined },
    ]),
  );

  // A dry run and a static rejection never look at the recordings, so each is parsed when it is first used.
  const parsed = new Map<string, Recording>();
  function recording(name: string): Recording {
    const exchanges = parsed.get(name) ?? parseHar(required(name), `${what}: ${name}`);
    parsed.set(name, exchanges);
    files.set(name, Buffer.alloc(0));
    return exchanges;
  }
  return {
    digest,
    manifest,
    baseline,
    sources,
    attachments,
    ...(unsealed.size > 0 ? { unsealed } : {}),
    get failing() {
      return recording(FAILING);
    },
    get passing() {
      return files.has(PASSING) ? recording(PASSING) : null;
    },
  };
}
