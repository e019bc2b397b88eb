import type { CheckKind } from './check.js';
import type { IntendedChange, Location } from './common.js';
import type { Verdict } from './finding.js';
import type { Waiver } from './incident.js';
import type { RunOptions } from './options.js';
import type { Report, RequirementsMode } from './report.js';

/** One share of the tests. `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** What turns graded tests into a report, in one run or when the reports of shards are merged. */
export interface ConclusionOptions {
  /** Approval ids. Only the id of this very list counts. */
  approve?: string[];
  mode?: RequirementsMode;
  reportDir?: string;
}

export interface ReviewOptions extends RunOptions, ConclusionOptions {
  /** The branch that the change would be merged into. The merge base is what counts. */
  base: string;
  /** Default: the work tree, with uncommitted and untracked files. */
  head?: string;
  /** A command that starts the app, and where it then answers. Default: Playwright's `webServer`. */
  start?: string;
  url?: string;
  /** Two deployments, in place of starting the apps. */
  baseTarget?: string;
  target?: string;
  repetitions?: number;
  intendedChanges?: IntendedChange[];
  waivers?: Waiver[];
  shard?: Shard;
  /** A folder that gets a bundle for each incident found. */
  seal?: string;
  /** A folder of sealed incidents, to which a changed test is held as well. */
  bundles?: string;
}

/** What the change did to a test. `reached` is any edit to it or to what it depends on. */
export type TestChange = 'reached' | 'renamed' | 'split' | 'merged' | 'deleted' | 'skipped' | 'new';

export interface ReviewedCheck {
  /** `file › title` for a Playwright test, and the logical ID for a Checkly check. */
  id: string;
  /** Its place and title in the head, or in the base for a deleted test. */
  file: string;
  line?: number;
  title: string;
  kind: CheckKind;
  change: TestChange;
  /** The ids of the base's tests that it continues, where they are not its own. */
  formerly?: string[];
  verdict: Verdict;
  /** The ids of the findings that concern it. */
  findings: string[];
  /** How the original failed on the head's app, if it did. */
  incident?: { message: string; location?: Location };
}

/** One thing that only a maintainer can allow. */
export interface ApprovalItem {
  finding: string;
  /** The ids of the checks that it concerns. */
  checks: string[];
  message: string;
  location?: Location;
  /** Of the change to those checks, so that an approval does not outlive a further edit to them. */
  digest: string;
}

/** `report.json` of `review`. A report has `checks` exactly when it is one of these. */
export interface ReviewReport extends Omit<Report, 'bundle' | 'check' | 'incident' | 'target'> {
  /** The merge base. */
  base: { ref: string; revision: string; url?: string };
  /** Absent where no app was needed. */
  target?: Report['target'];
  checks: ReviewedCheck[];
  /** The id of `approvalItems`. Absent where that list is empty, and in the report of a shard. */
  approval?: string;
  approvalItems: ApprovalItem[];
  /** True where `approval` was given, which turned the findings of the list into notes. */
  approved: boolean;
  /** `plan` is the same for all shards of one review. */
  shard?: Shard & { plan: string };
  /** The bundles that `--seal` wrote. */
  sealed?: { check: string; bundle: string; digest: string }[];
}
