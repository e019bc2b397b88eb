import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, folder, ROOT, run } from '../support/cli.js';
import { blocksOf } from '../support/manual.js';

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
