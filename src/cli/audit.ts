import { type Command, InvalidArgumentError } from 'commander';
import type { Audit, AuditedAssertion, CheckAudit } from '../commands/audit.js';
import { inert } from '../report/text.js';
import { configOption, print, type RunFlags, runOptions, withRunFlags } from './common.js';

type Flags = RunFlags & { check?: string; grep?: string; target: string; minScore?: number };

function percentage(text: string): number {
  if (!/^\d+(\.\d+)?%?$/.test(text) || Number.parseFloat(text) > 100)
    throw new InvalidArgumentError('It must be a number from 0 to 100.');
  return Number.parseFloat(text);
}

function assertionLine({ text, location, state, faults }: AuditedAssertion): string {
  const verdict = { sharp: `catches ${faults}`, blind: 'NO FAULT TURNS IT RED', 'not-reached': 'NOT REACHED' }[state];
  return `    - ${text}${location ? `  ${location.file}:${location.line}` : ''}  ${verdict}`;
}

function checkLines({ check, error, tests, caught, surviving, score }: CheckAudit): string[] {
  if (error) return [`Check ${check} was not audited. ${error}`, ''];
  return [
    `Check ${check} scores ${score ?? 'nothing'}: it catches ${caught} of ${caught + surviving.length} faults.`,
    ...tests.flatMap(({ title, assertions }) => [
      `  Test "${title}"${assertions.length === 0 ? ' asserts nothing of its own.' : ''}`,
      ...assertions.map(assertionLine),
    ]),
    ...(surviving.length > 0
      ? ['  It stays green with:', ...surviving.map(({ description }) => `    - ${description}`)]
      : []),
    '',
  ];
}

function exitCodeOf({ checks }: Audit, minScore = 0): number {
  if (checks.some(({ error, score }) => !error && (score ?? 0) < minScore)) return 1;
  return checks.some(({ score }) => score === null) ? 2 : 0;
}

export function register(program: Command): void {
  const command = program
    .command('audit')
    .description('find the faults that a check cannot see today')
    .requiredOption('--target <url>', 'a deployment on which the check is green')
    .option('--check <name>', 'a spec path or a Checkly logical ID (default: every check)')
    .option('--grep <pattern>', 'only the tests of the spec whose title matches')
    .addOption(configOption())
    .option('--min-score <0-100>', 'exit 1 if a check scores less', percentage);
  withRunFlags(command).action(async (flags: Flags) => {
    const [{ audit }, options] = await Promise.all([import('../commands/audit.js'), runOptions(flags)]);
    const result = await audit({ ...flags, ...options, env: options.env });
    const exitCode = exitCodeOf(result, flags.minScore);
    print(flags.json, { ...result, exitCode }, () =>
      [...result.checks.flatMap(checkLines), `Score: ${result.score ?? 'none'}`]
        .map((line) => inert(line.replaceAll('\n', ' ')))
        .join('\n'),
    );
    process.exitCode = exitCode;
  });
}
