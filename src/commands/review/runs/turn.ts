import type { Subject } from '../../../experiments/runs/conditions.js';
import type { RunContext } from '../../../experiments/runs/run-context.js';
import type { TargetRunner } from '../../../experiments/runs/target-runner.js';
import type { Progress } from '../../../model/common.js';
import type { ReviewOptions } from '../../../model/review.js';
import { Unevaluable } from '../../../support/errors.js';
import type { Stage, Target } from '../apps/stage.js';
import type { Change } from '../change.js';
import { checkFor, type Test } from '../find/inventory.js';
import type { Side, Sides } from '../side.js';

/** Live runs take turns anyway. A few tests under way fill the machine with replays. */
const AT_ONCE = 3;

/** What both turns of a review share. */
export interface Setting {
  change: Change;
  context: RunContext;
  sides: Sides;
  stage: Stage;
  options: ReviewOptions & { progress: Progress };
  /** The tests that will be run, of each side. */
  tests: Record<keyof Sides, Test[]>;
  /** All tests of each side. */
  listed: Record<keyof Sides, Test[]>;
}

/** Does the work while a side's app is up. Returns why that app did not start or ended early, if so. */
export async function withApp(
  side: Side,
  { stage, options }: Setting,
  work: (app: Target) => Promise<void>,
): Promise<string | undefined> {
  let app: Target | undefined;
  try {
    app = await stage.up(side);
    await work(app);
    return await app.ended();
  } catch (error) {
    if (!(error instanceof Unevaluable)) throw error;
    for (const line of error.message.split('\n')) options.progress(line);
    return error.message;
  } finally {
    await app?.stop();
  }
}

export async function forEach<T>(
  items: T[],
  label: string,
  progress: Progress,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = [...items];
  let done = 0;
  const worker = async () => {
    for (let item = queue.shift(); item; item = queue.shift()) {
      await work(item);
      progress(label, { done: ++done, total: items.length });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** The counts of one test's own work, which may take minutes. Several tests are under way at once, so each is named. */
export const progressOf =
  ({ options }: Setting, id: string): Progress =>
  (message, count) => {
    if (count && count.done < count.total) options.progress(`${id}: ${message}`, count);
  };

/** Some of a side's tests as one check, aimed at an app. */
export async function subjectOf(
  setting: Setting,
  name: keyof Sides,
  home: string,
  id: string,
  tests: Test[],
): Promise<Subject> {
  const project = setting.sides[name].aimedAt(home);
  // The specs of all tests are loaded in one go, and each check is then picked from that list.
  const specs = setting.tests[name].flatMap(({ check, file }) => (check.kind === 'playwright' ? file : []));
  await project.specs([...new Set(specs)]);
  const check = await checkFor(project, id, tests);
  if (!check) throw new Unevaluable(`The ${name} does not list the test when it is aimed at ${home}.`);
  return { project, check };
}

/** With `restart`, the runner starts the app anew before each live run, and no other may be in use. */
export type Runners = (home: string, restart?: () => Promise<void>) => TargetRunner;

/** One runner for each address, so that live runs on it take turns. */
export function runners(
  { context, options, tests }: Setting,
  aliasesOf: (home: string) => string[],
  allowed: string[] | 'any',
): Runners {
  // A test may name the origin that the base's config writes out, and means the app that was given in its place.
  const isGiven = options.target !== undefined || options.start !== undefined;
  const rows = isGiven ? tests.base.flatMap(({ check }) => check.requirements) : [];
  const written = rows.flatMap(({ key, value }) => (key === 'baseURL' ? [value].flat().map(String) : []));
  const made = new Map<string, TargetRunner>();
  return (home, restart) => {
    const origins = [...aliasesOf(home), ...written]
      .filter((url) => URL.canParse(url))
      .map((url) => new URL(url).origin);
    const key = `${home} ${!!restart}`;
    const runner = made.get(key) ?? context.runnerFor(home, [...new Set(origins)], allowed, restart);
    made.set(key, runner);
    return runner;
  };
}
