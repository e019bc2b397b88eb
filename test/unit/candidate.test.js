import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeBundle } from '../../dist/bundle/write.js';
import { readEnv } from '../../dist/project/env.js';
import { missingConfigNote } from '../../dist/project/sources/generated.js';
import { readGitChange } from '../../dist/project/sources/git.js';
import { changedFiles, localEnvFiles, localVariables, readProject } from '../../dist/project/sources/read.js';
import { readTargetMetadata } from '../../dist/project/target-metadata.js';
import { commit, git, incident, put, repository, scratch, textsOf } from '../support/io.js';

const fileWith = (content) => path.join(scratch({ file: content }), 'file');

describe('env files', () => {
  const text = `# note\nexport A=1\nB = "x \\"y\\"\\n" # why\nC='a#b $c'\nD=pass#word # why\nE=\nF="l1\nl2"\nG=voilà\n`;
  const values = { A: '1', B: 'x "y"\n', C: 'a#b $c', D: 'pass#word', E: '', F: 'l1\nl2', G: 'voilà' };
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;

  test.each([[text], [windows], [Buffer.from(windows, 'utf16le')], [Buffer.from(windows, 'utf16le').swap16()]])(
    'are read in encoding %#',
    (content) => expect(readEnv(['A=2=3'], fileWith(content))).toEqual({ ...values, A: '2=3' }),
  );

  test.each(['A=1\nhunter2', 'A=1\nB="hunter2', 'A=1\nB="x"hunter2'])(
    'a bad line is named, but not shown: %j',
    (content) => {
      expect(() => readEnv([], fileWith(content))).toThrow(/line 2: (?!.*hunter2)/);
    },
  );

  test('a bad flag is not shown', () => expect(() => readEnv(['hunter2'])).toThrow(/^(?!.*hunter2).*KEY=VALUE/));
});

test('target metadata is read, or all its faults are listed', () => {
  const good = { provider: 'p', deploymentId: 7, revision: 'abc', url: 'https://x.test' };
  expect(readTargetMetadata(fileWith(`\ufeff${JSON.stringify(good)}`))).toEqual({ ...good, deploymentId: '7' });
  expect(() => readTargetMetadata(fileWith('A=hunter2'))).toThrow(/not plain JSON(?!.*hunter2)/);
  expect(() => readTargetMetadata(fileWith('{"provider":"","url":"x.test"}'))).toThrow(
    /deploymentId is missing.*revision is missing.*provider must not be empty.*url must be/s,
  );
});

describe('a project', () => {
  const state = '{"cookies":[{"name":"sid","value":"1"}],"origins":[]}';

  test.each(['with', 'without'])('%s git holds sources only', async (kind) => {
    const sources = { '.gitignore': 'out/\n', '.env.example': 'A=\n', 'tests/test-results/a.spec.ts': 'a' };
    const dir = kind === 'with' ? repository(sources) : scratch(sources);
    put(dir, {
      'new ü.ts': 'new',
      '.env': 'A=1\nCHECKLY_API_KEY=k',
      'out/x.js': '',
      'node_modules/x/index.js': '',
      'test-results/x.txt': '',
      'playwright/.auth/user.json': state,
      'reports/report.json': '{}',
      'reports/report.md': '',
      'large.bin': Buffer.alloc(11 << 20),
    });
    await writeBundle(incident(), path.join(dir, 'incidents/one'));
    fs.renameSync(path.join(dir, 'incidents/one.tar.gz'), path.join(dir, 'alone.tar.gz'));
    const links = { 'link.ts': 'new ü.ts', linked: 'tests', leak: '.env', away: fileWith('x'), loop: 'loop' };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(dir, name));

    const added = { 'new ü.ts': 'new', 'link.ts': 'new', 'linked/test-results/a.spec.ts': 'a' };
    expect(textsOf(await readProject(dir))).toEqual({ ...sources, ...added });
    expect(textsOf(localEnvFiles(dir))).toEqual({ '.env': 'A=1\n', 'playwright/.auth/user.json': state });
  });

  test('gets the ignored tsconfig that its own extends, in every revision, and no other ignored file', async () => {
    const own = '{ "extends": "./.kit/tsconfig.json", "references": [{ "path": "./.kit/secrets.json" }] }';
    const dir = repository({ '.gitignore': '.kit\n', 'tsconfig.json': own });
    expect(missingConfigNote(await readProject(dir))).toContain('names .kit/tsconfig.json, which is not there');
    put(dir, {
      '.kit/tsconfig.json': '{ "extends": "./tsconfig.base" }',
      '.kit/tsconfig.base.json': '{}',
      '.kit/secrets.json': '{}',
    });
    const { before, after } = await readGitChange(dir, 'HEAD');
    for (const files of [before, after, await readProject(dir)]) {
      expect([...files.keys()].filter((file) => file.startsWith('.kit'))).toEqual([
        '.kit/tsconfig.json',
        '.kit/tsconfig.base.json',
      ]);
      expect(missingConfigNote(files)).toBe('');
    }
  });

  test('gives every value of its untracked env files', async () => {
    const dir = repository({ '.env.test': 'B=committed' });
    put(dir, { '.env': 'A=one', '.env.local': 'A=two' });
    expect(await localVariables(dir)).toEqual({ A: 'one', A_2: 'two' });
  });

  test('brings what it imports from its repository, and its workspace', async () => {
    const dir = repository({
      'package.json': '{"workspaces":["apps/*","packages/*"]}',
      'package-lock.json': '{}',
      'apps/web/package.json': '{}',
      'apps/web/a.spec.ts': "import '../../shared/b.js';\nimport { c } from '@acme/kit/c';",
      'shared/b.ts': "export * from './deep';",
      'shared/deep/index.ts': '',
      'shared/unused.ts': '',
      'packages/kit/package.json': '{"name":"@acme/kit"}',
      'packages/kit/c.ts': '',
      'packages/other/package.json': '{"name":"other"}',
    });
    const outside = [
      'package-lock.json',
      'package.json',
      'packages/kit/c.ts',
      'packages/kit/package.json',
      'shared/b.ts',
      'shared/deep/index.ts',
    ];
    expect([...(await readProject(path.join(dir, 'apps/web'))).keys()]).toEqual([
      ...outside.map((file) => `../../${file}`),
      'a.spec.ts',
      'package.json',
    ]);
  });
});

