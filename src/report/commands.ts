import type { Finding } from '../model/finding.js';
import type { VerifyOptions } from '../model/options.js';
import { shellLine } from '../support/shell.js';

const FLAGS = {
  bundle: '--bundle',
  patch: '--patch',
  candidateProject: '--candidate-project',
  base: '--base',
  candidateRevision: '--candidate-revision',
  project: '--project',
  target: '--target',
  targetRevision: '--target-revision',
  targetMetadata: '--target-metadata',
  executor: '--executor',
  repetitions: '--repetitions',
} as const;

/** The command that shows a finding again. It names the check's variables, and takes their values from the shell. */
export function rerunCommand({ id, rule, witness }: Finding, options: VerifyOptions): string {
  const fault = rule === 'mutation-gate' && witness?.fault ? ['--fault', witness.fault.id] : [];
  const flags = Object.entries(FLAGS).flatMap(([key, flag]) => {
    const value = options[key as keyof typeof FLAGS];
    return value === undefined ? [] : [flag, String(value)];
  });
  const origins = (options.allowOrigins ?? []).flatMap((origin) => ['--allow-origin', origin]);
  const { words = [], variables = Object.keys(options.env ?? {}) } = options.given ?? {};
  const env = variables.filter((name) => /^\w+$/.test(name)).map((name) => ` --env ${name}="$${name}"`);
  return shellLine(['verify-fix', 'witness', id, ...fault, ...flags, ...origins, ...words]) + env.join('');
}

/** The command with which a maintainer would allow a changed value. */
export function allowCommand({ change }: Finding, bundle: string): string | undefined {
  const from = bundle.replace(/\.tar\.gz$|\/+$/, '');
  if (!change || change.from === '' || `${change.from} ${change.to}`.includes('=>')) return undefined;
  return shellLine([
    'verify-fix',
    'amend',
    bundle,
    '--out',
    `${from}-amended`,
    '--intended-change',
    `${change.from}=>${change.to}`,
  ]);
}
