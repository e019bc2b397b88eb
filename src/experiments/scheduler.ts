import os from 'node:os';

/** A run that shows no sign of life for this long is only waiting out a time limit. */
const IDLE_MS = 450;
const MB_PER_RUN = 400;

/** Most faulted runs wait far longer than they work, so more can be under way than there are cores. */
export const defaultWorkers = (): number =>
  Math.max(1, Math.min(os.availableParallelism() + 3, 12, Math.floor(os.totalmem() / 2 ** 20 / MB_PER_RUN / 2)));

export interface Ticket {
  /** Call on each sign of life. */
  active(): void;
  /** True once another run has been under way beside this one. */
  crowded: boolean;
}

export interface Admission {
  /** Wait until nothing else is under way, and let nothing else start. */
  alone?: boolean;
  /** Go before the runs that are waiting. */
  urgent?: boolean;
  /** How many runs this is. */
  size?: number;
}

interface Entry extends Admission {
  start(): void;
}

/** Starts a run when a core is free, counting only the runs that are working. */
export class Scheduler {
  private readonly queue: Entry[] = [];
  private readonly running = new Set<{ ticket: Ticket; idle: boolean } & Admission>();
  private readonly cores = os.availableParallelism();

  constructor(private readonly workers = defaultWorkers()) {}

  run<T>(admission: Admission, work: (ticket: Ticket) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const start = () => {
        let timer: NodeJS.Timeout | undefined;
        const active = () => {
          slot.idle = false;
          clearTimeout(timer);
          timer = setTimeout(() => {
            slot.idle = true;
            this.admit();
          }, IDLE_MS).unref();
        };
        const slot = { ...admission, idle: false, ticket: { active, crowded: false } };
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

  private admit(): void {
    for (let next = this.queue[0]; next && this.hasRoom(next); next = this.queue[0]) this.queue.shift()?.start();
  }

  private hasRoom(next: Admission): boolean {
    const running = [...this.running];
    if (running.length === 0) return true;
    if (next.alone || running.some((slot) => slot.alone)) return false;
    const count = (slots: Admission[]) => slots.reduce((sum, slot) => sum + (slot.size ?? 1), 0);
    return (
      count(running) < this.workers &&
      count(running.filter((slot) => !slot.idle)) <=
        this.cores + Number(!!next.urgent) - Number(!running.some((slot) => slot.urgent))
    );
  }
}
