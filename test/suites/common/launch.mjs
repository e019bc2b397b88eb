// Runs a real application on loopback, for as long as this process lives.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { exitOnSignals } from '../../../scripts/lib/process.mjs';

/** Splits the command line's build into the release that its first word names, and the faults that the others name. */
export function readBuild(releases, faults) {
  const [first, ...words] = (process.argv[2] ?? Object.keys(releases)[0]).split('+');
  const unknown = first in releases ? words.find((word) => !(word in faults)) : first;
  if (unknown) throw new Error(`This app has no build named ${unknown}.`);
  return { version: releases[first], faults: words.flatMap((word) => faults[word]) };
}

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Asks until `ready` gives something true. An error counts as not yet. */
export async function until(what, ready) {
  for (const end = Date.now() + 120_000; Date.now() < end; await sleep(50)) {
    if (await ready().catch(() => false)) return;
  }
  throw new Error(`Waited two minutes for ${what}.`);
}

/**
 * Starts the application in a temporary folder, and returns its origin once `readyPath` answers.
 * `describe(port)` gives the `command` with its arguments, any more `env`, the `files` to write there first, and
 * perhaps another `cwd`, and the `signal` that ends it together with its own children.
 */
export async function launch(readyPath, describe) {
  const port = await freePort();
  const { command, files = {}, env: more, cwd: elsewhere, signal = 'SIGKILL' } = describe(port);
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'suite-app-'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  const env = { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd, ...more };
  const child = spawn(command[0], command.slice(1), { cwd: elsewhere ?? cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      log = `${log}${text}`.slice(-2000);
    });
  }
  child.once('close', (code) => {
    console.error(`${command[0]} ended with ${code}.\n${log}`);
    process.exit(1);
  });
  exitOnSignals();
  process.once('exit', () => {
    child.kill(signal);
    fs.rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  });
  const origin = `http://127.0.0.1:${port}`;
  await until(`${command[0]} to start`, async () => (await fetch(origin + readyPath)).ok);
  return origin;
}
