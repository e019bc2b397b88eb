import os from 'node:os';
import type { Child } from './child.cjs';
import { startWorker } from './drive.cjs';
import type { RunJob } from './protocol.cjs';

/** Each use leaves a copy of the project's ES modules behind, so a worker is retired in time. */
const MAX_USES = 60;
/** Starting a worker takes far longer than a quick run, so a run first waits this long for one to come free. */
const PATIENCE_MS = 250;

const idle: Child[] = [];
const waiting: ((worker: Child) => void)[] = [];
let busy = 0;

function released(): Promise<Child | undefined> {
  return new Promise((resolve) => {
    const take = (worker: Child) => {
      clearTimeout(timer);
      resolve(worker);
    };
    const timer = setTimeout(() => {
      waiting.splice(waiting.indexOf(take), 1);
      resolve(undefined);
    }, PATIENCE_MS);
    waiting.push(take);
  });
}

/** Starts a worker ahead of need, unless each core has one. One that has run before is still taken first. */
export function addSpare(worker: RunJob['worker']): void {
  if (idle.length + busy < os.availableParallelism()) idle.unshift(startWorker(worker));
}

export async function takeWorker(job: RunJob): Promise<Child> {
  const warm = job.cold ? undefined : (idle.pop() ?? (busy > 0 ? await released() : undefined));
  if (warm && !warm.alive) return takeWorker(job);
  busy += 1;
  return warm ?? startWorker(job.worker);
}

const firstOfPair = new Map<number, () => void>();

/** Resolves when the workers of both runs of a pair have started, or have failed to. */
export async function bothReady(pair: number, worker: Child): Promise<void> {
  await worker.ready.catch(() => {});
  const release = firstOfPair.get(pair);
  if (!release) return new Promise((resolve) => firstOfPair.set(pair, resolve));
  firstOfPair.delete(pair);
  release();
}

export function returnWorker(worker: Child, job: RunJob): void {
  busy -= 1;
  worker.onMessage = () => {};
  if (worker.uses >= MAX_USES || job.cold) worker.kill();
  if (!worker.alive) return;
  const next = waiting.shift();
  if (next) next(worker);
  else idle.push(worker);
}
