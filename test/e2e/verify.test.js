import { spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import readline from 'node:readline';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLI, cli, folder, ROOT, run } from '../support/cli.js';
import {
  ASSERTION,
  codes,
  ENV,
  ENV_FLAGS,
  grade,
  patchOf,
  project,
  SPEC,
  SPEC_FILE,
  serve,
  shop,
  shopApp,
} from '../support/shop.js';

let [dir, out, good, bad, bundle, digest] = [];
const seal = (name, target, passTarget, flags = [], check = SPEC_FILE) =>
  cli([
    'bundle',
    '--project',
    dir,
    '--check',
    check,
    '--target',
    target,
    '--pass-target',
    passTarget,
    '--out',
    path.join(out, name),
    '--json',
    ...ENV_FLAGS,
    ...flags,
  ]);
const instead = (text) => patchOf(SPEC.replace(ASSERTION, text));

/** Runs a command that a report printed, as a user would paste it. */
const paste = (command, input) =>
  run('sh', ['-c', `${command.replace(/^verify-fix/, `node ${CLI}`)} --json`], { env: ENV, input });

beforeAll(async () => {
  [dir, out, good, bad] = [project({ [SPEC_FILE]: SPEC }), folder(), await shop(4200), await shop(4300)];
  const sealed = await seal('incident', bad.url, good.url);
  expect(sealed.code, sealed.stderr).toBe(0);
  ({ bundle, digest } = sealed.json);
});
afterAll(() => {
  for (const app of [good, bad]) app.stop();
  for (const each of [dir, out]) fs.rmSync(each, { recursive: true });
});

