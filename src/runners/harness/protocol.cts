import type { Json, Location } from '../../model/common.js';
import type { FaultInCheck, Instruments } from '../../model/instruments.js';
import type { Outstanding } from '../../model/recording.js';
import type { Execution, Prepared } from '../../model/run.js';

/** A test as Playwright's runner selected it. */
export interface SurveyedTest {
  id: string;
  title: string;
  /** What `--grep` is matched against. */
  grepTitle: string;
  location: Location;
  project: string;
  retries: number;
  timeoutMs: number;
  expectedStatus: string;
}

export interface SurveyedProject {
  name: string;
  dependencies: string[];
  teardown?: string;
  /** The project's own settings over the config's, as the user wrote them. */
  settings: { [key: string]: Json };
}

/** What the runner told one worker to do. Both parts are Playwright's own, and we only pass them on. */
export interface TestGroup {
  init: { runnerParams: { artifactsDir?: string } };
  payload: { file: string; entries: { testId: string }[] };
}

export interface Survey {
  /** The script and added variables with which the runner starts a worker. */
  worker?: { entry: string; env: Record<string, string>; esm: boolean };
  /** The top-level settings, as the user wrote them. */
  settings: { [key: string]: Json };
  projects: SurveyedProject[];
  tests: SurveyedTest[];
  groups: TestGroup[];
  errors: string[];
  exitCode: number;
}

/**
 * - `survey` finds out what the runner would run.
 * - `alarm` fails every test under the project's own reporters, to see whether the run fails.
 * - `setup` runs the global setup, waits for a run, and then runs the global teardown.
 */
export interface RunnerJob {
  mode: 'survey' | 'alarm' | 'setup';
  config: string;
  files: string[];
  /** False where the project has no ES modules. */
  esm: boolean;
  /** A private, writable folder. */
  folder: string;
}

/** How one run is instrumented. */
export interface RunSettings extends Instruments, FaultInCheck {
  socket: string;
  /** A loopback port that leads to `socket`, for the browser. */
  port: number;
  folder: string;
  env: Record<string, string>;
  timeless?: boolean;
}

export interface RunJob extends Omit<RunSettings, 'port'> {
  worker: NonNullable<Survey['worker']>;
  groups: TestGroup[];
  /** `own` is false for the tests of setup and teardown projects. */
  tests: Record<string, Pick<SurveyedTest, 'title' | 'timeoutMs'> & { own: boolean }>;
  /** What an earlier run's setup left, in place of running it. */
  prepared?: Prepared;
  tornDown: boolean;
  sparesSetup?: boolean;
  /** Present where the project has a global setup or teardown. */
  setup?: RunnerJob;
  degradable?: boolean;
  /** Use a process that has run nothing yet. */
  cold?: boolean;
  ownBrowser?: boolean;
  /** Begin together with the other job that has this value. */
  pair?: number;
}

/** What the instruments saw in one process. */
export interface Observations extends Omit<Execution, 'outcome' | 'failure' | 'tests'> {
  /** The errors of failed assertions and steps, to match with the error that failed the test. */
  errors: { message: string; assertion?: number; step?: number }[];
  /** A wait was ended early, with nothing left that could change its outcome. */
  endedEarly?: boolean;
  /** The process now holds state that the next run would notice. */
  tainted?: boolean;
}

export type ToHost =
  | { run: number; job: RunJob }
  | { run: number; outstanding: Outstanding }
  | { launch: true }
  | { spare: RunJob['worker'] };

export type FromHost = { run: number } & (
  | { event: 'activity' | 'insecure' | 'next-test' | 'setup-over' }
  | { event: 'done'; execution: Execution }
);

/** Our messages share a worker's channel with Playwright's, which ignores them. */
export type ToChild =
  | { vf: 'job'; job: RunnerJob; settings?: RunSettings }
  | { vf: 'begin'; settings: RunSettings }
  | { vf: 'fault'; settings: FaultInCheck }
  | { vf: 'reload' | 'end' | 'release' }
  | { vf: 'outstanding'; outstanding: Outstanding }
  | { vf: 'browser'; endpoint?: string; error?: string };

export type FromChild =
  | { vf: 'activity' | 'insecure' | 'setup-over' }
  | { vf: 'heartbeat'; timeoutMs?: number }
  | { vf: 'browser'; args: string[] }
  | { vf: 'observed'; observations: Observations }
  | { vf: 'holding'; env: Record<string, string>; observations: Observations }
  | { vf: 'surveyed'; survey: Survey };
