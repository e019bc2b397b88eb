// One site in several stacks, each in two releases. A build is `STACK-RELEASE`, then words that `shed.mjs` knows.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached } from '../common/install.mjs';
import { launch } from '../common/launch.mjs';
import { STACKS } from './stacks.mjs';

const [first, ...words] = (process.argv[2] ?? 'next-old').split('+');
const [name, release] = first.split('-');
const { sources = name, packages, build, start, isDev } = STACKS[name];
const here = (...parts) => path.join(fileURLToPath(new URL('.', import.meta.url)), ...parts);
const own = here('stacks', sources);
const shared = ['shed.mjs', 'views.jsx'];
const env = { NEXT_TELEMETRY_DISABLED: '1', STACK: name, RELEASE: release };

const digest = createHash('sha256').update(packages[release]);
const files = fs.readdirSync(own, { recursive: true }).map((file) => path.join(own, file));
for (const file of [...shared.map((one) => here(one)), ...files.sort()]) {
  if (fs.statSync(file).isFile()) digest.update(fs.readFileSync(file));
}

const dir = cached(`toolshed-${first}-${digest.digest('hex').slice(0, 8)}`, (cwd) => {
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 2, 2] });
  fs.cpSync(own, cwd, { recursive: true });
  for (const file of shared) fs.copyFileSync(here(file), path.join(cwd, file));
  fs.writeFileSync(path.join(cwd, 'package.json'), '{ "type": "module" }');
  run('npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', ...packages[release].split(' '));
  if (isDev) return;
  const [program, ...args] = build(release);
  run(path.join(cwd, 'node_modules/.bin', program), ...args);
});

const commandOf = ([script, ...args]) => [process.execPath, path.join(dir, script), ...args];
const origin = await launch(words.includes('login') ? '/login' : '/sign-in', (port) => ({
  command: commandOf(start(dir, release, port)),
  cwd: dir,
  signal: isDev ? 'SIGTERM' : undefined,
  env: {
    ...env,
    ...{
      NODE_ENV: isDev ? 'development' : 'production',
      HOST: '127.0.0.1',
      PORT: port,
      ORIGIN: `http://127.0.0.1:${port}`,
    },
    NODE_OPTIONS: `--require ${JSON.stringify(here('offline.cjs'))}`,
    SHED_WORDS: words.join('+'),
  },
}));
console.log(origin);