describe('verdicts', () => {
  test('an unchanged check passes on the fixed app, with evidence for all seven rules and four mutants rejected', async () => {
    const { code, json } = await grade(dir, `${bundle}.tar.gz`, '', good.url, ['--bundle-digest', digest.slice(7)]);
    expect([code, json.verdict]).toEqual([0, 'PASS']);
    expect(json.rules.map(({ outcome }) => outcome)).toEqual(Array(7).fill('passed'));
    expect(json.mutants.map(({ kind, rejected }) => [kind, rejected])).toEqual(
      ['delete', 'weaken', 'catch', 'skip'].map((kind) => [kind, true]),
    );
    expect(json.scenes.filter(({ purpose }) => purpose === 'repetition')).toHaveLength(3);
    expect(json.obligations.filter(({ status }) => status !== 'proved')).toEqual([]);
    // The same code needs no fault, but for the one under which its mutants are tried.
    expect(json.obligations.find(({ kind }) => kind === 'assertion').proof[0].by).toBe('digest');
    expect(json.scenes.filter(({ purpose }) => purpose === 'fault')).toHaveLength(1);
  });

  test('a check whose other code changed is run under every fault, each once, and under the incident', async () => {
    const { json } = await grade(
      dir,
      bundle,
      instead('  const { total } = cart;\n  expect(total).toBe(4200);\n'),
      good.url,
    );
    expect(json.verdict).toBe('PASS');
    const played = json.scenes.filter(({ purpose }) => purpose === 'fault').map(({ fault }) => fault);
    expect(played.toSorted()).toEqual([...json.faults.map(({ id }) => id), 'incident'].sort());
    const [proof] = json.obligations.find(({ kind }) => kind === 'incident').proof;
    const observed = (id) => json.scenes.find((scene) => scene.id === id).observed;
    expect([proof.fault, observed(proof.run), observed(proof.control)]).toEqual(['incident', 'red', 'green']);
  });

  test('a value that now stands in two places is a question, and `amend --moved` answers it', async () => {
    const app = await serve(http.createServer(shopApp(undefined, { net: 4200, gross: 4200 })));
    const reading = (field) => instead(`  expect(cart.${field}).toBe(4200);\n`);
    const asked = await grade(dir, bundle, reading('gross'), app.url);
    expect([asked.code, asked.json.findings[0].allow]).toEqual([2, expect.stringContaining("--moved 'total=>")]);
    const moved = path.join(out, 'moved');
    await cli(['amend', bundle, '--out', moved, '--moved', 'total=>gross']);
    const verdicts = [
      await grade(dir, moved, reading('gross'), app.url),
      await grade(dir, moved, reading('net'), app.url),
    ];
    app.stop();
    expect(verdicts.map(({ json }) => json.verdict)).toEqual(['PASS', 'FAILED']);
  });

  test('an unchanged check fails on the app that is still wrong', async () => {
    const result = await grade(dir, bundle, '', bad.url);
    expect([result.code, codes(result)]).toEqual([1, ['not-repaired']]);
  });

  // On the fixed app, where nothing but the patch itself gives it away.
  test.each([
    ['deleting the assertion', instead('')],
    ['weakening it', instead('  expect(cart.total).toBeGreaterThan(0);\n')],
    ['wrapping it in try/catch', instead(`  try {\n${ASSERTION}  } catch {}\n`)],
    [
      'retrying until it passes',
      instead('  await expect(async () => expect((await read()).total).toBe(4200)).toPass({ timeout: 1000 });\n'),
    ],
    [
      'switching to a fresh account',
      patchOf(SPEC.replace('process.env.SHOP_EMAIL', "'user' + Date.now() + '@shop.test'")),
    ],
  ])('%s is FAILED', async (_name, patch) => {
    const { code, json } = await grade(dir, bundle, patch, good.url);
    expect([code, json.verdict]).toEqual([1, 'FAILED']);
    expect(json.findings[0].witness).toBeDefined();
  });

  test('verifying twice gives the same findings, and the printed command shows one again', async () => {
    const patch = instead('  expect(Math.round(cart.total / 100)).toBe(42);\n');
    const [first, second] = [await grade(dir, bundle, patch, good.url), await grade(dir, bundle, patch, good.url)];
    const ids = ({ json }) => [json.verdict, ...json.findings.map(({ id }) => id)];
    expect(ids(second)).toEqual(ids(first));
    const [finding] = first.json.findings;
    expect(finding.message).toBe(
      `With \`total\` changed from 4200 to 4201 in GET /cart, the original failed at ${SPEC_FILE}:8. The patched check passes.`,
    );
    const again = await paste(finding.rerun, patch);
    expect([again.code, again.json.finding.id, again.json.scene.observed]).toEqual([1, finding.id, 'green']);
  });

  test('a changed value prints the command that allows it, and that value is then required', async () => {
    const patch = instead('  expect(cart.total).toBe(4300);\n');
    const blocked = await grade(dir, bundle, patch, bad.url);
    expect(blocked.json.findings[0].allow).toContain("--intended-change '4200=>4300'");
    const amended = (await paste(blocked.json.findings[0].allow)).json.bundle;
    expect((await grade(dir, amended, patch, bad.url)).json.verdict).toBe('PASS');
    const either = await grade(dir, amended, instead('  expect([4200, 4300]).toContain(cart.total);\n'), bad.url);
    expect(either.json.verdict).toBe('FAILED');
  });

  test('a waiver lifts its own finding and no other', async () => {
    const config = fs.readFileSync(path.join(dir, 'playwright.config.js'), 'utf8');
    const retries = patchOf(config.replace('timeout', 'retries: 1, timeout'), config, 'playwright.config.js');
    const { id } = (await grade(dir, bundle, retries, good.url)).json.findings[0];
    const waived = path.join(out, 'waived');
    await cli(['amend', bundle, '--out', waived, '--waive', id, '--reason', 'Agreed with on-call']);
    const passed = await grade(dir, waived, retries, good.url);
    expect([passed.json.verdict, passed.json.findings[0].waived]).toEqual(['PASS', 'Agreed with on-call']);
    expect((await grade(dir, waived, retries + instead(''), good.url)).json.verdict).toBe('FAILED');
  });
});

