// The library of sealed incidents: those that a review adds to it, and those that a changed test is held to.

import fs from 'node:fs';
import path from 'node:path';
import { MANIFEST } from '../../model/bundle-layout.js';
import type { Incident } from '../../model/incident.js';
import type { ReviewOptions, ReviewReport } from '../../model/review.js';
import { digestOf } from '../../support/digest.js';
import { InputError } from '../../support/errors.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { sealIncident } from '../seal/seal.js';
import { openIncident } from '../verify/inputs.js';
import { projectSecrets } from '../verify/secrets.js';
import type { Test } from './find/inventory.js';
import type { Unit } from './find/plan.js';

const ARCHIVE = '.tar.gz';

/** A bundle, with the tests that its check now consists of. Where `before` is empty, the base has none of them. */
export interface PastIncident {
  name: string;
  incident: Incident & { digest: string };
  before: Test[];
  after: Test[];
  /** The units that change it. */
  units: Unit[];
}

function bundlesIn(dir: string): string[] {
  const isBundle = (place: string) => fs.existsSync(path.join(place, MANIFEST));
  if (isBundle(dir)) return [dir];
  const places = fs
    .readdirSync(dir)
    .sort()
    .map((name) => path.join(dir, name));
  // A folder and its archive are one bundle.
  return places.filter(
    (place) => isBundle(place) || (place.endsWith(ARCHIVE) && !isBundle(place.slice(0, -ARCHIVE.length))),
  );
}

function isSealedIn({ manifest: { check }, baseline }: Incident, test: Test): boolean {
  if (check.kind !== 'playwright') return test.id === check.id;
  return test.file === check.file && baseline.tests.some(({ title }) => title === test.title);
}

export async function pastIncidents(
  options: ReviewOptions,
  base: Test[],
  head: Test[],
  all: Unit[],
): Promise<PastIncident[]> {
  const found: PastIncident[] = [];
  for (const bundle of options.bundles === undefined ? [] : bundlesIn(options.bundles)) {
    const { incident } = await openIncident({ ...options, bundle });
    const before = base.filter((test) => isSealedIn(incident, test));
    const units = all.filter((unit) => unit.before.some((test) => before.includes(test)));
    const untouched = before.filter((test) => !units.some((unit) => unit.before.includes(test)));
    const kept = head.filter((test) => untouched.some(({ id }) => id === test.id));
    const after = [...kept, ...units.flatMap((unit) => unit.after)].filter(({ isOff }) => !isOff);
    found.push({ name: path.basename(bundle), incident, before, after, units });
  }
  return found;
}

export function makeSealFolder(dir: string): void {
  try {
    fs.mkdirSync(dir, { recursive: true });
  } catch (error) {
    throw new InputError(
      `--seal names ${dir}, which cannot be made a folder: ${(error as NodeJS.ErrnoException).code}.`,
    );
  }
}

/** Selects these tests of a file and no others, as `--grep` does. */
const grepFor = (tests: Test[]) =>
  tests
    .map(({ file, title }) => `${escapeRegExp(`${path.basename(file)} ${title.replaceAll(' › ', ' ')}`)}( @\\S+)*$`)
    .join('|');

/** Writes the bundle of a unit's incident. A test has one for each base commit, so a second review replaces it. */
export async function keepIncident(
  incident: Incident,
  { id, before }: Unit,
  dir: string,
  commit: string,
  options: ReviewOptions,
): Promise<NonNullable<ReviewReport['sealed']>[number]> {
  const { manifest, sources } = incident;
  const grep = manifest.check.kind === 'playwright' ? grepFor(before) : undefined;
  const words = (before[0]?.title ?? id).toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const out = path.join(dir, [...words.slice(0, 8), digestOf(id, commit).slice(0, 8)].join('-'));
  const secrets = await projectSecrets(options.project ?? '.', sources, options);
  const named = { ...incident, manifest: { ...manifest, check: { ...manifest.check, grep } } };
  const { bundle, digest } = await sealIncident(named, secrets, out, true);
  return { check: id, bundle, digest };
}
