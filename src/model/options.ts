import type { Env, IntendedChange, Progress } from './common.js';
import type { ExecutorName, RequirementsMode } from './report.js';

/** What every job that runs a check takes. */
export interface RunOptions {
  /** The project folder. For a patch, it only lends its installed dependencies. Default: the working folder. */
  project?: string;
  /** Playwright's config, where it is neither the usual nor the only one. A bundle names its own. */
  config?: string;
  env?: Env;
  /** How many runs may be under way at once. The default fits the machine. */
  workers?: number;
  /** `auto`, the default, uses bubblewrap where it works. */
  isolation?: 'auto' | 'bubblewrap' | 'process';
  /** More origins that the proxy may forward to. */
  allowOrigins?: string[];
  /** Servers that the check may reach over plain TCP, such as a database, each as `HOST:PORT`. */
  allowTcp?: string[];
  /** Headers that the proxy adds to requests for the target. The check never sees them. */
  targetHeaders?: Env;
  progress?: Progress;
  /** How the variables and headers were given on the command line, for the commands that a report prints. */
  given?: { envFile?: string; words: string[]; variables: string[] };
}

export interface SealOptions extends RunOptions {
  check: string;
  grep?: string;
  target?: string;
  passTarget?: string;
  trace?: string;
  passTrace?: string;
  result?: string;
  passResult?: string;
  intendedChanges?: IntendedChange[];
  out: string;
  /** Replace an existing bundle at `out`. */
  force?: boolean;
}

export interface VerifyOptions extends RunOptions {
  bundle: string;
  bundleDigest?: string;
  /** The path of a unified diff, or `-` for standard input. */
  patch?: string;
  candidateProject?: string;
  base?: string;
  candidateRevision?: string;
  target?: string;
  targetRevision?: string;
  /** The path of a JSON file that describes the deployment. */
  targetMetadata?: string;
  executor?: ExecutorName;
  repetitions?: number;
  mode?: RequirementsMode;
  reportDir?: string;
  /** Stop after this long with UNCERTAIN, and list what is still open. */
  maxTimeMs?: number;
  /** Inject only the required fault with this id, to show one finding again. The verdict is then never PASS. */
  onlyFault?: string;
}
