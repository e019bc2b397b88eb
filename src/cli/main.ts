#!/usr/bin/env -S node --
// Without the `--`, Node takes a check's --env-file for its own.

import { Command, CommanderError } from 'commander';
import { inert, renderJson } from '../report/text.js';
import { InputError, messageOf, Unevaluable } from '../support/errors.js';
import { VERSION } from '../support/version.js';

/** Each module exports `register(program)`, and loads what does the work only when its command runs. */
const COMMANDS = [
  'review',
  'bundle',
  'verify',
  'diff',
  'audit',
  'inspect',
  'amend',
  'witness',
  'scene',
  'repair',
  'init',
  'doctor',
];

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 3;
  if (error instanceof InputError) return 3;
  return error instanceof Unevaluable ? 2 : 4;
}

function fail(error: unknown): void {
  const exitCode = exitCodeOf(error);
  // Text from a project may be in the message, and must not reach a CI runner as a workflow command.
  const message = inert(exitCode === 4 && error instanceof Error ? (error.stack ?? error.message) : messageOf(error));
  if (exitCode === 4) process.stderr.write(`verify-fix hit a bug of its own:\n${message}\n`);
  else if (!(error instanceof CommanderError)) process.stderr.write(`verify-fix: ${message}\n`);
  const document = renderJson({ error: { message }, exitCode });
  process.stdout.write(exitCode !== 0 && process.argv.includes('--json') ? document : '', () => process.exit(exitCode));
}

// Exiting runs the steps in support/cleanup, which end our processes and remove our folders.
for (const [signal, code] of [
  ['SIGHUP', 129],
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const) {
  process.on(signal, () => process.exit(code));
}
process.on('uncaughtException', fail);
process.stdout.on('error', () => process.exit(process.exitCode ?? 4));

const program = new Command('verify-fix')
  .description('Grades changes to end-to-end tests and monitoring checks by what they still catch.')
  .version(VERSION)
  .showHelpAfterError('Add --help for the flags.')
  .exitOverride();

try {
  const named = COMMANDS.filter((name) => name === process.argv[2]);
  for (const name of named.length > 0 ? named : COMMANDS) (await import(`./${name}.js`)).register(program);
  await program.parseAsync();
} catch (error) {
  fail(error);
}
