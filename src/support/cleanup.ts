import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const pending = new Set<() => void>();
let hooked = false;

function runPending(): void {
  for (const undo of [...pending].reverse()) {
    try {
      undo();
    } catch {
      // One failed step must not keep the others from running.
    }
  }
  pending.clear();
}

/**
 * Registers a synchronous step for when the process exits, also by Ctrl-C.
 * The returned function runs the step now instead.
 */
export function onExit(undo: () => void): () => void {
  if (!hooked) process.once('exit', runPending);
  hooked = true;
  pending.add(undo);
  return () => {
    if (pending.delete(undo)) undo();
  };
}

export interface TempDir {
  path: string;
  remove(): void;
}

/** A private folder that is gone when the process is. */
export function tempDirIn(parent: string, prefix: string): TempDir {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(parent, prefix)));
  return { path: dir, remove: onExit(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 })) };
}

let root: TempDir | undefined;

/** The one folder that holds every `tempDir`, so that a sandbox can hide those that are made later too. */
export function tempRoot(): string {
  root ??= tempDirIn(os.tmpdir(), 'vf-');
  return root.path;
}

export function tempDir(): TempDir {
  const dir = tempDirIn(tempRoot(), 't');
  const remove = () => {
    dir.remove();
    if (!root || fs.readdirSync(root.path).length > 0) return;
    root.remove();
    root = undefined;
  };
  return { path: dir.path, remove: onExit(remove) };
}
