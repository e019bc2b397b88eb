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
export function tempDir(parent = os.tmpdir(), prefix = 'vf-'): TempDir {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(parent, prefix)));
  return { path: dir, remove: onExit(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 })) };
}
