import { createHash } from 'node:crypto';
import { withMode } from '../../model/content.js';
import { InputError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { blobId, readBlobs } from './blobs.js';
import { git, records } from './run-git.js';
import type { Entry, Tree, WorkTree } from './tree.js';

const isBlob = (bytes: Buffer, id: string) => blobId(bytes, id.length === 64 ? 'sha256' : 'sha1') === id;

/** Whether a file on disk is the checkout of a blob, perhaps with Windows line endings. */
function isCheckoutOf(bytes: Buffer, id: string): boolean {
  if (isBlob(bytes, id)) return true;
  return bytes.includes('\r\n') && isBlob(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), id);
}

function isLfsPointerTo(pointer: Buffer, bytes: Buffer): boolean {
  if (pointer.length > 1024 || !pointer.includes('git-lfs')) return false;
  return pointer.includes(`oid sha256:${createHash('sha256').update(bytes).digest('hex')}`);
}

/** A commit's files. Git is asked only for those that differ from the work tree. */
export async function commitTree(root: string, commit: string, pending: Promise<WorkTree>): Promise<Tree> {
  const [listing, disk] = await Promise.all([git(root, ['ls-tree', '-rz', commit]), pending]);
  if (!listing.ok) throw new InputError(`git cannot list the commit ${commit}: ${listing.complaint}`);
  const ids = new Map<string, string>();
  const modes = new Map<string, string | undefined>();
  const inSubmodules: string[] = [];
  for (const record of records(listing.output)) {
    const tab = record.indexOf('\t');
    const file = record.slice(tab + 1);
    const [mode, , id = ''] = record.slice(0, tab).split(' ');
    // A submodule's objects are in another repository, so it is read as it is checked out.
    if (mode === '160000') inSubmodules.push(...[...disk.paths].filter((each) => each.startsWith(`${file}/`)));
    else ids.set(file, id);
    modes.set(file, mode);
  }
  const entry = (file: string, bytes: Buffer): Entry => ({
    bytes: withMode(bytes, modes.get(file) === '100755'),
    isLink: modes.get(file) === '120000',
  });

  async function read(files: string[]): Promise<Map<string, Entry>> {
    const contents = new Map<string, Entry>();
    const differing: { file: string; id: string; local?: Buffer }[] = [];
    for (const file of files) {
      const id = ids.get(file);
      const local = disk.readOne(file);
      if (id === undefined) {
        if (local) contents.set(file, local);
      } else if (local && isCheckoutOf(local.bytes, id)) contents.set(file, entry(file, local.bytes));
      else differing.push({ file, id, local: local?.bytes });
    }
    const blobs = await readBlobs(
      root,
      differing.map(({ id }) => id),
    );
    for (const { file, id, local } of differing) {
      const blob = blobs.get(id);
      if (!blob) throw new InputError(`The checkout ${root} lacks the object ${id}. Run: git fetch --refetch`);
      if (blob.length > LIMITS.sourceFileBytes) continue;
      contents.set(file, entry(file, local && isLfsPointerTo(blob, local) ? local : blob));
    }
    return contents;
  }

  return { paths: new Set([...ids.keys(), ...inSubmodules]), isTracked: (file) => ids.has(file), read };
}
