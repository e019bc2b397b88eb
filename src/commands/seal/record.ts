import type { RunConditions, Subject } from '../../experiments/runs/conditions.js';
import { inSameWords } from '../../experiments/runs/made-words.js';
import type { TargetRunner } from '../../experiments/runs/target-runner.js';
import type { Check } from '../../model/check.js';
import type { Progress } from '../../model/common.js';
import { ABANDONED } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { same } from '../../support/collections.js';
import { InputError, Unevaluable } from '../../support/errors.js';
import { firstLine } from '../../support/text.js';
import { causeOf } from './cause.js';

const TRIES = 3;
const MAX_HEALTHY_RUNS = 6;

/** A check on one deployment, or on one recording. */
export interface Side {
  runner: TargetRunner;
  subject: Subject;
}

export const regionOf = ({ locations }: Check, n: number): string | undefined => locations[n % locations.length];

/** The same check, run in one of its Playwright projects. */
export const inProject = (check: Check, project: string | undefined): Check =>
  check.plan?.type === 'playwright' && project !== undefined
    ? { ...check, plan: { ...check.plan, projects: [project] } }
    : check;

/** Refuses a run that says nothing about the deployment that it was meant for. */
export function assertReached(run: Run, side: Side, flag: string): void {
  const { home } = side.runner.network;
  const message = firstLine(run.failure?.message);
  if (run.outcome === 'error' && message.includes('--allow-tcp')) throw new InputError(message);
  if (run.outcome === 'error') throw new Unevaluable(`The check could not be run: ${message}`);
  if (run.outcome === 'skipped') throw new InputError('The check is skipped, so it cannot fail.');
  const own = run.recording.filter(({ url }) => url.startsWith(home));
  const refused = own.find(({ error }) => error && error !== ABANDONED);
  if (refused && run.targetRequests === 0) throw new Unevaluable(`${flag} ${home} did not answer: ${refused.error}.`);
  if (own.length > 0) return;
  const others = [...new Set(run.recording.map(({ url }) => new URL(url).origin))].join(', ');
  // Every check is given a baseURL, so one that fails before anyone has answered it has some other trouble.
  if (run.failure && !others)
    throw new InputError(`The check failed before it made a request to ${flag} ${home}. ${causeOf(run, side)}`);
  const asked = others ? ` It asked ${others}.` : '';
  throw new InputError(
    `The check made no request to ${flag} ${home}.${asked} It must take its address from ENVIRONMENT_URL or Playwright's baseURL.${run.failure ? ` It failed with: ${causeOf(run, side)}` : ''}`,
  );
}

/** A target that takes connections and answers none of them is down, which is no incident of the check. */
async function assertAnswers(run: Run, { runner }: Side, flag: string): Promise<void> {
  if (run.outcome !== 'red' || run.targetRequests > 0 || (await runner.answers())) return;
  throw new Unevaluable(`${flag} ${runner.network.home} did not answer: it takes connections and stays silent.`);
}

/** The sandbox counts refused connections for all of its processes, so only a refusal that recurs is the check's. */
async function assertNotBlocked(run: Run, again: () => Promise<Run>): Promise<void> {
  const servers = run.refused.filter((each) => !URL.canParse(each));
  if (servers.length === 0) return;
  const { refused } = await again();
  const server = servers.find((each) => refused.includes(each));
  if (server === undefined) return;
  const said = run.failure ? `\n${run.failure.message}` : '';
  throw new InputError(
    `The sandbox refused the check's connection to ${server}. Allow a database with --allow-tcp HOST:PORT. An HTTP client must obey http_proxy and https_proxy.${said}`,
  );
}

/** One live run, which must say something about the deployment. */
async function record(side: Side, flag: string, conditions: RunConditions): Promise<Run> {
  const play = () => side.runner.run(side.subject, conditions);
  const run = await play();
  await assertNotBlocked(run, play);
  assertReached(run, side, flag);
  await assertAnswers(run, side, flag);
  return run;
}

export interface Failing {
  run: Run;
  overlap: boolean;
  project?: string;
}

/** Tries the check a few times, in each of its projects, and then beside a second copy of itself. */
export async function recordFailure(side: Side, progress: Progress): Promise<Failing> {
  const { runner, subject } = side;
  const { check } = subject;
  const projects: (string | undefined)[] = (check.kind === 'playwright' &&
    check.plan?.type === 'playwright' &&
    check.plan.projects) || [undefined];
  progress('Recording the failure');
  for (let n = 0; n < Math.max(TRIES, projects.length, Math.min(check.locations.length, MAX_HEALTHY_RUNS)); n++) {
    const project = projects[n % projects.length];
    const narrowed = { runner, subject: { ...subject, check: inProject(check, project) } };
    const run = await record(narrowed, '--target', { region: regionOf(check, n), observe: true, endEarly: true });
    if (run.outcome === 'red') return { run, overlap: false, project };
  }
  progress('The check passes alone, so it is tried beside a second copy of itself');
  for (let n = 0; n < TRIES; n++) {
    const run = (await runner.overlap(subject, [regionOf(check, n), regionOf(check, n + 1)], { observe: true })).find(
      ({ outcome }) => outcome === 'red',
    );
    if (run) return { run, overlap: true, project: projects[0] };
  }
  throw new InputError(
    `The check passes on --target ${runner.network.home}, alone and beside a second copy of itself, so there is no incident to seal.`,
  );
}

const drawsLots = ({ steps }: Run, { project }: Subject) =>
  steps.some(({ stack }) =>
    stack.some(({ file }) => /Math\.random|randomInt|faker\./.test(String(project.files.get(file)))),
  );

const choicesIn = ({ steps }: Run) => steps.map(({ selector, detail }) => [selector, detail]);

const areAlike = ([first, ...others]: [Run, ...Run[]]) =>
  others.every((run) => same([choicesIn(run), run.given], [choicesIn(first), first.given]));

/**
 * Records the check green at least twice, and once from each location, to learn which values vary. With `coverage`,
 * the first run also notes the code that it executes. `endEarly` is for a check that may well be red.
 */
export async function recordHealthy(
  side: Side,
  flag: string,
  { coverage = false, endEarly = false } = {},
): Promise<[Run, ...Run[]]> {
  const { runner, subject } = side;
  const play = async (n: number) => {
    const conditions = { region: regionOf(subject.check, n), observe: true, coverage: coverage && n === 0, endEarly };
    const first = await record(side, flag, conditions);
    const run =
      first.outcome === 'red' && first.failure?.timeoutMs !== undefined
        ? await record(side, flag, { ...conditions, alone: true })
        : first;
    if (run.outcome === 'green') return run;
    const at = run.failure?.location ? ` at ${run.failure.location.file}:${run.failure.location.line}` : '';
    throw new InputError(
      `The check fails on ${flag} ${runner.network.home}${at}, where it must pass. ${causeOf(run, side)}`,
    );
  };
  const runs: [Run, ...Run[]] = [await play(0)];
  for (let n = 1; n < Math.min(Math.max(2, subject.check.locations.length), MAX_HEALTHY_RUNS); n++)
    runs.push(await play(n));
  // Two runs of a check that picks from a short list may well pick the same.
  while (runs.length < MAX_HEALTHY_RUNS && drawsLots(runs[0], subject) && areAlike(runs))
    runs.push(await play(runs.length));
  return inSameWords(runs, subject.project);
}
