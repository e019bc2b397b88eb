import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { runCommand } from '../../dist/commands/repair/command.js';
import { makeCopy } from '../../dist/commands/repair/copy.js';
import { conclude } from '../../dist/commands/repair/outcome.js';
import { readReview } from '../../dist/commands/repair/review.js';
import { applyPatch } from '../../dist/project/patch/apply.js';
import { folder } from '../support/cli.js';
import { git } from '../support/stock-room.js';

const root = folder({ 'node_modules/lent/index.js': 'module.exports = "lent";' });
afterAll(() => fs.rmSync(root, { recursive: true }));

const sh = (dir, command, timeoutMs = 30_000) => runCommand({ command, dir, input: '', env: {}, timeoutMs });
const asFiles = (texts) => new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));

describe("the agent's copy", () => {
  const before = { '.gitattributes': '* text=auto\n', 'a.js': 'one\r\n', 'old.js': 'old\n', '../shared/b.js': 'two\n' };
  const after = {
    '.gitattributes': '* text=auto\n',
    'a.js': 'uno\r\n',
    'né w.bin': '\0\x01',
    '../shared/b.js': 'dos\n',
  };
  const EDIT = String.raw`printf 'uno\r\n' > a.js; rm old.js; printf '\0\1' > 'né w.bin'; echo dos > ../shared/b.js`;

  async function edited(command) {
    const copy = makeCopy(asFiles(before), path.join(root, 'apps/monitor'));
    onTestFinished(copy.remove);
    expect(await sh(copy.dir, command)).toMatchObject({ exitCode: 0 });
    return copy;
  }

  test.each([
    'true',
    'git add -A && git commit -qm mine',
    'rm -rf ../.git',
    'mkdir test-results && touch test-results/x',
  ])('gives the exact change after: %s', async (then) => {
    const copy = await edited(`${EDIT} && ${then}`);
    expect(applyPatch(asFiles(before), copy.patch())).toEqual(asFiles(after));
  });

  test("gives a patch that git applies at the root of the user's repository", async () => {
    const project = (name) => path.join('apps/monitor', name);
    const repository = folder(
      Object.fromEntries(
        Object.entries(before)
          .slice(1)
          .map(([name, text]) => [project(name), text]),
      ),
    );
    onTestFinished(() => fs.rmSync(repository, { recursive: true }));
    const copy = await edited(EDIT);
    git(repository, 'apply', copy.beside('root.patch', copy.rootPatch('apps/monitor/')));
    for (const [name, text] of Object.entries(after).slice(1)) {
      expect(fs.readFileSync(path.join(repository, project(name)), 'utf8')).toBe(text);
    }
  });

  test("lends the user's packages, and hides the repository of a hook that we run in", async () => {
    vi.stubEnv('GIT_DIR', path.join(root, 'hooked.git'));
    onTestFinished(() => vi.unstubAllEnvs());
    const copy = await edited(`test "$(node -p 'require("lent")')" = lent && git log`);
    expect(copy.patch()).toHaveLength(0);
  });
});

test.each([
  ['ends', 'sleep 600 & echo $!', 30_000, false],
  ['runs out of time', 'sleep 600 & echo $!; wait', 1000, true],
])('what a command started is stopped when it %s', async (_, command, limit, timedOut) => {
  const result = await sh(root, command, limit);
  expect(result.timedOut).toBe(timedOut);
  const state = async () => (await sh(root, `cut -d ' ' -f 3 /proc/${Number(result.stdout)}/stat`)).stdout.trim();
  await expect.poll(state, { timeout: 10_000 }).toMatch(/^Z?$/);
});

test.each([
  ['ACCEPT\n', 0, 'accept'],
  ['\nACCEPT: fine', 0, 'accept'],
  ['REVISE\nRename it.', 0, 'revise'],
  ['ESCALATE', 0, 'escalate'],
  ['ACCEPT', 1, 'escalate'],
  ['ACCEPT', null, 'escalate'],
  ['', 0, 'escalate'],
  ['PASS', 0, 'escalate'],
  ['I cannot ACCEPT', 0, 'escalate'],
  ['ACCEPT would be wrong', 0, 'escalate'],
])('a reviewer that prints %j and exits %s means %s', (stdout, exitCode, decision) => {
  expect(readReview({ stdout, exitCode, timedOut: false }).decision).toBe(decision);
});

test('no review turns another verdict into PASS', () => {
  const verdictAfter = (verdict, decision) => {
    const attempt = { number: 1, patch: Buffer.alloc(0), report: { verdict, summary: {} }, review: { decision } };
    return conclude([attempt], 'enforce', root).verdict;
  };
  const table = ['PASS', 'FAILED', 'UNCERTAIN'].map((v) =>
    ['accept', 'revise', 'escalate'].map((d) => verdictAfter(v, d)),
  );
  expect(table).toEqual([['PASS', 'UNCERTAIN', 'UNCERTAIN'], Array(3).fill('FAILED'), Array(3).fill('UNCERTAIN')]);
});
