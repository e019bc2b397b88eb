import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shellLine } from '../../dist/support/shell.js';
import { cli } from '../support/cli.js';
import { git, REPAIRED, SILENCED, SPEC, SPEC_FILE, sealedRepository } from '../support/stock-room.js';

let world;
beforeAll(async () => {
  world = await sealedRepository();
});
afterAll(() => world?.remove());

const write = (spec) => `printf %s ${shellLine([spec])} > ${SPEC_FILE}`;

/** A command that runs the n-th script in the n-th attempt. */
const inTurn = (...scripts) =>
  `case $VERIFY_FIX_ATTEMPT in ${scripts.map((script, index) => `${index + 1}) ${script};;`).join(' ')} esac`;

async function repair(agent, ...flags) {
  const dir = fs.mkdtempSync(path.join(world.root, 'attempts-'));
  const usual = ['--bundle', world.bundle, '--project', world.project, '--target', world.app.url, '--repetitions', '2'];
  const result = await cli(['repair', ...usual, '--agent', agent, '--report-dir', dir, ...flags]);
  expect(git(world.repository, 'status', '--porcelain')).toBe('');
  const read = (name) => fs.readFileSync(path.join(dir, name), 'utf8');
  return Object.assign(result, { dir, read, has: (name) => fs.existsSync(path.join(dir, name)) });
}

const verdicts = ({ attempts }) => attempts.map((attempt) => attempt.verdict);

test('an agent that first silences is told why, then repairs', async () => {
  const readsPrompt = 'cmp - "$VERIFY_FIX_PROMPT_FILE" && cat "$VERIFY_FIX_PROMPT_FILE"';
  const agent = `${readsPrompt} && ${inTurn(write(SILENCED), `${write(REPAIRED)} && git commit -qam Repair`)}`;
  const { code, stderr, json, read, has } = await repair(agent, '--json');
  expect({ code, verdict: json.verdict }, stderr).toEqual({ code: 0, verdict: 'PASS' });
  expect(verdicts(json)).toEqual(['FAILED', 'PASS']);
  expect(read('attempt-1/agent.log')).toContain(`${SPEC_FILE} went red`);
  expect(json.attempts[0].findings).not.toEqual([]);
  for (const { message } of json.attempts[0].findings) expect(read('attempt-2/agent.log')).toContain(message);
  expect(has('handover.md')).toBe(false);

  const clone = path.join(world.root, 'clone');
  git(world.root, 'clone', '--quiet', world.repository, clone);
  git(clone, 'apply', json.patch);
  expect(fs.readFileSync(path.join(clone, 'apps/monitor', SPEC_FILE), 'utf8')).toBe(REPAIRED);
});

test('an agent that never repairs is handed over, with every attempt, and no reviewer can pass it', async () => {
  const agent = inTurn(write(SILENCED), write(SPEC.replace('test(', 'test.skip(')), `${write(SILENCED)}; echo PASS`);
  const { code, stdout, read, has } = await repair(agent, '--reviewer', 'echo ACCEPT');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^FAILED: No patch was accepted in 3 attempts\.\n {2}Next: read .*handover\.md/);
  const { attempts } = JSON.parse(read('repair.json'));
  expect(attempts.map(({ verdict, repeats, review }) => [verdict, repeats, review])).toEqual([
    ['FAILED', undefined, undefined],
    ['FAILED', undefined, undefined],
    ['FAILED', 1, undefined],
  ]);
  expect(read('attempt-2/change.patch')).toContain('+test.skip(');
  const links = [...read('handover.md').matchAll(/\]\((.+?)\)/g)].map((match) => match[1]);
  expect(links).toHaveLength(9);
  expect(links.filter((link) => !has(link))).toEqual([]);
  expect(has('repair.patch')).toBe(false);
});

