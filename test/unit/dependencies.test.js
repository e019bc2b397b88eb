import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import * as tar from 'tar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dependencyChange, installDependencies } from '../../dist/project/workspace/dependencies.js';
import { Unevaluable } from '../../dist/support/errors.js';
import { filesOf, scratch } from '../support/io.js';

const project = (manifest, packages, more) =>
  filesOf({
    'package.json': JSON.stringify(manifest),
    ...(packages && { 'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }) }),
    ...more,
  });

/** Serves the package `kit` in two versions, each with an install script, and points npm at it. */
async function registry() {
  const dir = scratch();
  const versions = {};
  const server = http.createServer((request, response) => {
    const tarball = /^\/kit\/-\/(kit-[\d.]+tgz)$/.exec(request.url)?.[1];
    if (tarball) return response.end(fs.readFileSync(path.join(dir, tarball)));
    response.writeHead(request.url === '/kit' ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ name: 'kit', versions, 'dist-tags': { latest: '1.1.0' } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  for (const version of ['1.0.0', '1.1.0']) {
    const manifest = { name: 'kit', version, scripts: { postinstall: 'touch ran' } };
    const file = path.join(dir, `kit-${version}.tgz`);
    tar.create({ sync: true, gzip: true, file, cwd: scratch({ 'package/package.json': JSON.stringify(manifest) }) }, [
      'package',
    ]);
    const integrity = `sha512-${createHash('sha512').update(fs.readFileSync(file)).digest('base64')}`;
    versions[version] = { ...manifest, dist: { integrity, tarball: `${url}/kit/-/kit-${version}.tgz` } };
  }
  for (const [key, value] of Object.entries({
    registry: url,
    cache: scratch(),
    noproxy: '127.0.0.1',
    update_notifier: 'false',
  })) {
    for (const name of [`npm_config_${key}`, `npm_config_${key}`.toUpperCase()]) vi.stubEnv(name, value);
  }
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return url;
}

test('only what affects an install is a change', () => {
  const locked = (entry) => ({ '': {}, 'node_modules/kit': { version: '1.0.0', ...entry } });
  const before = project({ dependencies: { kit: '^1' } }, locked());
  expect(
    dependencyChange(before, project({ scripts: { a: 'b' }, devDependencies: { kit: '^1' } }, locked({ dev: true }))),
  ).toEqual([]);
  expect(
    dependencyChange(before, project({ dependencies: { kit: '^2' }, overrides: {} }, locked({ integrity: 'x' }))),
  ).toEqual([
    'package-lock.json: node_modules/kit comes from another source',
    'package.json: kit changed from ^1 to ^2',
    'package.json: overrides changed',
  ]);
});

test("installs the locked version without scripts, and without the candidate's addresses", async () => {
  const url = await registry();
  const packages = { 'node_modules/kit': { version: '1.0.0', resolved: `${url}/other/kit/-/kit-1.0.0.tgz` } };
  const modules = await installDependencies(
    project({ devDependencies: { kit: '^1' } }, packages, { '.npmrc': `registry=${url}/other\nignore-scripts=false` }),
  );
  onTestFinished(() => fs.rmSync(path.dirname(modules), { recursive: true }));
  expect(fs.readdirSync(path.join(modules, 'kit'))).toEqual(['package.json']);
  expect(JSON.parse(fs.readFileSync(path.join(modules, 'kit/package.json'))).version).toBe('1.0.0');
  await expect(installDependencies(project({ dependencies: { absent: '1' } }))).rejects.toThrow(
    /could not install.*404/s,
  );
});

test.each(
  [
    ...['npm:other@1', 'file:../x', 'owner/repo', 'x.tgz', '..'].map((kit) => [{ dependencies: { kit } }]),
    [{ overrides: { a: { kit: 'npm:other@1' } } }],
    [{ dependencies: { kit: '1' } }, { 'node_modules/kit': { name: 'other', version: '1.0.0' } }],
  ].map(([manifest, packages]) => ({ manifest, packages })),
)('refuses %j', async ({ manifest, packages }) => {
  await registry();
  const error = await installDependencies(project(manifest, packages)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Unevaluable);
  expect(error.message).toMatch(/were not installed/);
});
