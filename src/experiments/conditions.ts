// What is run, and under which conditions.
import type { Check } from '../model/check.js';
import type { Fault } from '../model/fault.js';
import type { Recording } from '../model/recording.js';
import type { Given, Mutant, Part } from '../model/run.js';
import type { Detour } from '../proxy/scene.js';
import type { RunRequest } from '../runners/executor.js';
import type { Project } from '../runners/project.js';

/** A check in the project that holds it. */
export interface Subject {
  project: Project;
  check: Check;
}

export interface RunConditions {
  replay?: Recording;
  paced?: boolean;
  fault?: Fault;
  /** Hold each faulty answer back for this long. */
  lateMs?: number;
  /** A healthy run's traffic, by which a fault knows the check's routes and its own mocks. */
  healthy?: Recording;
  /** The made-up words that the fault names, and that the run is to be written down in. */
  made?: Given[];
  tolerant?: boolean;
  /** Let the target answer a page's reads on routes that the replay lacks. */
  borrows?: boolean;
  endEarly?: boolean;
  mutant?: Mutant;
  part?: Part;
  detour?: Detour;
  retyped?: RunRequest['retyped'];
  reaimed?: RunRequest['reaimed'];
  without?: RunRequest['without'];
  region?: string;
  observe?: boolean;
  screenshot?: boolean;
  /** Note which code runs. It slows the worker, also in its later runs. */
  coverage?: boolean;
  cold?: boolean;
  pair?: number;
  alone?: boolean;
  urgent?: boolean;
  signal?: AbortSignal;
  /** Called once, when its processes are up and the check has begun. */
  onBegin?(): void;
  /** Called when a live run has gone silent and the next may start. Only a run that is likely to be red needs it. */
  onYield?(): void;
}
