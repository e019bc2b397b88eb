import path from 'node:path';
import { type Measurement, measure } from '../experiments/measure.js';
import { HealthyCheck } from '../experiments/runs/healthy-check.js';
import { RunContext } from '../experiments/runs/run-context.js';
import { describeFault } from '../faults/describe.js';
import { faultId } from '../faults/probe.js';
import { readTests } from '../lint/read.js';
import type { Files, Location } from '../model/common.js';
import { describeAssertion } from '../model/describe.js';
import type { Fault } from '../model/fault.js';
import type { RunOptions } from '../model/options.js';
import { namedConfig } from '../project/playwright-config.js';
import { readProject } from '../project/sources/read.js';
import type { Secrets } from '../secrets/secrets.js';
import { groupBy } from '../support/collections.js';
import { InputError, Unevaluable } from '../support/errors.js';
import { targetUrl } from '../support/url.js';
import { allChecks, findCheck } from './seal/find-check.js';
import { recordHealthy, type Side } from './seal/record.js';
import { assertFolder } from './verify/inputs.js';
import { guarded, projectSecrets } from './verify/secrets.js';

export interface AuditOptions extends RunOptions {
  /** A spec path or a Checkly logical ID. Absent means every check. */
  check?: string;
  grep?: string;
  target: string;
}

export interface AuditedAssertion {
  text: string;
  location?: Location;
  /** `blind`: it ran, and no fault turned it red. `not-reached`: it is in the source, and did not run. */
  state: 'sharp' | 'blind' | 'not-reached';
  faults: number;
}

export interface CheckAudit {
  check: string;
  /** Why it could not be audited. */
  error?: string;
  tests: { title: string; assertions: AuditedAssertion[] }[];
  caught: number;
  surviving: { id: string; kind: Fault['kind']; description: string }[];
  /** The share of the delivered faults that it caught, from 0 to 100. */
  score: number | null;
}

export interface Audit {
  checks: CheckAudit[];
  score: number | null;
}

const scoreOf = (caught: number, missed: number) =>
  caught + missed === 0 ? null : Math.floor((100 * caught) / (caught + missed));

/** Each test's assertions as they ran, joined by their place to those that only the source shows. */
function testsOf({ baseline }: Measurement, files: Files, specs: string[], ran: Location[]): CheckAudit['tests'] {
  const rows = baseline.assertions.map((assertion, index) => {
    const faults = baseline.faults.filter((each) => each.assertion === (assertion.sameAs ?? index)).length;
    const row: AuditedAssertion = {
      text: describeAssertion(assertion),
      location: assertion.stack[0],
      state: faults > 0 ? 'sharp' : 'blind',
      faults,
    };
    return { title: assertion.test, row };
  });
  const titles = baseline.tests.map(({ title }) => title);
  // A chain may span lines, and a run reports the line of its matcher.
  const hasRun = ({ file, line }: Location) =>
    ran.some((each) => each.file === file && each.line >= line && each.line <= line + 4);
  const unreached = specs
    .flatMap((spec) => readTests(files, spec))
    .flatMap((test) => {
      const title = titles.find((each) => each.endsWith(test.title));
      const missing = title === undefined ? [] : test.assertions.filter(({ location }) => !hasRun(location));
      return missing.map((each) => ({
        title: title ?? '',
        row: { ...each, state: 'not-reached', faults: 0 } as AuditedAssertion,
      }));
    });
  const byTitle = groupBy([...rows, ...unreached], ({ title }) => title);
  return [...new Set([...titles, ...byTitle.keys()])].map((title) => ({
    title,
    assertions: byTitle.get(title)?.map(({ row }) => row) ?? [],
  }));
}

async function auditCheck(side: Side, options: AuditOptions, secrets: Secrets): Promise<CheckAudit> {
  const { check, project } = side.subject;
  options.progress?.(`Auditing ${check.id}`);
  try {
    const [run, ...others] = await recordHealthy(side, '--target');
    secrets.learn(run.recording);
    const found = await measure(new HealthyCheck(side.runner, side.subject, run), {
      sources: project.files,
      others,
      thorough: true,
      progress: options.progress,
    });
    const surviving = found.survivors.map(({ fault }) => ({
      id: faultId(fault),
      kind: fault.kind,
      description: describeFault(fault),
    }));
    const specs = check.plan?.type === 'playwright' ? check.entries : [];
    const tests = testsOf(
      found,
      project.files,
      specs,
      run.assertions.flatMap(({ stack }) => stack),
    );
    const caught = found.baseline.faults.length;
    return { check: check.id, tests, caught, surviving, score: scoreOf(caught, surviving.length) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Unevaluable) || /^No browser/.test(error.message))
      throw error;
    return { check: check.id, error: secrets.message(error.message), tests: [], caught: 0, surviving: [], score: null };
  }
}

/** Finds out which faults a check cannot see today. */
export async function audit(options: AuditOptions): Promise<Audit> {
  const dir = path.resolve(options.project ?? '.');
  assertFolder(dir, '--project');
  const target = targetUrl(options.target, '--target');
  const files = await readProject(dir);
  const secrets = await projectSecrets(dir, files, options);
  return guarded(secrets, options, (safe) => auditProject(dir, files, { ...safe, target }, secrets));
}

async function auditProject(dir: string, files: Files, options: AuditOptions, secrets: Secrets): Promise<Audit> {
  const { target } = options;
  const context = new RunContext({ ...options, config: namedConfig(options.config, dir, files) });
  try {
    const [project, runner] = [context.project(files, target), context.runnerFor(target, [], 'any')];
    const chosen = options.check
      ? [await findCheck(project, options.check, options.grep, dir)]
      : (await allChecks(project)).filter(({ plan, kind }) => plan && kind !== 'suite');
    if (chosen.length === 0) throw new InputError(`${dir} holds no check that can be run.`);
    const checks: CheckAudit[] = [];
    for (const check of chosen)
      checks.push(await auditCheck({ runner, subject: { project, check } }, options, secrets));
    context.finish();
    const total = (count: (each: CheckAudit) => number) => checks.reduce((sum, each) => sum + count(each), 0);
    return secrets.json({
      checks,
      score: scoreOf(
        total(({ caught }) => caught),
        total(({ surviving }) => surviving.length),
      ),
    });
  } finally {
    await context.close();
  }
}