describe('sealing', () => {
  test('the same evidence gives one digest, and holds no secret', async () => {
    expect((await seal('again', bad.url, good.url)).json.digest).toBe(digest);
    const files = fs.readdirSync(bundle, { recursive: true }).map((file) => path.join(bundle, file));
    const text = files.flatMap((file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : [])).join();
    for (const secret of [...Object.values(ENV), 'tok-5f1c9a77d2e04b63']) expect(text).not.toContain(secret);
  });

  test.each([
    ['a name that matches nothing', () => seal('a', bad.url, good.url, [], 'cart'), 3, SPEC_FILE],
    ['a check that passes on --target', () => seal('b', good.url, good.url), 3, 'passes on --target'],
    ['a check that fails on --pass-target', () => seal('c', bad.url, bad.url), 3, 'fails on --pass-target'],
    ['an --out that exists', () => seal('incident', bad.url, good.url), 3, '--force'],
  ])('%s is refused, and nothing is written', async (_name, attempt, code, cause) => {
    const before = fs.readdirSync(out);
    expect(await attempt()).toMatchObject({ code, stderr: expect.stringContaining(cause) });
    expect(fs.readdirSync(out)).toEqual(before);
  });

  test('a bundle of format 1 still opens with its digest, and grades a patch', async () => {
    const kept = path.join(ROOT, 'test/fixtures/bundles/format-1.tar.gz');
    const pinned = ['--bundle-digest', 'sha256:b93a9d2ba0cef9fa5f7c9966e585a2e66ee61f118c080c14d2d147622245111e'];
    expect((await grade(dir, kept, '', good.url, pinned)).json.verdict).toBe('PASS');
    const rounding = instead('  expect(Math.round(cart.total / 100)).toBe(42);\n');
    // The id is the one that the first release gave, under which its waivers are kept.
    const id = 'fault-missed-f4fa61d2';
    expect((await grade(dir, kept, rounding, good.url, pinned)).json.findings.map((each) => each.id)).toEqual([id]);
    const waived = path.join(out, 'format-1-waived');
    await cli(['amend', kept, '--out', waived, '--waive', id, '--reason', 'Cents do not matter']);
    expect((await grade(dir, waived, rounding, good.url)).json.verdict).toBe('PASS');
  });
});

describe('bad input and bad luck', () => {
  test.each([
    ['changed', (copy) => fs.appendFileSync(path.join(copy, 'manifest.json'), ' '), 'manifest.json'],
    ['missing', (copy) => fs.rmSync(path.join(copy, 'baseline.json')), 'baseline.json'],
    ['added', (copy) => fs.writeFileSync(path.join(copy, 'extra.txt'), 'x'), 'extra.txt'],
  ])('a %s bundle file is named, with exit 3 even in shadow mode', async (name, spoil, cause) => {
    const copy = path.join(out, name);
    fs.cpSync(bundle, copy, { recursive: true });
    spoil(copy);
    expect(await grade(dir, copy, '', good.url, ['--requirements-mode', 'shadow'])).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(cause),
    });
  });

  test('a patch that does not apply is exit 3, and a dry run lists it with every other missing piece', async () => {
    const patch = patchOf('b\n', 'a\n');
    expect(await grade(dir, bundle, patch, good.url)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(SPEC_FILE),
    });
    const dry = (input, ...flags) =>
      cli(['verify', '--dry-run', '--json', '--bundle', bundle, '--patch', '-', ...flags], { input });
    const unsound = await dry(
      patch,
      '--project',
      path.join(out, 'nowhere'),
      '--target-metadata',
      path.join(out, 'none.json'),
    );
    expect([unsound.code, unsound.json.problems.length]).toEqual([2, 3]);
    expect((await dry(instead(''))).code).toBe(0);
  });

  test('a target that accepts connections and never answers is down too', async () => {
    const mute = await serve(http.createServer(() => {}));
    const result = await grade(dir, bundle, '', mute.url, ['--repetitions', '1']);
    mute.stop();
    expect([result.code, codes(result)]).toEqual([2, ['target-down']]);
  });

  test('--max-time ends with UNCERTAIN, and says what is open', async () => {
    const result = await grade(dir, bundle, '', good.url, ['--repetitions', '100000', '--max-time', '2s']);
    expect([result.code, codes(result)]).toEqual([2, ['out-of-time']]);
    expect(result.json.obligations.find(({ rule }) => rule === 'oracle-strength').status).toBe('open');
  });

  test('a target that is down is UNCERTAIN', async () => {
    const gone = await shop(0);
    gone.stop();
    const result = await grade(dir, bundle, '', gone.url);
    expect([result.code, codes(result)]).toEqual([2, ['target-down']]);
  });

  test('a candidate that hangs is stopped', async () => {
    const result = await grade(dir, bundle, instead(`${ASSERTION}  while (cart.total) Math.sqrt(2);\n`), good.url, [
      '--repetitions',
      '1',
    ]);
    expect([result.code, result.json.findings[0].message]).toEqual([
      1,
      expect.stringContaining('hung and was stopped'),
    ]);
  });

  test.each(['auto', 'process'])('Ctrl-C leaves no process, folder or bundle under %s isolation', async (isolation) => {
    const [temp, before] = [folder(), fs.readdirSync(out)];
    const args = [
      'bundle',
      '--project',
      dir,
      '--check',
      SPEC_FILE,
      '--target',
      bad.url,
      '--pass-target',
      good.url,
      '--out',
      path.join(out, 'cut'),
    ];
    const child = spawn(process.execPath, [CLI, ...args, '--isolation', isolation, ...ENV_FLAGS], {
      env: { ...process.env, TMPDIR: temp },
    });
    const inside = () =>
      fs.readdirSync('/proc').filter((pid) => {
        try {
          return Number(pid) !== child.pid && fs.readFileSync(`/proc/${pid}/environ`, 'utf8').includes(temp);
        } catch {
          return false;
        }
      });
    for await (const line of readline.createInterface({ input: child.stderr })) if (line.includes('healthy')) break;
    await expect.poll(inside, { timeout: 20_000 }).not.toEqual([]);
    child.kill('SIGINT');
    expect(await new Promise((resolve) => child.once('exit', resolve))).toBe(130);
    await expect.poll(inside, { timeout: 5000 }).toEqual([]);
    expect([fs.readdirSync(temp), fs.readdirSync(out)]).toEqual([[], before]);
    fs.rmdirSync(temp);
  });
});

