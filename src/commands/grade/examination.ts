import type { Standard } from '../../experiments/compare.js';
import type { Subject } from '../../experiments/runs/conditions.js';
import type { RunLog } from '../../experiments/runs/healthy-check.js';
import type { TargetRunner } from '../../experiments/runs/target-runner.js';
import type { Sibling } from '../../experiments/siblings/index.js';
import type { Progress } from '../../model/common.js';
import type { Run } from '../../model/run.js';

export interface Examination {
  runner: TargetRunner;
  original?: Subject;
  patched: Subject;
  /** What the patched check is held to, where that is not the bundle's baseline. */
  standard?: Standard;
  runSiblings(known: Run[]): Promise<Sibling[]>;
  /** Inject only the fault with this id. */
  onlyFault?: string;
  log: RunLog;
  progress: Progress;
  signal: AbortSignal;
}
