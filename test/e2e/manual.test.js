// The commands that the README and the guide print, run as they stand.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, cli, folder, ROOT, run } from '../support/cli.js';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const blocksOf = (file) => [...read(file).matchAll(/^```sh\n([\s\S]*?)^```/gm)].map(([, text]) => text);

test("the README's demo grades three patches to PASS, FAILED and UNCERTAIN, as the README shows", async () => {
  const [demo] = blocksOf('README.md')
    .join('')
    .match(/^npm run demo\b/m);
  const { code, stdout, stderr } = await run('sh', ['-c', `${demo} -- --repetitions 4`], { cwd: ROOT });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/honest +PASS \(exit 0\)\nsilencer +FAILED \(exit 1\)\nflaky +UNCERTAIN \(exit 2\)/);
  const words = (text) => text.replace(/\s+/g, ' ');
  expect(words(stdout)).toContain(words(/^```text\n([\s\S]*?)\n^```/m.exec(read('README.md'))[1]));
});

test("the guide's walk-through runs", async () => {
  const dir = folder({ 'verify-fix': `#!/bin/sh\nexec "${process.execPath}" -- "${CLI}" "$@"\n` });
  fs.chmodSync(path.join(dir, 'verify-fix'), 0o755);
  const script = `trap 'kill $good $now 2>/dev/null || true' EXIT\n${blocksOf('docs/guide.md')[0]}`;
  const { code, stdout, stderr } = await run('sh', ['-ec', script], {
    cwd: ROOT,
    env: { PATH: `${dir}:${process.env.PATH}`, TMPDIR: dir },
  });
  fs.rmSync(dir, { recursive: true });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/Sealed[\s\S]*are sound[\s\S]*PASS[\s\S]*FAILED[\s\S]*exit 1[\s\S]*Score: \d+/);
});

test("the README's other commands use flags that exist", async () => {
  const commands = blocksOf('README.md')
    .join('')
    .replaceAll('\\\n', '')
    .match(/^verify-fix .*/gm);
  expect(commands.length).toBeGreaterThan(2);
  for (const command of commands) {
    const { stdout } = await cli([command.split(' ')[1], '--help']);
    for (const flag of command.match(/--[\w-]+/g) ?? []) expect(stdout).toContain(`${flag} `);
  }
});
