import type { Check } from '../model/check.js';
import type { Outstanding } from '../model/recording.js';
import type { Execution, Given, Mutant, Part, Step } from '../model/run.js';

export interface RunRequest {
  /**
   * The path of this run's proxy, a Unix socket. It takes HTTP or TLS as the origin itself would, and also proxy
   * requests and CONNECT. Its certificate is its own, so clients must not verify it.
   */
  socket: string;
  region?: string;
  /** Take snapshots of the pages. */
  observe?: boolean;
  screenshot?: boolean;
  /** Note which of the project's code runs. */
  coverage?: boolean;
  /** The source of a function that runs first in every page. It calls its argument once it has changed the page. */
  pageScript?: string;
  /** It runs only as the check takes this step, and from then on. */
  pageScriptFrom?: Pick<Step, 'call' | 'selector' | 'detail'>;
  /** Where the check gives its own words in place of those that the script, its step and the mutant name. */
  made?: Given[];
  mutant?: Mutant;
  /** Go on past every failed assertion and step, to learn what the check would ask. */
  tolerant?: boolean;
  /** Bodies to answer with in place of those that the check's own mocks give. */
  mockBodies?: [given: string, instead: string][];
  /** Into this control, type `from` wherever the check types `to`. No selector stands for the address bar. */
  retyped?: { selector: string; from: string; to: string };
  /** In a step or an assertion with this selector, `to` takes the place of `from`. */
  reaimed?: { selector: string; from: string; to: string }[];
  /** The steps to leave out. */
  without?: Pick<Step, 'call' | 'stack'>[];
  /** End a wait as soon as nothing can change its outcome. */
  endEarly?: boolean;
  /** The answers do not depend on when they are asked for, so a page that is ahead of the clock need not wait. */
  timeless?: boolean;
  part?: Part;
  /** Use a process that has run nothing yet. */
  cold?: boolean;
  /** Two runs with the same value begin only when both have a process, so that neither waits for the other to start. */
  pair?: number;
  /** Called on each sign of life, so that a run that only waits can be told from one that works. */
  onActivity(): void;
  /** Called where the check itself accepts any certificate, so that the proxy does too. */
  onInsecure(): void;
  /** Takes a function that must hear what the run's replay has under way. */
  watchReplay?(listener: (state: Outstanding) => void): void;
  /** The global setup and the setup projects get neither `pageScript` nor `mockBodies`. */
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
