import childProcess from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import workerThreads from 'node:worker_threads';
import { authorityFile, blockedIn, TCP_ROUTES } from '../../support/proxy-protocol.cjs';
import { withWrittenFiles } from './overlay.cjs';
import type { RunSettings } from './protocol.cjs';
import { current, projectDir } from './state.cjs';

type Variables = Record<string, string | undefined>;
interface Options {
  env?: Variables;
  cwd?: string | URL;
}
type Start = (this: unknown, ...args: unknown[]) => unknown;

const PRELOAD = path.join(__dirname, 'in-node-program.cjs');
const routes = process.env[TCP_ROUTES];
const forAll = (names: string[], value: string) => Object.fromEntries(names.map((name) => [name, value]));

const cwdOf = ({ cwd }: Options) => (cwd instanceof URL ? fileURLToPath(cwd) : cwd || undefined);

/** The folders that `npx playwright test` puts first on the PATH. */
const binFolders = (dir: string): string[] =>
  dir === path.dirname(dir) ? [] : [path.join(dir, 'node_modules/.bin'), ...binFolders(path.dirname(dir))];

/** Node gets our own routing. Other programs get the variables that curl, Python and most HTTP clients obey. */
function throughProxy(env: Variables, { socket, port }: RunSettings): Variables {
  return {
    ...env,
    ...forAll(['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'], `http://127.0.0.1:${port}`),
    ...forAll(['no_proxy', 'NO_PROXY'], ''),
    ...forAll(['CURL_CA_BUNDLE', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE'], authorityFile(socket)),
    ...(env.PATH ? { PATH: [...binFolders(projectDir).filter(fs.existsSync), env.PATH].join(path.delimiter) } : {}),
    ...(routes ? { [TCP_ROUTES]: routes } : {}),
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)} ${env.NODE_OPTIONS ?? ''}`.trim(),
    VERIFY_FIX_PROXY: JSON.stringify({ socket, ports: [port, ...current.ports] }),
    npm_config_update_notifier: 'false',
  };
}

/** How many connections the sandbox's network has turned away. Outside a sandbox the count would be the machine's. */
function blockedConnections(): number {
  try {
    if (fs.readFileSync('/proc/1/comm', 'latin1') !== 'bwrap\n') return 0;
    const rows = fs.readFileSync('/proc/net/snmp', 'latin1').split('\n');
    const count = (protocol: string, name: string) => {
      const [names = [], values = []] = rows.filter((row) => row.startsWith(protocol)).map((row) => row.split(' '));
      return Number(values[names.indexOf(name)] ?? 0);
    };
    // A closed port on the loopback, another machine's address, and a name that was looked up.
    return count('Tcp:', 'AttemptFails') + count('Ip:', 'OutNoRoutes') + count('Udp:', 'NoPorts');
  } catch {
    return 0;
  }
}

/** Call as a program starts, and call the result as it ends. A seed script may well ignore that it could not connect. */
function watchForBlocked(program: string, { socket }: RunSettings): () => void {
  const before = blockedConnections();
  return () => {
    if (blockedConnections() === before) return;
    net
      .connect(socket)
      .on('error', () => {})
      .end(blockedIn(program));
  };
}

/** The program that a command starts, without the arguments, which may hold a secret. */
const programOf = (command: unknown) =>
  path.basename(
    String(command)
      .split(/\s+/)
      .find((word) => /^[\w./-]+$/.test(word)) ?? 'sh',
  );

function routeAwaitedPrograms(): void {
  const functions = childProcess as unknown as Record<string, Start>;
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    const real = functions[name];
    functions[name] = (command, ...rest) => {
      const { settings } = current;
      if (!settings) return real?.(command, ...rest);
      const options = (rest.find((each) => each && !Array.isArray(each)) ?? {}) as Options;
      const found = (arg: unknown) => withWrittenFiles(String(arg), cwdOf(options));
      const args = rest.filter(Array.isArray).map((list) => list.map(found));
      const ended = watchForBlocked(programOf(command), settings);
      try {
        return real?.(found(command), ...args, { ...options, env: throughProxy(options.env ?? process.env, settings) });
      } finally {
        ended();
      }
    };
  }
}

/** All the ways to start a program without waiting for it end in one method. */
function routeOtherPrograms(): void {
  const prototype = childProcess.ChildProcess.prototype as unknown as {
    spawn(this: childProcess.ChildProcess, options: Options & { args: string[]; envPairs?: string[] }): unknown;
  };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const { settings } = current;
    if (!settings) return spawn.call(this, options);
    const given = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2)));
    const envPairs = Object.entries(throughProxy(given, settings)).map((pair) => pair.join('='));
    const [file, flag, command] = options.args;
    this.once('exit', watchForBlocked(programOf(flag === '-c' ? command : file), settings));
    const args = options.args.map((arg) => withWrittenFiles(arg, cwdOf(options)));
    return spawn.call(this, { ...options, args, envPairs });
  };
}

/** A thread has a `net` module of its own, so it is routed as a Node program is. */
function routeThreads(): void {
  workerThreads.Worker = class extends workerThreads.Worker {
    constructor(script: string | URL, options: workerThreads.WorkerOptions = {}) {
      const { env = process.env, execArgv = process.execArgv } = options;
      const { settings } = current;
      const routed = settings && typeof env === 'object' && throughProxy(env, settings);
      super(script, routed ? { ...options, env: routed, execArgv: [...execArgv, '--require', PRELOAD] } : options);
    }
  };
}

/** Sends the traffic of the programs and threads that a check starts through the run's proxy. */
export function routePrograms(): void {
  routeAwaitedPrograms();
  routeOtherPrograms();
  routeThreads();
}
