import type { RunContext } from '../../experiments/runs/run-context.js';
import type { Files, Progress } from '../../model/common.js';
import type { Evidence } from '../../model/incident.js';
import type { SealOptions } from '../../model/options.js';
import type { Recording } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { inBackground } from '../../support/background.js';
import { InputError } from '../../support/errors.js';
import { firstLine } from '../../support/text.js';
import { targetUrl } from '../../support/url.js';
import { originOf } from './evidence.js';
import { findCheck } from './find-check.js';
import { type Failing, inProject, recordFailure, recordHealthy, regionOf, type Side } from './record.js';

/** The check seen red, and where possible green. */
export interface Observed {
  failing: Side & Failing & { recording: Recording };
  healthy?: Side & { runs: [Run, ...Run[]]; recording: Recording };
  notes: string[];
}

const NO_HEALTHY_RUN =
  'No healthy run is sealed, so no fault is required yet. Where the original is green on the target, verify measures the faults there and can give any verdict. ' +
  'Where it is still red, verify can give FAILED or UNCERTAIN, and never PASS.';

const addWorker = ({ subject }: Side) => subject.project.playwright.addWorker(subject.check);

const replayOn = ({ runner, subject }: Side, replay: Recording, paced = false) =>
  runner.run(subject, { replay, paced, region: regionOf(subject.check, 0), observe: true });

async function replayFailure(side: Side, evidence: Evidence, notes: string[]): Promise<Failing> {
  const overlap = evidence.overlap ?? false;
  const quick = await replayOn(side, evidence.failing);
  // Slowness shows only at the recorded pace.
  const run = quick.outcome === 'green' ? await replayOn(side, evidence.failing, true) : quick;
  if (run.outcome === 'green' && evidence.source === 'trace' && !evidence.message) {
    throw new InputError(
      'The check passes on a replay of --trace, so it shows no incident. Are --trace and --pass-trace the right way round?',
    );
  }
  if (run.outcome !== 'red' || run.misses.length > 0) {
    notes.push(`Replay did not reproduce the failure exactly${run.misses[0] ? `: ${run.misses[0].text}` : ''}.`);
  }
  return { run, overlap };
}

/** Gets a red and a green run of the check, each from a deployment or from a replay of the evidence. */
export async function observe(
  context: RunContext,
  files: Files,
  options: SealOptions,
  evidence: Evidence | undefined,
  progress: Progress,
): Promise<Observed> {
  const failingUrl =
    options.target || !evidence
      ? targetUrl(options.target, '--target')
      : originOf(evidence.failing, 'The failing evidence');
  const recordedPass = evidence?.passing && originOf(evidence.passing, 'The passing evidence');
  const name = evidence?.check ?? options.check;
  const notes: string[] = [];
  const open = async (url: string): Promise<Side> => {
    const project = context.project(files, url, { env: evidence?.env });
    const check = await findCheck(project, name, options.grep, context.lender);
    return { runner: context.runnerFor(url, [new URL(failingUrl).origin], 'any'), subject: { project, check } };
  };
  const opening = open(failingUrl);
  const passTarget =
    options.passTarget === undefined ? undefined : inBackground(open(targetUrl(options.passTarget, '--pass-target')));
  const red = await opening;
  // The other side's processes start while the failure is recorded. Its runs wait, since the two may share an account.
  inBackground(Promise.resolve(passTarget).then((side) => side && addWorker(side)));
  const live = options.target !== undefined || !evidence;
  const failure = live ? await recordFailure(red, progress) : await replayFailure(red, evidence, notes);
  const failing = { ...red, ...failure, recording: live ? failure.run.recording : evidence.failing };
  const narrowed = (side: Side): Side => ({
    ...side,
    subject: { ...side.subject, check: inProject(side.subject.check, failure.project) },
  });

  if (evidence?.passing && recordedPass) {
    progress('Replaying the healthy run');
    const side = narrowed(recordedPass === failingUrl ? red : await open(recordedPass));
    const [run, again] = await Promise.all([replayOn(side, evidence.passing), replayOn(side, evidence.passing)]);
    if (run.outcome === 'green') {
      return {
        failing,
        healthy: { ...side, runs: again.outcome === 'green' ? [run, again] : [run], recording: evidence.passing },
        notes,
      };
    }
    const why = run.misses[0]?.text ?? firstLine(run.failure?.message);
    if (evidence.source === 'trace' && run.misses.length === 0 && failure.run.outcome === 'green') {
      throw new InputError(
        `The check fails on a replay of --pass-trace and passes on --trace. Are they the right way round? ${why}`,
      );
    }
    if (!passTarget) notes.push(`The check is not green on a replay of the passing evidence: ${why}.`);
  }
  if (!passTarget) return { failing, notes: [NO_HEALTHY_RUN, ...notes] };
  progress('Recording the healthy run');
  const side = narrowed(await passTarget);
  if (side.subject.project !== red.subject.project) red.subject.project.playwright.rest();
  // The healthy runs take turns, which leaves a core for starting the worker that the faults will need.
  inBackground(addWorker(side));
  const runs = await recordHealthy(side, '--pass-target');
  return { failing, healthy: { ...side, runs, recording: runs[0].recording }, notes };
}
