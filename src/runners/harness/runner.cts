// Playwright's own test runner, with stand-ins for its workers. It decides what runs, and the host runs it.

import path from 'node:path';
import { escapeRegExp } from '../../support/regexp.cjs';
import { ADAPT_KEY, adaptConfig, type UserConfig } from './config.cjs';
import { instrument } from './instrument.cjs';
import { skipEsModuleLoader } from './no-es-modules.cjs';
import type { RunnerJob, ToChild } from './protocol.cjs';
import { current, folders, projectDir, tell } from './state.cjs';
import { noteConfig, standInForWorkers, survey } from './survey.cjs';

const target = process.env.ENVIRONMENT_URL ?? '';
const next = (kind: ToChild['vf']) =>
  new Promise<ToChild>((resolve) =>
    process.on('message', (message: ToChild) => message.vf === kind && resolve(message)),
  );

/** Stays between the global setup and the global teardown while the host runs the tests. */
async function hold(): Promise<void> {
  const released = next('release');
  tell({ vf: 'holding', env: process.env as Record<string, string>, observations: current.seen });
  await released;
}

function start({ mode, config, files, folder, esm }: RunnerJob): void {
  if (!esm) skipEsModuleLoader();
  Reflect.set(globalThis, Symbol.for(ADAPT_KEY), (user: UserConfig) => {
    noteConfig(user);
    return adaptConfig(user, target, folder, mode);
  });
  let held: Promise<void> | undefined;
  standInForWorkers(mode === 'alarm' ? 'failed' : 'passed', esm, async () => {
    held ??= mode === 'setup' ? hold() : undefined;
    await held;
  });
  const exit = process.exit.bind(process);
  const report = process.send?.bind(process);
  // The report may be larger than one write, so the exit waits for it.
  const finish = (code: number | string | null | undefined) => {
    survey.exitCode = Number(code ?? process.exitCode ?? 0);
    report?.({ vf: 'surveyed', survey }, () => exit(survey.exitCode));
  };
  process.exit = finish as typeof process.exit;
  process.once('beforeExit', finish);
  process.channel?.unref();
  if (mode === 'setup') process.channel?.ref();

  const literal = (file: string) => `${escapeRegExp(path.join(projectDir, file))}$`;
  const cli = path.join(folders.runner, 'cli.js');
  process.argv = [process.execPath, cli, 'test', '--config', config, '--pass-with-no-tests', ...files.map(literal)];
  require(cli);
}

const job = next('job');
instrument();
void job.then((message) => {
  if (message.vf !== 'job') return;
  current.settings = message.settings;
  start(message.job);
});