describe('a git change', () => {
  function branched() {
    const dir = repository({ 'web/a.ts': 'a\n', 'web/b.ts': 'b\n', 'app.js': '' });
    git(dir, 'branch', 'fix');
    commit(dir, { 'web/b.ts': 'moved on\n' });
    git(dir, 'checkout', 'fix');
    return { dir, web: path.join(dir, 'web'), head: commit(dir, { 'web/a.ts': null, 'web/c.ts': 'a\n' }) };
  }

  test('runs from the merge base to the revision or the work tree', async () => {
    const { web, head } = branched();
    const clean = await readGitChange(web, 'main');
    expect(textsOf(clean.before)).toEqual({ 'a.ts': 'a\n', 'b.ts': 'b\n' });
    expect(textsOf(clean.after)).toEqual({ 'c.ts': 'a\n', 'b.ts': 'b\n' });
    expect(clean).toMatchObject({ projectPath: 'web', revision: head });

    put(web, { 'b.ts': 'edited\n' });
    const dirty = await readGitChange(web, 'main');
    expect([dirty.revision, textsOf(dirty.after)['b.ts']]).toEqual([null, 'edited\n']);
    expect(await readGitChange(web, 'main', head.slice(0, 10))).toEqual(clean);
  });

  test('is not made by Windows line endings, and starts no filter or monitor', async () => {
    const { dir, web, head } = branched();
    const trap = `touch ${path.join(dir, 'ran')}`;
    for (const key of ['core.fsmonitor', 'filter.x.clean', 'filter.x.smudge']) git(dir, 'config', key, trap);
    put(dir, { '.git/info/attributes': '* filter=x', 'web/b.ts': 'b\r\n' });
    const index = fs.readFileSync(path.join(dir, '.git/index'));
    const { before, after, revision } = await readGitChange(web, 'main');
    expect([changedFiles(before, after), revision]).toEqual([['a.ts', 'c.ts'], head]);
    expect(fs.existsSync(path.join(dir, 'ran'))).toBe(false);
    expect(fs.readFileSync(path.join(dir, '.git/index'))).toEqual(index);
  });

  test('in a shallow clone names a fetch command that works', async () => {
    const clone = scratch();
    git(clone, 'clone', '--depth=1', `file://${branched().dir}`, '.');
    const { message } = await readGitChange(clone, 'origin/main').catch((error) => error);
    git(clone, ...message.split('run: git ')[1].split(' '));
    const { before, after } = await readGitChange(clone, 'origin/main');
    expect(changedFiles(before, after)).toEqual(['web/a.ts', 'web/c.ts']);
  });

  test('shows a bundle by its manifest, and a changed pipeline', async () => {
    const { dir, web } = branched();
    await writeBundle(incident(), path.join(web, 'bundle'));
    commit(dir, { '.github/workflows/gate.yml': 'on: push' });
    const { before, after } = await readGitChange(web, 'HEAD~1');
    expect(changedFiles(before, after)).toEqual([
      '../.github/workflows/gate.yml',
      'bundle/checksums.txt',
      'bundle/manifest.json',
    ]);
  });

  test('names bad input', async () => {
    await expect(readGitChange(scratch(), 'main')).rejects.toThrow(/not in a git checkout/);
    await expect(readGitChange(branched().dir, '--all')).rejects.toThrow(/not the name of a commit/);
  });
});
