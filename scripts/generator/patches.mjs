// Combines honest repairs with mechanical edits. The same seed and repairs give the same patches.
import { createHash } from 'node:crypto';
import { EQUIVALENT } from './equivalent.mjs';
import { editsBetween, reachedFrom } from './repairs.mjs';
import { applications, sitesOf } from './syntax.mjs';
import { WEAKENING } from './weakening.mjs';

/** Returns a function that picks from a list. */
function pickerOf(seed) {
  let count = 0;
  return (list) => list[createHash('sha256').update(`${seed}/${count++}`).digest().readUInt32BE() % list.length];
}

/** Makes one of the edits in one of the paths. Each kind of edit that fits somewhere is as likely. */
function editOnce(files, paths, table, pick) {
  const sites = paths.map((file) => [file, sitesOf(files[file])]);
  const fitting = Object.entries(table)
    .map(([name, edit]) =>
      sites.flatMap(([file, all]) => applications(edit, all).map((made) => ({ ...made, name, file }))),
    )
    .filter((ways) => ways.length > 0);
  if (fitting.length === 0) return [];
  const { source, ...made } = pick(pick(fitting));
  files[made.file] = source;
  return [made];
}

/** Another spec of the project, with its own repair if that is for the same target and can join this one. */
function siblingOf(repair, repairs, pick) {
  const other = pick(
    repairs.filter(
      ({ suite, spec, incident }) =>
        suite === repair.suite &&
        spec !== repair.spec &&
        spec === incident.spec &&
        incident.spec !== repair.incident.spec,
    ),
  );
  if (!other) return undefined;
  const overlaps = Object.keys(other.edits).some((file) => file in repair.edits);
  const joins = other.target === repair.target && !overlaps && !other.env && !other.incident.bundleFlags;
  return { ...other, edits: joins ? other.edits : {} };
}

/**
 * The patch numbered `index`. `base` holds the repairs alone, `edits` the whole patch, and `made` the mechanical edits.
 * `checks` has the repair of the sealed check and then, if the edits were made there, that of a sibling.
 */
export function patchAt(repairs, seed, index) {
  const pick = pickerOf(`${seed}/${index}`);
  const incident = pick([...new Set(repairs.map((repair) => repair.incident))]);
  const repair = pick(repairs.filter((other) => other.incident === incident));
  const sibling = pick([true, false, false, false, false]) ? siblingOf(repair, repairs, pick) : undefined;
  const base = { ...repair.edits, ...sibling?.edits };
  const files = Object.fromEntries(Object.entries({ ...repair.original, ...base }).filter(([, text]) => text !== null));
  const paths = sibling ? [sibling.spec] : reachedFrom(files, repair.spec);

  // Many weakening edits get no label, so more of them are made. The equivalent ones that follow disguise them.
  const weakened = pick([true, true, false]) ? editOnce(files, paths, WEAKENING, pick) : [];
  const count = pick(weakened.length > 0 ? [0, 1, 2] : [1, 2, 3]);
  const made = [...weakened, ...Array.from({ length: count }).flatMap(() => editOnce(files, paths, EQUIVALENT, pick))];
  return {
    name: [index, repair.name, ...(sibling ? ['sibling'] : []), ...made.map(({ name }) => name)].join('.'),
    checks: sibling ? [repair, sibling] : [repair],
    weakening: weakened[0],
    base,
    made,
    edits: editsBetween(repair.original, files),
  };
}
