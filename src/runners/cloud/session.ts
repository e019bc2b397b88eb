import { randomUUID } from 'node:crypto';
import type { Check } from '../../model/check.js';
import type { ApiDefinition } from '../../project/checkly/api-definition.js';
import { kindOf } from '../../project/checkly/effective.js';
import type { ChecklyAssertion, ChecklyRequest } from '../../project/checkly/resources.js';

interface Job {
  logicalId?: string;
  checkType?: string;
  script?: string;
  request?: ChecklyRequest;
  group?: { apiCheckDefaults?: ChecklyRequest };
}

interface Session {
  checkRunJobs?: Job[];
  runLocation?: { region?: string; slugName?: string };
  [field: string]: unknown;
}

export interface Expected {
  check: Check;
  region: string;
  /** The text of its spec, read before the command first ran. */
  script: string | undefined;
  /** Names the topic on which the results are published. */
  suiteId: string;
}

const signature = (assertions: ChecklyAssertion[]): string =>
  JSON.stringify(
    assertions.map((one) => [
      one.source,
      one.property || '',
      one.regex || '',
      one.comparison,
      String(one.target ?? ''),
    ]),
  );

function isTheLoadedCheck(job: Job, { check, script }: Expected): boolean {
  if (kindOf({ checkType: job.checkType ?? '' }) !== check.kind) return false;
  if (check.plan?.type !== 'api') return script === undefined || job.script === script;
  const inherited = check.kind === 'api' ? (job.group?.apiCheckDefaults?.assertions ?? []) : [];
  const { url, assertions } = check.plan.definition as ApiDefinition;
  return (
    job.request?.url === url && signature([...inherited, ...(job.request?.assertions ?? [])]) === signature(assertions)
  );
}

/**
 * The session to send on: the one check that was graded, once, in the location that was asked for, with no retry.
 * The project's code ran in the process that wrote `payload`, so nothing in it is taken on trust.
 */
export function vetSession(payload: unknown, expected: Expected): object {
  const { name, project, sharedFiles, runLocation, checkRunJobs = [] } = payload as Session;
  const { check, region, suiteId } = expected;
  const job = checkRunJobs.find(({ logicalId }) => logicalId === check.id);
  if (!job) throw new Error(`checkly test did not select the check ${check.id}.`);
  if (!isTheLoadedCheck(job, expected)) {
    throw new Error(
      `Under checkly test, the project gives ${check.id} another request, assertion or script than it gave before.`,
    );
  }
  if ((runLocation?.region ?? runLocation?.slugName) !== region)
    throw new Error(`checkly test did not ask for ${region}.`);
  const sourceInfo = { checkRunSuiteId: suiteId, checkRunId: randomUUID(), updateSnapshots: false };
  return {
    name,
    project,
    sharedFiles,
    runLocation,
    checkRunJobs: [{ ...job, testRetryStrategy: null, sourceInfo }],
    repoInfo: null,
    environment: null,
    shouldRecord: false,
  };
}
