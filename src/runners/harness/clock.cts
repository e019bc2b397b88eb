// The worker's clock, which may be put ahead of the real one. It then stands still until the real one has caught up.
import { createHook } from 'node:async_hooks';
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { current, tell, unmappedStack } from './state.cjs';

/** The fields by which Node schedules a timer. */
interface Timer extends NodeJS.Timeout {
  _idleStart: number;
  _idleTimeout: number;
  _repeat: number | null;
  _destroyed: boolean;
}

export interface PendingTimer {
  due: number;
  /** True for the pause between two attempts of `expect.poll` or `toPass`. */
  betweenAttempts: boolean;
  /** False for one that would not keep a process alive. */
  awaited: boolean;
  /** Absent for an interval, which is left to the real clock. */
  fire?(): void;
}

type Method = (...args: never[]) => unknown;

/** What keeps an idle worker alive: its channels to the host and the browser, and its timers. */
const IDLE_RESOURCE = /^(PipeWrap|TTYWrap|TCPSocketWrap|Timeout)$/;

export const realNow = Date.now;
const startTimer = setTimeout;
/** `ahead` is by how much this clock led the real one as the timer began. */
const timers = new Map<Timer, { betweenAttempts: boolean; ahead: number }>();
const sockets = new Set<net.Socket>();
let [offset, reached] = [0, 0];
let ours = false;
let threads = false;

/** How long the real clock needs to catch up. */
export const lead = (): number => Math.max(0, reached - realNow() - offset);
export const now = (): number => Math.max(realNow() + offset, reached);

export function moveTo(time: number): void {
  reached = Math.max(reached, time);
}

/** Lets the clock go on from where it stands, without waiting for the real one. */
export function resume(): void {
  offset += lead();
}

function ownTimer(callback: () => void, ms: number): Timer {
  ours = true;
  const timer = startTimer(callback, ms) as Timer;
  ours = false;
  return timer;
}

export const realSleep = (ms: number): Promise<void> => new Promise((resolve) => ownTimer(resolve, ms));

const isBetweenAttempts = () => /new Promise .*\n.*pollAgainstDeadline/.test(unmappedStack(14));

const hook = createHook({
  init(_id, type, _trigger, resource) {
    if (type === 'WORKER' && current.seen.steps.length > 0) threads = true;
    if (type !== 'Timeout' || ours) return;
    const timer = resource as Timer;
    timer._idleTimeout += lead();
    timers.set(timer, { betweenAttempts: isBetweenAttempts(), ahead: offset });
  },
});

/** Every timer that this run has started, Playwright's among them. */
export function pendingTimers(): PendingTimer[] {
  const probe = ownTimer(() => {}, 1);
  clearTimeout(probe);
  const zero = realNow() - probe._idleStart;
  for (const timer of timers.keys()) if (timer._destroyed) timers.delete(timer);
  return [...timers].map(([timer, { betweenAttempts, ahead }]) => ({
    due: zero + ahead + timer._idleStart + timer._idleTimeout,
    betweenAttempts,
    awaited: timer.hasRef(),
    fire: timer._repeat ? undefined : () => Object.assign(timer, { _idleTimeout: 1 }).refresh(),
  }));
}

/** True while the check's own code has a connection, process, server, thread or file operation under way. */
export function hasOwnWork(): boolean {
  const isAwaited = (socket: net.Socket) => !socket.destroyed && Reflect.get(socket, '_handle')?.hasRef?.() !== false;
  return (
    threads ||
    [...sockets].some(isAwaited) ||
    process.getActiveResourcesInfo().some((type) => !IDLE_RESOURCE.test(type))
  );
}

/** Puts the clock back on the real one for a new run. Only a run that may move it has its timers watched. */
export function resetClock(movable: boolean): void {
  [offset, reached, threads] = [0, 0, false];
  timers.clear();
  for (const socket of sockets) if (socket.destroyed) sockets.delete(socket);
  if (movable) hook.enable();
  else hook.disable();
}

function wrap(owner: object, name: string, handler: ProxyHandler<Method>): void {
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
}

function showClock(): void {
  const shift = () => now() - realNow();
  wrap(Date, 'now', { apply: now });
  wrap(globalThis, 'Date', {
    construct: (real, args, type) => Reflect.construct(real, args.length === 0 ? [now()] : args, type),
  });
  Date.prototype.constructor = Date;
  wrap(Object.getPrototypeOf(performance), 'now', { apply: (real, self) => (real.call(self) as number) + shift() });
  wrap(process, 'uptime', { apply: (real) => (real() as number) + shift() / 1000 });
  wrap(process.hrtime, 'bigint', { apply: (real) => (real() as bigint) + BigInt(Math.round(shift() * 1e6)) });
  wrap(process, 'hrtime', {
    apply(_real, _self, [[seconds, nanoseconds] = [0, 0]]) {
      const time = process.hrtime.bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
      return [Number(time / 1_000_000_000n), Number(time % 1_000_000_000n)];
    },
  });
}

/** The world outside keeps real time, so code that is ahead of it waits before it reaches out. */
function holdBackOwnWork(): void {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const held = (applies: (self: net.Socket) => boolean): ProxyHandler<Method> => ({
    apply(real, self, args) {
      while (lead() > 0 && applies(self)) {
        Atomics.wait(cell, 0, 0, Math.min(lead(), 1000));
        tell({ vf: 'heartbeat' });
      }
      return Reflect.apply(real, self, args);
    },
  });
  const always = held(() => true);
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) wrap(childProcess, name, always);
  wrap(childProcess.ChildProcess.prototype, 'spawn', always);
  wrap(
    net.Socket.prototype,
    'write',
    held((socket) => sockets.has(socket)),
  );
  wrap(net.Socket.prototype, 'connect', {
    apply(real, socket, args) {
      // Playwright's own connections are made by port. All others have been led to a path by now.
      const [options] = args.flat();
      if (typeof options === 'string' || options?.path) sockets.add(socket);
      return Reflect.apply(real, socket, args);
    },
  });
}

/** Every run gets the same clock, so that none can tell from it whether it may be moved. */
export function installClock(): void {
  showClock();
  holdBackOwnWork();
  syncBuiltinESMExports();
}
