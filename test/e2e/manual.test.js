// The commands that the README prints, run as they stand.
import { expect, test } from 'vitest';
import { cli, ROOT, run } from '../support/cli.js';
import { blocksOf, read } from '../support/manual.js';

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
