import type { Check } from '../model/check.js';
import type { FaultInCheck, Instruments } from '../model/instruments.js';
import type { Outstanding } from '../model/recording.js';
import type { Execution, Part } from '../model/run.js';

export interface RunRequest extends Instruments, FaultInCheck {
  /**
   * The path of this run's proxy, a Unix socket. It takes HTTP or TLS as the origin itself would, and also proxy
   * requests and CONNECT. Its certificate is its own, so clients must not verify it.
   */
  socket: string;
  region?: string;
  /** The answers do not depend on when they are asked for, so a page that is ahead of the clock need not wait. */
  timeless?: boolean;
  part?: Part;
  /** Use a process that has run nothing yet. */
  cold?: boolean;
  /** Start a browser for this run alone. The contexts of one browser share its clipboard. */
  ownBrowser?: boolean;
  /** Two runs with the same value begin only when both have a process, so that neither waits for the other to start. */
  pair?: number;
  /** Called on each sign of life, so that a run that only waits can be told from one that works. */
  onActivity(): void;
  /** Called where the check itself accepts any certificate, so that the proxy does too. */
  onInsecure(): void;
  /** Takes a function that must hear what the run's replay has under way. */
  watchReplay?(listener: (state: Outstanding) => void): void;
  /** The global setup and the setup projects do not get the fault. */
  sparesSetup?: boolean;
  /** Called before the check's own tests begin. */
  onSetupOver?(): void;
  /** Called as each test after the first begins. */
  onNextTest?(): void;
}

/** Runs checks of one plan type in one site. `run` may be called again before an earlier call has ended. */
export interface Executor {
  run(check: Check, request: RunRequest): Promise<Execution>;
  close(): void;
}
