import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import yazl from 'yazl';
import { folder } from './cli.js';

export const filesOf = (contents) => new Map(Object.entries(contents).map(([name, text]) => [name, Buffer.from(text)]));
export const textsOf = (files) => Object.fromEntries([...files].map(([name, bytes]) => [name, bytes.toString()]));

/** A folder that is removed when the test ends. */
export function scratch(files) {
  const dir = folder(files);
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Writes files into a folder. Null removes one. */
export function put(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const full = path.join(dir, name);
    fs.mkdirSync(path.dirname(full), { recursive: true });
    if (content === null) fs.rmSync(full);
    else fs.writeFileSync(full, content);
  }
}

export function git(dir, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' };
  return execFileSync('git', [...identity, '-C', dir, ...args], { env, stdio: 'pipe' });
}

export function commit(dir, files = {}) {
  put(dir, files);
  git(dir, 'add', '-A');
  git(dir, 'commit', '--allow-empty', '-m', 'Change\n\n- one\n- two');
  return git(dir, 'rev-parse', 'HEAD').toString().trim();
}

export function repository(files) {
  const dir = scratch();
  git(dir, 'init', '-b', 'main');
  commit(dir, files);
  return dir;
}

export function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { mtime: new Date(2020, 0) });
  zip.end();
  return buffer(zip.outputStream);
}

export const exchange = ({ requestBody = '', responseBody = '{"total":42}', ...rest } = {}) => ({
  method: 'GET',
  url: 'https://shop.test/api/cart',
  requestHeaders: [],
  requestBody: Buffer.from(requestBody),
  status: 200,
  responseHeaders: [['content-type', 'application/json']],
  responseBody: responseBody === null ? null : Buffer.from(responseBody),
  startMs: 0,
  durationMs: 0,
  ...rest,
});

export function incident(changes = {}) {
  const assertion = (line, args) => ({
    matcher: 'toBe',
    negated: false,
    args,
    subject: 'value',
    stack: [{ file: 'tests/cart.spec.ts', line }],
    test: 'cart',
  });
  const fault = { kind: 'transport', route: 'GET /api/cart', effect: { type: 'status', status: 500, keepBody: false } };
  return {
    manifest: {
      formatVersion: 1,
      source: 'trace',
      check: { id: 'tests/cart.spec.ts', kind: 'playwright', name: 'cart', file: 'tests/cart.spec.ts' },
      origins: { failing: 'https://shop.test', passing: null },
      thirdParties: [],
      variables: [],
      failure: { message: 'Expected 42\n::error::received 41', overlap: false },
      requirements: [],
      accountKey: 'key',
      measured: true,
      intendedChanges: [],
      waivers: [],
      notes: [],
    },
    baseline: {
      tests: [],
      assertions: [assertion(3, [200]), assertion(4, [42])],
      steps: [],
      snapshots: [],
      accounts: [],
      faults: [{ id: 'f1', fault, assertion: 0, caughtBy: 'toBe' }],
    },
    sources: filesOf({ 'tests/cart.spec.ts': 'one\ntwo\n', '.gitignore': '', '../größe 1.ts': 'a\r\nb\r\n' }),
    failing: [exchange({ responseBody: '{"total":41}' })],
    passing: [exchange()],
    attachments: filesOf({ 'run.log': 'red\n' }),
    ...changes,
  };
}
