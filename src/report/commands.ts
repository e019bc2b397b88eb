import path from 'node:path';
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

const PATH_FLAGS = ['--bundle', '--patch', '--candidate-project', '--project', '--target-metadata', '--env-file'];

/** From the working folder, so that a command also runs in another checkout, and names no one's home. */
function relative(file: string): string {
  if (file === '-' || !path.isAbsolute(file)) return file;
  return (path.relative('', file) || '.').replace(/^-/, './-');
}

const withRelativePaths = (words: string[]) =>
  words.map((word, index) => (PATH_FLAGS.includes(words[index - 1] ?? '') ? relative(word) : word));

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
  return (
    shellLine(withRelativePaths(['verify-fix', 'witness', id, ...fault, ...flags, ...origins, ...words])) + env.join('')
  );
}

function allowingFlags({ id, change, move, question, waived }: Finding): string[] | undefined {
  const pair = (flag: string, value?: { from: string; to: string }) =>
    value?.from && !`${value.from} ${value.to}`.includes('=>') ? [flag, `${value.from}=>${value.to}`] : undefined;
  const waiver = question ? ['--waive', id, '--reason', 'WHY THIS IS RIGHT'] : undefined;
  return waived === undefined ? (pair('--intended-change', change) ?? pair('--moved', move) ?? waiver) : undefined;
}

/** The command with which a maintainer would allow a changed value, settle a move, or answer a question. */
export function allowCommand(finding: Finding, bundle: string): string | undefined {
  const [flags, from] = [allowingFlags(finding), relative(bundle)];
  const out = `${from.replace(/\.tar\.gz$|\/+$/, '').replace(/^\.$/, '../bundle')}-amended`;
  return flags && shellLine(['verify-fix', 'amend', from, '--out', out, ...flags]);
}
