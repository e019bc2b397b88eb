import type { Command } from 'commander';
import { oneLine } from '../report/text.js';
import { InputError } from '../support/errors.js';
import { targetUrl } from '../support/url.js';
import { positiveInteger } from './common.js';

interface Flags {
  mode: string;
  target?: string;
  port?: number;
  json?: boolean;
}

async function serve({ mode: written, target, port = 0, json }: Flags): Promise<void> {
  const [{ parseMode }, { Scene }] = await Promise.all([import('../proxy/mode.js'), import('../proxy/scene.js')]);
  const mode = parseMode(written);
  const replay =
    mode.type === 'replay'
      ? (await (await import('../capture/evidence.js')).readEvidenceFile(mode.file)).recording
      : undefined;
  const home = replay
    ? (await import('../commands/seal/evidence.js')).originOf(replay, written)
    : new URL(targetUrl(target, '--target')).origin;
  const aliases = replay && target ? [new URL(targetUrl(target, '--target')).origin] : [];
  const scene = new Scene({
    network: { home, aliases, allowed: replay ? 'any' : [], headers: {} },
    replay,
    interceptor: mode.type === 'inject' ? new (await import('../faults/inject.js')).Injector(mode.fault) : undefined,
    onExchange: ({ method, url, status, error }) =>
      process.stderr.write(`${oneLine(`${method} ${url.split('?')[0]} -> ${status || error}`)}\n`),
  });
  const bound = await scene
    .listen(port)
    .catch((error) => Promise.reject(new InputError(`Port ${port} cannot be used: ${error.code}.`)));
  const url = `http://127.0.0.1:${bound}`;
  aliases.push(url, `http://localhost:${bound}`, `https://127.0.0.1:${bound}`);
  process.stdout.write(json ? `${JSON.stringify({ url, mode: written, target: home })}\n` : `${url}\n`);
  process.stderr.write(`Serving ${home} there, directly or as an HTTP proxy. Stop it with Ctrl-C.\n`);
  // Being stopped is how this command ends.
  for (const signal of ['SIGINT', 'SIGTERM']) process.prependListener(signal as NodeJS.Signals, () => process.exit(0));
}

export function register(program: Command): void {
  program
    .command('scene')
    .description('serve one scene by hand')
    .requiredOption('--mode <mode>', "live, replay:<har>, or 'inject:<METHOD> [path] -> <status>'")
    .option('--target <url>', 'the deployment, for live and inject')
    .option('--port <n>', 'the loopback port (default: a free one)', positiveInteger)
    .option('--json', 'print one JSON document')
    .action(serve);
}
