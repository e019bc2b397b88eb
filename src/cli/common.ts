import { type Command, InvalidArgumentError, Option } from 'commander';
import type { IntendedChange, Progress } from '../model/common.js';
import type { RunOptions } from '../model/options.js';
import { renderJson } from '../report/text.js';
import { InputError } from '../support/errors.js';
import { parseAddress } from '../support/tcp-address.cjs';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

const UNIT_MS = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Reads `90s`, `5m`, `1h30m` or `1500ms` as milliseconds. */
export function duration(text: string): number {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h)/g)];
  const ms = parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS], 0);
  // A timer cannot wait for longer than 2^31 ms.
  if (parts.map(([part]) => part).join('') !== text || ms < 1 || ms > 500 * UNIT_MS.h) {
    throw new InvalidArgumentError('Give a time above zero and up to 500h with its unit (h, m, s or ms), such as 90s.');
  }
  return Math.round(ms);
}

function collectOrigin(text: string, earlier: string[] = []): string[] {
  if (!/^(http|ws)s?:\/\//i.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Write it with its scheme, such as https://cdn.example.com.');
  // A WebSocket begins as an HTTP request, and the proxy knows it by that origin.
  return [...earlier, text.replace(/^ws/i, 'http')];
}

function collectAddresses(text: string, earlier: string[] = []): string[] {
  const given = text.split(/[\s,]+/).filter(Boolean);
  if (!given.every(parseAddress)) throw new InvalidArgumentError('Write it as HOST:PORT, such as localhost:5432.');
  return [...earlier, ...given];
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
  allowTcp?: string[];
  targetHeader?: string[];
  json?: boolean;
}

export const configOption = (): Option =>
  new Option('--config <file>', "Playwright's config (default: the usual one, or the only one)").env('VF_CONFIG');

/** Adds the flags of every command that runs a check. */
export function withRunFlags(command: Command): Command {
  return command
    .option('--project <dir>', 'the monitoring project, with its dependencies installed (default: this folder)')
    .option('--env <KEY=VALUE>', 'a variable for the check (repeatable)', collect)
    .option('--env-file <file>', 'a file of variables for the check')
    .option('--target-header <NAME=VARIABLE>', 'send the target a header, read from a variable (repeatable)', collect)
    .option('--allow-origin <origin>', 'let the check reach one more origin (repeatable)', collectOrigin)
    .addOption(
      new Option('--allow-tcp <HOST:PORT>', 'let the check reach a database or another TCP server (repeatable)')
        .argParser(collectAddresses)
        .env('VF_ALLOW_TCP'),
    )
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
    allowTcp: flags.allowTcp,
    targetHeaders: targetHeaders(flags.targetHeader ?? [], env),
    progress,
    given: {
      envFile: flags.envFile,
      words: [
        ...(flags.envFile ? ['--env-file', flags.envFile] : []),
        ...(flags.targetHeader ?? []).flatMap((each) => ['--target-header', each]),
        ...(flags.allowTcp ?? []).flatMap((each) => ['--allow-tcp', each]),
      ],
      variables: (flags.env ?? []).map((pair) => pair.split('=')[0] ?? ''),
    },
  };
}

/** Prints a command's result: one JSON document under `--json`, and text otherwise. */
export function print(json: boolean | undefined, document: unknown, text: () => string): void {
  process.stdout.write(json ? renderJson(document) : `${text().trimEnd()}\n`);
}
