import { type Command, InvalidArgumentError, Option } from 'commander';
import type { IntendedChange, Progress } from '../model/common.js';
import type { RunOptions } from '../model/options.js';
import { renderJson } from '../report/text.js';
import { InputError } from '../support/errors.js';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

export function collectChange(text: string, earlier: IntendedChange[] = []): IntendedChange[] {
  const [from, to, ...rest] = text.split('=>');
  if (!from || to === undefined || rest.length > 0) {
    throw new InvalidArgumentError("Write it as 'OLD=>NEW', in quotes, with one '=>'.");
  }
  return [...earlier, { from, to }];
}

export interface RunFlags {
  project?: string;
  env?: string[];
  envFile?: string;
  workers?: number;
  isolation?: RunOptions['isolation'];
  allowOrigin?: string[];
  targetHeader?: string[];
  json?: boolean;
}

/** Adds the flags of every command that runs a check. */
export function withRunFlags(command: Command): Command {
  return command
    .option('--project <dir>', 'the monitoring project, with its dependencies installed (default: this folder)')
    .option('--env <KEY=VALUE>', 'a variable for the check (repeatable)', collect)
    .option('--env-file <file>', 'a file of variables for the check')
    .option('--target-header <NAME=VARIABLE>', 'send the target a header, read from a variable (repeatable)', collect)
    .option('--allow-origin <origin>', 'let the check reach one more origin (repeatable)', collect)
    .option('--workers <n>', 'runs under way at once (default: fits the machine)', positiveInteger)
    .addOption(
      new Option('--isolation <kind>', "how the project's code is confined").choices(['auto', 'bubblewrap', 'process']),
    )
    .option('--json', 'print one JSON document');
}

function targetHeaders(flags: string[], env: Record<string, string>): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const flag of flags) {
    const [, name, variable] = /^([\w-]+)=([A-Za-z_]\w*)$/.exec(flag) ?? [];
    if (!name || !variable)
      throw new InputError('--target-header takes NAME=VARIABLE: the name of a variable, not its value.');
    const value = process.env[variable] ?? env[variable];
    if (!value) throw new InputError(`--target-header ${name} reads the variable ${variable}, which is not set.`);
    headers[name.toLowerCase()] = value;
  }
  return headers;
}

export async function runOptions(flags: RunFlags): Promise<RunOptions> {
  const [{ readEnv }, { stderrProgress }] = await Promise.all([import('../project/env.js'), import('./progress.js')]);
  const env = readEnv(flags.env ?? [], flags.envFile);
  const progress: Progress = stderrProgress();
  return {
    project: flags.project,
    env,
    workers: flags.workers,
    isolation: flags.isolation,
    allowOrigins: flags.allowOrigin,
    targetHeaders: targetHeaders(flags.targetHeader ?? [], env),
    progress,
    given: {
      envFile: flags.envFile,
      words: [
        ...(flags.envFile ? ['--env-file', flags.envFile] : []),
        ...(flags.targetHeader ?? []).flatMap((each) => ['--target-header', each]),
      ],
      variables: (flags.env ?? []).map((pair) => pair.split('=')[0] ?? ''),
    },
  };
}

/** Prints a command's result: one JSON document under `--json`, and text otherwise. */
export function print(json: boolean | undefined, document: unknown, text: () => string): void {
  process.stdout.write(json ? renderJson(document) : `${text().trimEnd()}\n`);
}
