import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openBundle } from '../../dist/bundle/open.js';
import { writeBundle } from '../../dist/bundle/write.js';
import { applyPatch } from '../../dist/project/patch/apply.js';
import { readGitChange } from '../../dist/project/sources/git.js';
import { changedFiles, readProject } from '../../dist/project/sources/read.js';
import { openSite } from '../../dist/project/workspace/workspace.js';
import { ROOT } from '../support/cli.js';
import { commit, git, incident, put, repository, scratch } from '../support/io.js';

const executables = (files) => [...files].flatMap(([file, content]) => (content.executable ? [file] : [])).sort();
const chmod = (dir, mode, ...files) => {
  for (const file of files) fs.chmodSync(path.join(dir, file), mode);
};

function withScripts() {
  const dir = repository({ 'edited.sh': 'a\n', 'moved.sh': 'b\n', 'loses.sh': 'c\n', 'gains.sh': 'd\n' });
  chmod(dir, 0o755, 'edited.sh', 'moved.sh', 'loses.sh');
  commit(dir);
  return dir;
}

test('the executable bit follows a work tree, a commit and a patch alike', async () => {
  const dir = withScripts();
  const sealed = await readProject(dir);
  git(dir, 'mv', 'moved.sh', 'renamed.sh');
  put(dir, { 'edited.sh': 'A\n', 'new.sh': 'e\n' });
  chmod(dir, 0o755, 'gains.sh', 'new.sh');
  chmod(dir, 0o644, 'loses.sh');
  const workTree = await readGitChange(dir, 'HEAD');
  const head = commit(dir);
  const patched = applyPatch(sealed, git(dir, 'diff', 'HEAD~1'));
  // The commit's modes count, whatever is on disk by now.
  chmod(dir, 0o644, 'gains.sh');
  const committed = await readGitChange(dir, 'HEAD~1', head);

  expect(executables(committed.before)).toEqual(['edited.sh', 'loses.sh', 'moved.sh']);
  for (const after of [workTree.after, committed.after, patched]) {
    expect(executables(after)).toEqual(['edited.sh', 'gains.sh', 'new.sh', 'renamed.sh']);
    expect(changedFiles(sealed, after)).toEqual(expect.arrayContaining(['gains.sh', 'loses.sh']));
  }
});

test('where git does not trust the modes on disk, those of its index count', async () => {
  const dir = withScripts();
  git(dir, 'config', 'core.fileMode', 'false');
  chmod(dir, 0o777, 'gains.sh');
  chmod(dir, 0o644, 'loses.sh');
  const { before, after } = await readGitChange(dir, 'HEAD');
  expect(changedFiles(before, after)).toEqual([]);
});

test('the bit goes through a bundle into the copy, though no stored file has it', async () => {
  const sources = await readProject(withScripts());
  const { bundle, archive } = await writeBundle(incident({ sources }), path.join(scratch(), 'b'));
  for (const place of [bundle, archive])
    expect(executables((await openBundle(place)).sources)).toEqual(executables(sources));
  const options = { lender: scratch(), env: {}, isolation: 'process', sockets: scratch() };
  const site = openSite((await openBundle(archive)).sources, options);
  onTestFinished(site.remove);
  const isExecutable = (file) => (fs.statSync(path.join(site.dir, file)).mode & 0o100) !== 0;
  expect(['edited.sh', 'gains.sh'].map(isExecutable)).toEqual([true, false]);
});

test('a bundle from before these fields keeps its digest, and a project without such files gets none', async () => {
  const pinned = 'b93a9d2ba0cef9fa5f7c9966e585a2e66ee61f118c080c14d2d147622245111e';
  const old = await openBundle(path.join(ROOT, 'test/fixtures/bundles/format-1.tar.gz'), pinned);
  const { bundle } = await writeBundle(old, path.join(scratch(), 'b'));
  expect(Object.keys(JSON.parse(fs.readFileSync(path.join(bundle, 'paths.json'))))).toEqual(['sources', 'attachments']);
});
