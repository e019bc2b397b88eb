import type { Given, Mutant, Step } from './run.js';

/** What a runner is to watch, and to change in the check itself, for one run. */
export interface Instruments {
  /** Take snapshots of the pages. */
  observe?: boolean;
  screenshot?: boolean;
  /** Note which of the project's code runs. It slows the worker, also in its later runs. */
  coverage?: boolean;
  /** The words that the check makes up anew in each run, as the fault and the mutant name them. */
  made?: Given[];
  /** End a wait as soon as nothing can change its outcome. */
  endEarly?: boolean;
  mutant?: Mutant;
  /** Go on past every failed assertion and step, to learn what the check would ask. */
  tolerant?: boolean;
  /** Into this control, type `from` wherever the check types `to`. No selector stands for the address bar. */
  retyped?: { selector: string; from: string; to: string };
  /** In a step or an assertion with this selector, `to` takes the place of `from`. */
  reaimed?: { selector: string; from: string; to: string }[];
  /** The steps to leave out. */
  without?: Pick<Step, 'call' | 'stack'>[];
}

/** The share of a fault that the proxy cannot apply. */
export interface FaultInCheck {
  /** The source of a function that runs first in every page. It calls its argument once it has changed the page. */
  pageScript?: string;
  /** It runs only as the check takes this step, and from then on. */
  pageScriptFrom?: Beginning;
  /** It leaves a function in the page under the symbol of this name, through which each script's result is to go. */
  resultHook?: string;
  /** Bodies to answer with in place of those that the check's own mocks give. */
  mockBodies?: [given: string, instead: string][];
}

/** The step at which a fault begins, once its test has taken that step as often as it `skips`. */
export type Beginning = Pick<Step, 'call' | 'selector' | 'detail' | 'test'> & { skips?: number };
