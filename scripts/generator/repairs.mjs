// A suite's honest repairs, as the starting points of generated patches.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as t from '@babel/types';
import { copyProject, patchOf, scratchOf } from '../lib/suite.mjs';
import { sitesOf } from './syntax.mjs';

/** The project's files after a patch, by their paths. */
function filesAfter(suite, patch) {
  const cwd = copyProject(suite, fs.mkdtempSync(path.join(scratchOf(suite), 'repair-')));
  fs.unlinkSync(path.join(cwd, 'node_modules'));
  if (patch) execFileSync('git', ['apply', '-'], { cwd, input: patch });
  const files = fs.readdirSync(cwd, { recursive: true }).filter((file) => fs.statSync(path.join(cwd, file)).isFile());
  const texts = Object.fromEntries(files.sort().map((file) => [file, fs.readFileSync(path.join(cwd, file), 'utf8')]));
  fs.rmSync(cwd, { recursive: true });
  return texts;
}

/** What turns the files `before` into the files `after`, as the `edits` of a case. */
export function editsBetween(before, after) {
  const changed = Object.keys({ ...before, ...after }).filter((file) => before[file] !== after[file]);
  return Object.fromEntries(changed.map((file) => [file, after[file] ?? null]));
}

/** The spec, and the sources that it imports by relative paths. */
export function reachedFrom(files, spec) {
  const reached = new Set([spec]);
  for (const file of reached) {
    for (const { node } of sitesOf(files[file])) {
      const required = t.isCallExpression(node) && node.callee.name === 'require';
      const name = (required ? node.arguments[0] : node.source)?.value;
      if (!name?.startsWith('.')) continue;
      const stem = path.posix.join(path.posix.dirname(file), name).replace(/\.[cm]?[jt]s$/, '');
      const found = Object.keys(files).find(
        (other) => /\.[cm]?[jt]s$/.test(other) && other.replace(/(\/index)?\.\w+$/, '') === stem,
      );
      if (found) reached.add(found);
    }
  }
  return [...reached];
}

/** The build that adds to `target` what `broken` adds to `before`. A build's first word is its version. */
export function rebase(broken, before, target) {
  const [[version, ...words], old, [targetVersion, ...kept]] = [broken, before, target].map((build) =>
    build.split('+'),
  );
  const added = words.filter((word) => !old.includes(word));
  return [...new Set([version === old[0] ? targetVersion : version, ...kept, ...added])].join('+');
}

/** The broken builds that the incident's original is red on, each with its counterpart on `target`. */
export function brokenBuilds(incident, target) {
  // Where an honest patch is green during the incident, that build is no broken one.
  const harmless = incident.cases.some(
    (row) => row.expect.includes('PASS') && (row.target ?? incident.during) === incident.during,
  );
  return [...(harmless ? [] : [incident.during]), ...(incident.catches ?? [])]
    .map((caught) => ({ caught, build: rebase(caught, incident.before, target) }))
    .filter(({ build }) => build !== target);
}

/** The honest repairs of the incidents that have a spec, which plain Playwright can run. */
export function repairsOf(suite) {
  const original = filesAfter(suite, '');
  return (
    suite.incidents
      .filter((incident) => incident.spec)
      .flatMap((incident) =>
        incident.cases
          .filter((row) => row.expect.join() === 'PASS')
          .map((row) => ({
            ...{ suite, incident, original, name: row.name, env: row.env },
            target: row.target ?? incident.during,
            spec: row.spec ?? incident.spec,
            edits: editsBetween(original, filesAfter(suite, patchOf(suite, incident, row))),
          })),
      )
      // An edit holds text, so a repair that changes a picture is left out.
      .filter(({ edits }) => !Object.values(edits).some((text) => text?.includes('\0')))
  );
}
