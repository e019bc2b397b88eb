/** verify-fix is in no registry, so a workflow takes it from where this copy came from. */
import fs from 'node:fs';
import path from 'node:path';
import { simpleGit } from 'simple-git';
import { upwards } from './project.js';

const ON_GITHUB = /(?:^|[/@.])github\.com[/:](\w[\w.-]*\/[\w.-]+?)(?:\.git)?(?:[/#]|$)/;

/** Where each lock file says that the package came from. */
const RESOLVED = {
  'package-lock.json': /"node_modules\/verify-fix": \{[^{}]*?"resolved": "([^"]+)"/,
  'pnpm-lock.yaml': /^ {2}'?verify-fix@(\S+)/m,
  'yarn.lock': /^"?verify-fix@.*\s+version.*\s+(?:resolved|resolution:) "(.+)"/m,
};

function sourceOf(url = '', commit = ''): string | undefined {
  const repository = ON_GITHUB.exec(url)?.[1];
  return repository && commit ? `${repository}@${commit}` : undefined;
}

/** A commit that was never pushed is one that no runner can fetch. */
async function fromClone(root: string): Promise<string | undefined> {
  const git = simpleGit(root);
  const commit = await git.revparse('HEAD');
  for (const { name, refs } of await git.getRemotes(true)) {
    const pushed = await git.raw('for-each-ref', `--contains=${commit}`, `refs/remotes/${name}`);
    const source = pushed && sourceOf(refs.fetch, commit);
    if (source) return source;
  }
  return undefined;
}

function fromLockFile(root: string): string | undefined {
  for (const folder of upwards(root)) {
    for (const [name, pattern] of Object.entries(RESOLVED)) {
      const file = path.join(folder, name);
      const url = fs.existsSync(file) && pattern.exec(fs.readFileSync(file, 'utf8'))?.[1];
      if (url) return sourceOf(url, /\b[0-9a-f]{40}\b/.exec(url)?.[0]);
    }
  }
  return undefined;
}

/** `OWNER/REPOSITORY@COMMIT` for the copy in `root`, where it came from github.com. */
export async function installedSource(root: string): Promise<string | undefined> {
  return fs.existsSync(path.join(root, '.git')) ? fromClone(root).catch(() => undefined) : fromLockFile(root);
}