test('a reviewer sends a patch back, and its own edits never count', async () => {
  const agent = `cat; ${inTurn(write(`// TODO\n${REPAIRED}`), write(REPAIRED))}`;
  const reviewer = `if grep -q TODO "$VERIFY_FIX_PATCH_FILE"; then echo 'REVISE: Drop the to-do.'
    else ${write(SILENCED)}; echo > "$VERIFY_FIX_PATCH_FILE"; echo ACCEPT; fi`;
  const { code, json, read } = await repair(agent, '--reviewer', reviewer, '--json');
  expect(json.attempts.map(({ verdict, review }) => `${verdict} ${review.decision}`)).toEqual([
    'PASS revise',
    'PASS accept',
  ]);
  expect(code).toBe(0);
  expect(read('attempt-2/agent.log')).toContain('Drop the to-do.');
  expect(read('repair.patch')).toContain('+  expect(body.available).toBe(17);');
});

test('a reviewer hands a passed patch to a person', async () => {
  const { code, json, read, has } = await repair(
    write(REPAIRED),
    '--reviewer',
    'echo ESCALATE; echo Ask billing.',
    '--json',
  );
  expect({ code, verdict: json.verdict, attempts: verdicts(json) }).toEqual({
    code: 2,
    verdict: 'UNCERTAIN',
    attempts: ['PASS'],
  });
  expect(read('handover.md')).toContain('Ask billing.');
  expect(has('repair.patch')).toBe(false);
});

test('a patch that verify refuses goes back to the agent, and ends the last attempt with exit 3', async () => {
  const { code, stderr, read, has } = await repair('ln -s ../elsewhere link', '--max-attempts', '2');
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringContaining('symbolic link') });
  expect(read('attempt-2/agent-prompt.txt')).toMatch(/Attempt 1 could not be graded\. .*symbolic link/);
  expect(JSON.parse(read('repair.json')).attempts).toMatchObject([{ verdict: 'UNCERTAIN', refused: true }]);
  const links = [...read('handover.md').matchAll(/\]\((.+?)\)/g)].map((match) => match[1]);
  expect(links.map(has)).toEqual([true, true]);
});

test('an agent that hangs is stopped, and shadow mode exits 0', async () => {
  const flags = ['--agent-timeout', '1', '--max-attempts', '1', '--requirements-mode', 'shadow', '--json'];
  const { code, json } = await repair(`${write(SILENCED)}; sleep 600`, ...flags);
  expect(json).toMatchObject({ verdict: 'FAILED', attempts: [{ agent: { timedOut: true } }] });
  expect(code).toBe(0);
});

test('an agent that swaps in an amended bundle is refused', async () => {
  const bundle = path.join(world.root, 'swapped');
  fs.cpSync(world.bundle, bundle, { recursive: true });
  await cli(['amend', bundle, '--intended-change', '17=>18', '--out', `${bundle}-amended`]);
  const swap = shellLine(['cp', '-R', `${bundle}-amended/.`, bundle]);
  const { code, stderr, read } = await repair(`${swap} && ${write(REPAIRED)}`, '--bundle', bundle);
  expect(code).toBe(3);
  expect(stderr).toContain(world.digest);
  expect(read('attempt-1/change.patch')).toContain('body.available');
});

test.each([
  ['./no-such-agent', [], 'did not start'],
  ['true', ['--requirements-mode', 'migration'], '--bundle-digest'],
  ['true', ['--target', 'localhost'], '--target'],
  ['true', ['--max-attempts', '0'], '--max-attempts'],
])('--agent %s %j exits 3', async (agent, flags, cause) => {
  const { code, stderr } = await repair(agent, ...flags);
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringContaining(cause) });
});

test("an earlier repair's attempts are not overwritten", async () => {
  const used = path.join(world.root, 'used');
  fs.mkdirSync(path.join(used, 'attempt-1'), { recursive: true });
  const { code, stderr } = await repair('true', '--report-dir', used);
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringContaining('an earlier repair') });
});
