import { createHash } from 'node:crypto';
import { InputError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { git, records } from './run-git.js';
import type { Content, Tree, WorkTree } from './tree.js';

function isBlob(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === 64 ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

/** Whether a file on disk is the checkout of a blob, perhaps with Windows line endings. */
function isCheckoutOf(bytes: Buffer, id: string): boolean {
  if (isBlob(bytes, id)) return true;
  return bytes.includes('\r\n') && isBlob(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), id);
}

function isLfsPointerTo(pointer: Buffer, bytes: Buffer): boolean {
  if (pointer.length > 1024 || !pointer.includes('git-lfs')) return false;
  return pointer.includes(`oid sha256:${createHash('sha256').update(bytes).digest('hex')}`);
}

async function readBlobs(root: string, ids: string[]): Promise<Buffer[]> {
  if (ids.length === 0) return [];
  const { output, complaint } = await git(root, ['cat-file', '--batch'], `${ids.join('\n')}\n`);
  let at = 0;
  return ids.map((id) => {
    const end = output.indexOf('\n', at);
    const size = / blob (\d+)$/.exec(output.toString('latin1', at, Math.max(at, end)))?.[1];
    if (!size)
      throw new InputError(`The checkout ${root} lacks the object ${id}. Run: git fetch --refetch\n${complaint}`);
    at = end + Number(size) + 2;
    return output.subarray(end + 1, at - 1);
  });
}

/** A commit's files. Git is asked only for those that differ from the work tree. */
export async function commitTree(root: string, commit: string, pending: Promise<WorkTree>): Promise<Tree> {
  const [listing, disk] = await Promise.all([git(root, ['ls-tree', '-rz', commit]), pending]);
  if (!listing.ok) throw new InputError(`git cannot list the commit ${commit}: ${listing.complaint}`);
  const ids = new Map<string, string>();
  const links = new Set<string>();
  const inSubmodules: string[] = [];
  for (const record of records(listing.output)) {
    const tab = record.indexOf('\t');
    const file = record.slice(tab + 1);
    const [mode, , id = ''] = record.slice(0, tab).split(' ');
    // A submodule's objects are in another repository, so it is read as it is checked out.
    if (mode === '160000') inSubmodules.push(...[...disk.paths].filter((each) => each.startsWith(`${file}/`)));
    else ids.set(file, id);
    if (mode === '120000') links.add(file);
  }

  async function read(files: string[]): Promise<Map<string, Content>> {
    const contents = new Map<string, Content>();
    const differing: { file: string; id: string; local?: Buffer }[] = [];
    for (const file of files) {
      const id = ids.get(file);
      const local = disk.readOne(file);
      if (id === undefined) {
        if (local) contents.set(file, local);
      } else if (local && isCheckoutOf(local.bytes, id)) contents.set(file, { ...local, isLink: links.has(file) });
      else differing.push({ file, id, local: local?.bytes });
    }
    const blobs = await readBlobs(
      root,
      differing.map(({ id }) => id),
    );
    differing.forEach(({ file, local }, index) => {
      const blob = blobs[index];
      if (!blob || blob.length > LIMITS.sourceFileBytes) return;
      contents.set(file, { bytes: local && isLfsPointerTo(blob, local) ? local : blob, isLink: links.has(file) });
    });
    return contents;
  }

  return { paths: new Set([...ids.keys(), ...inSubmodules]), isTracked: (file) => ids.has(file), read };
}
