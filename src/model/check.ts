import type { Env, Json, Location } from './common.js';

export type CheckKind = 'playwright' | 'api' | 'url' | 'multistep' | 'browser' | 'suite' | 'other';

/**
 * Which way a requirement may move without making the check quieter.
 * For `at-most`, null means "no limit". `keep-true` forbids true to false, and `keep-false` the reverse.
 */
export type AllowedChange = 'at-most' | 'at-least' | 'superset' | 'subset' | 'equal' | 'keep-true' | 'keep-false';

/** One effective setting, after defaults and groups. */
export interface Requirement {
  key: string;
  /** Reads in "<label> changed from A to B", such as "the interval between runs (seconds)". */
  label: string;
  value: Json;
  direction: AllowedChange;
  /** Where it is set, when known. */
  location?: Location;
  /**
   * Set where a change may be quieter, but nothing here can tell. Such a change is UNCERTAIN.
   * The value is read from the sources each time, and is not sealed.
   */
  uncertain?: true;
  /** For a value that is an object: where each of its properties is set, when known. */
  places?: Record<string, Location>;
}

/** Which Playwright tests make up a check, and under what configuration. */
export interface PlaywrightPlan {
  type: 'playwright';
  /** The project's config file, or null to use `settings` alone. */
  config: string | null;
  /** Playwright configuration for checks that have no config file, such as `{ timeout, expect, use }`. */
  settings?: { [key: string]: Json };
  /** Spec files. Empty means every file that the configuration selects. */
  files: string[];
  /** Regular expression source, as for `playwright test --grep`. */
  grep?: string;
  /** Playwright projects to choose from. Empty or absent means all. */
  projects?: string[];
  /** The tests to run, each as `file › title`. Absent means all that the fields above select. */
  tests?: string[];
  /** Equal for two plans whose settings make a test do the same. */
  behaviour?: string;
  /** True where a run that is marked as degraded does not count as failed. */
  degradable?: boolean;
}

/** One request with scripts and assertions. `definition` belongs to the API executor. */
export interface ApiPlan {
  type: 'api';
  definition: { [key: string]: Json };
}

/** Every kind of check is read into this. */
export interface Check {
  /** A spec path or a Checkly logical ID. */
  id: string;
  kind: CheckKind;
  name: string;
  /** The file that declares the check. */
  file: string;
  /** The files that it executes: specs, and setup and teardown scripts. */
  entries: string[];
  /** Where it runs. Each run gets one as `REGION`. Empty for a plain Playwright check. */
  locations: string[];
  /** Variables that the check or its group declares. `--env` overrides them. */
  env: Env;
  requirements: Requirement[];
  /** Null for a kind that cannot be run here. Its requirements are still compared. */
  plan: PlaywrightPlan | ApiPlan | null;
}
