import os from 'node:os';

/** A run that shows no sign of life for this long is only waiting out a time limit. */
const IDLE_MS = 450;
/** With every core at work, it takes this many such spells, since a page that is being drawn is silent too. */
const SPELLS_WHEN_BUSY = 6;
const MB_PER_RUN = 400;

/** Most faulted runs wait far longer than they work, so more can be under way than there are cores. */
export const defaultWorkers = (): number =>
  Math.max(1, Math.min(os.availableParallelism() + 3, 12, Math.floor(os.totalmem() / 2 ** 20 / MB_PER_RUN / 2)));

const idleTime = () => os.cpus().reduce((sum, { times }) => sum + times.idle, 0);

export interface Ticket {
  /** Call on each sign of life. */
  active(): void;
  /** True once another run has been under way beside this one. */
  crowded: boolean;
  /** When it was last silent while a core was free, by `Date.now()`. */
  restedAt: number;
}

export interface Admission {
  /** Wait until nothing else is under way, and let nothing else start. */
  alone?: boolean;
  /** Go before the runs that are waiting. */
  urgent?: boolean;
  /** A run on the target, which gets a place beyond the cores, since the next one waits for it. */
  live?: boolean;
  /** How many runs this is. */
  size?: number;
  /** Once this is aborted, a run that has not started never does. */
  signal?: AbortSignal;
}

interface Entry extends Admission {
  start(): void;
}

/** Starts a run when a core is free, counting only the runs that are working. */
export class Scheduler {
  private readonly queue: Entry[] = [];
  private readonly running = new Set<{ ticket: Ticket; idle: boolean } & Admission>();
  private readonly listeners: (() => void)[] = [];
  private readonly cores = os.availableParallelism();

  constructor(private readonly workers = defaultWorkers()) {}

  run<T>(admission: Admission, work: (ticket: Ticket) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const start = () => {
        if (admission.signal?.aborted) return reject(admission.signal.reason);
        let timer: NodeJS.Timeout | undefined;
        const listen = (spell: number) => {
          const from = idleTime();
          timer = setTimeout(() => {
            const hasRested = idleTime() - from > IDLE_MS / 3;
            if (hasRested) slot.ticket.restedAt = Date.now();
            slot.idle ||= hasRested || spell === SPELLS_WHEN_BUSY;
            listen(spell + 1);
            this.admit();
          }, IDLE_MS).unref();
        };
        const active = () => {
          slot.idle = false;
          clearTimeout(timer);
          if (this.running.has(slot)) listen(1);
        };
        const slot = { ...admission, idle: false, ticket: { active, crowded: false, restedAt: 0 } };
        this.running.add(slot);
        if (this.running.size > 1) for (const each of this.running) each.ticket.crowded = true;
        work(slot.ticket)
          .then(resolve, reject)
          .finally(() => {
            clearTimeout(timer);
            this.running.delete(slot);
            // The caller's next run, which may be urgent, gets to ask before the place is given away.
            setImmediate(() => this.admit());
          });
      };
      const ahead = admission.urgent ? this.queue.findIndex((entry) => !entry.urgent) : -1;
      this.queue.splice(ahead < 0 ? this.queue.length : ahead, 0, { ...admission, start });
      this.admit();
    });
  }

  /** Resolves when a run has gone silent and none is at work. */
  untilIdle(): Promise<void> {
    return new Promise((resolve) => {
      this.listeners.push(resolve);
      this.admit();
    });
  }

  private admit(): void {
    for (let next = this.queue[0]; next && this.hasRoom(next); next = this.queue[0]) this.queue.shift()?.start();
    const isIdle = this.running.size > 0 && [...this.running].every(({ idle }) => idle);
    if (isIdle) for (const resolve of this.listeners.splice(0)) resolve();
  }

  private hasRoom(next: Admission): boolean {
    const running = [...this.running];
    if (running.length === 0) return true;
    if (next.alone || running.some((slot) => slot.alone)) return false;
    const count = (slots: Admission[]) => slots.reduce((sum, slot) => sum + (slot.size ?? 1), 0);
    return (
      count(running) < this.workers &&
      count(running.filter((slot) => !slot.idle)) <=
        this.cores + Number(!!next.live) - Number(!running.some((slot) => slot.live))
    );
  }
}
