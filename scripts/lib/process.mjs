import { spawn } from 'node:child_process';
import readline from 'node:readline';

/** Runs a program to its end. With `show`, its output goes to our own instead of being collected. */
export function run(args, { cwd, env, show = false, command = process.execPath } = {}) {
  const started = performance.now();
  const stream = show ? 'inherit' : 'pipe';
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', stream, stream] });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return new Promise((resolve, reject) => {
    child.once('error', reject);
    child.once('close', (code) => resolve({ ...output, code, seconds: (performance.now() - started) / 1000 }));
  });
}

/** Starts a Node script that prints its URL once it listens. */
export async function serve(args) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const kill = () => child.kill();
  process.once('exit', kill);
  const ended = new Promise((resolve) => child.once('exit', resolve)).then(() => process.off('exit', kill));
  const printed = new Promise((resolve) => {
    readline.createInterface({ input: child.stdout }).on('line', (line) => /^https?:\/\//.test(line) && resolve(line));
  });
  const url = await Promise.race([printed, ended.then(() => undefined)]);
  if (!url) throw new Error(`${args.join(' ')} ended before it printed its URL.`);
  return {
    url,
    async stop() {
      kill();
      await ended;
    },
  };
}

/** Makes Ctrl-C an ordinary exit, so that the apps are stopped and the temporary folders removed. */
export function exitOnSignals() {
  // Each running app has a listener, and each suite that is graded calls this.
  process.setMaxListeners(0);
  process.once('SIGINT', () => process.exit(130));
  process.once('SIGTERM', () => process.exit(143));
}
