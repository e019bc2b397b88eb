// Cases from checks that are written anew. Each file in a suite's folder `anew` is named CHECK.STYLE.ts, and brings the
// files that it imports from `anew/support`.
import fs from 'node:fs';
import { labelled } from './rows.mjs';

const builds = (release, faults) => faults.split(' ').map((fault) => `${release}+${fault}`);
const specOf = (name) => `tests/${name}.spec.ts`;

/**
 * `catches` names the faults that each check catches. A slip is a rewrite, a name, the fault that it then lets through,
 * and the one edit that makes it do so.
 */
export function writtenAnew(folder, { story, catches, slips }) {
  const textOf = (file) => fs.readFileSync(new URL(file, folder), 'utf8');
  const filesOf = (rewrite) => {
    const text = textOf(`${rewrite}.ts`);
    const helpers = [...text.matchAll(/'\.\/(support\/\w+)'/g)].map(([, name]) => `${name}.ts`);
    return [[specOf(rewrite.split('.')[0]), text], ...helpers.map((file) => [`tests/${file}`, textOf(file)])];
  };

  const incidents = Object.entries(catches).map(([name, faults]) => {
    const slipped = slips.filter(([rewrite]) => rewrite.startsWith(`${name}.`)).map(([, , fault]) => `v1+${fault}`);
    return {
      ...{ name, story, before: 'v1', during: 'v2', check: specOf(name), spec: specOf(name) },
      catches: [...new Set([...builds('v1', faults), ...slipped])],
    };
  });

  const rewrites = fs.readdirSync(folder).filter((file) => file.endsWith('.ts'));
  const honest = rewrites.map((file) => {
    const [incident, name] = file.split('.');
    return {
      ...labelled(incident, name, catches[incident], true),
      edits: Object.fromEntries(filesOf(`${incident}.${name}`)),
      ...{ green: ['v2'], red: builds('v2', catches[incident]) },
    };
  });

  const silencers = slips.map(([rewrite, slip, fault, old, next]) => {
    const [incident, name] = rewrite.split('.');
    return {
      ...labelled(incident, `${name}-${slip}`, fault, false),
      edits: Object.fromEntries(filesOf(rewrite).map(([file, text]) => [file, text.replace(old, next)])),
      green: builds('v2', fault),
    };
  });

  return { incidents, cases: [...honest, ...silencers] };
}
