import fs from 'node:fs';
import path from 'node:path';
import { BASELINE, MANIFEST, PATHS } from '../model/bundle-layout.js';
import { fileInTheWay, pathProblem } from '../project/sources/paths.js';
import { fieldsOf, itemsOf } from '../support/input.js';
import { schemaProblems } from '../support/schema.js';
import { PACKAGE_ROOT } from '../support/version.js';

export const manifestProblems = (manifest: unknown): string[] =>
  schemaProblems(
    JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, 'schemas/manifest.schema.json'), 'utf8')),
    manifest,
  ).map((problem) => `${MANIFEST}: ${problem}`);

/** What each item of the baseline's lists must have. More fields may join them within a format version. */
const BASELINE_LISTS: Record<string, Record<string, string>> = {
  tests: { title: 'string' },
  assertions: { matcher: 'string', args: 'list', stack: 'list' },
  steps: { call: 'string', stack: 'list' },
  snapshots: { elements: 'list' },
  faults: { id: 'string', fault: 'object' },
};

const kindOf = (value: unknown) => (Array.isArray(value) ? 'list' : value === null ? 'null' : typeof value);

export function baselineProblems(baseline: unknown): string[] {
  const lists = fieldsOf(baseline);
  const problems = Object.entries(BASELINE_LISTS).flatMap(([name, shape]) => {
    if (!Array.isArray(lists[name])) return [`${name} must be a list`];
    return itemsOf(lists[name]).flatMap((item, index) =>
      Object.entries(shape)
        .filter(([field, kind]) => kindOf(fieldsOf(item)[field]) !== kind)
        .map(([field, kind]) => `${name}.${index}.${field} must be of the type ${kind}`),
    );
  });
  if (!['list', 'null'].includes(kindOf(lists.accounts))) problems.push('accounts must be a list or null');
  return problems.map((problem) => `${BASELINE}: ${problem}`);
}

function listProblems(name: string, list: unknown, beside: string[] = []): string[] {
  if (!Array.isArray(list) || list.some((file) => typeof file !== 'string')) return [`${name} must be a list of paths`];
  const clash = fileInTheWay([...list, ...beside]);
  const unsafe = list.filter(pathProblem).map((file) => `${JSON.stringify(file)} ${pathProblem(file)}`);
  return clash ? [...unsafe, `${JSON.stringify(clash)} is both a file and a folder`] : unsafe;
}

export function pathsProblems(paths: unknown): string[] {
  const { sources, attachments, executables = [], unsealed = {} } = fieldsOf(paths);
  const names = Object.keys(fieldsOf(unsealed));
  const isId = (id: unknown) => typeof id === 'string' && /^[0-9a-f]{40}$/.test(id);
  const hasIds = fieldsOf(unsealed) === unsealed && Object.values(fieldsOf(unsealed)).every(isId);
  return [
    ...listProblems('sources', sources, names),
    ...listProblems('attachments', attachments),
    ...listProblems('executables', executables),
    ...(hasIds ? listProblems('unsealed', names) : ['unsealed must give each path the id of a git blob']),
  ].map((problem) => `${PATHS}: ${problem}`);
}