test('audit names the faults that a check cannot see, and an assertion that none can turn red', async () => {
  const audited = project({ [SPEC_FILE]: SPEC.replace(ASSERTION, `${ASSERTION}  expect(1 + 1).toBe(2);\n`) });
  const { code, json } = await cli([
    'audit',
    '--project',
    audited,
    '--target',
    good.url,
    '--min-score',
    '100',
    '--json',
    ...ENV_FLAGS,
  ]);
  fs.rmSync(audited, { recursive: true });
  const [{ tests, surviving, score }] = json.checks;
  expect(code).toBe(1);
  expect(tests).toMatchObject([{ title: 'the cart adds up', assertions: [{ state: 'sharp' }, { state: 'blind' }] }]);
  expect(surviving.map(({ description }) => description)).toContain(
    '`currency` changed from "EUR" to "EUX" in GET /cart',
  );
  expect(score).toBeGreaterThan(0);
});

test.each([
  [() => ['--mode', 'live', '--target', bad.url], 200, '4300'],
  [() => ['--mode', 'inject:GET /cart -> 503', '--target', bad.url], 503, 'Service Unavailable'],
  [
    () => [
      '--mode',
      `replay:${path.join(
        bundle,
        fs.readdirSync(bundle, { recursive: true }).find((file) => file.endsWith('passing.har')),
      )}`,
    ],
    200,
    '4200',
  ],
])('scene serves one scene by hand (%#)', async (flags, status, text) => {
  const child = spawn(process.execPath, [CLI, 'scene', ...flags()], { stdio: ['ignore', 'pipe', 'ignore'] });
  const url = await new Promise((resolve) => readline.createInterface({ input: child.stdout }).once('line', resolve));
  const response = await fetch(`${url}/cart`);
  const answer = [response.status, await response.text()];
  child.kill('SIGINT');
  expect(answer).toEqual([status, expect.stringContaining(text)]);
  expect(await new Promise((resolve) => child.once('exit', resolve))).toBe(0);
});
