import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { tempDir } from '../../support/cleanup.js';
import { InputError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import type { BinaryPatch } from './parse.js';

/**
 * Has git apply a "GIT binary patch", to a copy of the file in an empty folder and under a name of ours.
 * With no context to match, the ids in `index` show that the patch is for this file, and git checks them.
 */
export function applyBinary(name: string, old: Buffer, { index, lines }: BinaryPatch): Buffer {
  const temp = tempDir();
  const env = {
    PATH: process.env.PATH,
    LC_ALL: 'C',
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: path.dirname(temp.path),
    // A few bytes of a patch can ask for a file of any size.
    GIT_ALLOC_LIMIT: String(2 * LIMITS.sourceFileBytes),
  };
  function git(args: string[], input = ''): void {
    const { status, stderr, error } = spawnSync('git', args, { cwd: temp.path, env, input, encoding: 'latin1' });
    if (status === 0) return;
    const said = error && !stderr ? 'git is needed for it' : stderr.split('\n')[0]?.replace(/^(error|fatal): /, '');
    const cause = /does not match|applies to/.test(stderr ?? '') ? 'it was made for another version of the file' : said;
    throw new InputError(`The binary patch does not apply to ${name}: ${cause}.`);
  }
  try {
    const file = path.join(temp.path, 'file');
    const isNew = /^0+\./.test(index);
    if (!isNew) fs.writeFileSync(file, old);
    if (index.indexOf('.') === 64) git(['init', '--quiet', '--object-format=sha256']);
    const header = ['diff --git a/file b/file', ...(isNew ? ['new file mode 100644'] : []), `index ${index}`];
    git(['apply'], [...header, 'GIT binary patch', ...lines, '', ''].join('\n'));
    return fs.readFileSync(file);
  } finally {
    temp.remove();
  }
}
