// What is run, and under which conditions.
import type { Check } from '../../model/check.js';
import type { Fault } from '../../model/fault.js';
import type { Instruments } from '../../model/instruments.js';
import type { Recording } from '../../model/recording.js';
import type { Part } from '../../model/run.js';
import type { Detour } from '../../proxy/scene.js';
import type { Project } from '../../runners/project.js';

/** A check in the project that holds it. */
export interface Subject {
  project: Project;
  check: Check;
}

export interface RunConditions extends Instruments {
  replay?: Recording;
  paced?: boolean;
  fault?: Fault;
  /** Hold each faulty answer back for this long. */
  lateMs?: number;
  /** A healthy run's traffic, by which a fault knows the check's routes and its own mocks. */
  healthy?: Recording;
  /** Let the target answer a page's reads on routes that the replay lacks. */
  borrows?: boolean;
  part?: Part;
  detour?: Detour;
  region?: string;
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
