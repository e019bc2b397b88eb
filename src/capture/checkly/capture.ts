import type { Check } from '../../model/check.js';
import type { Progress } from '../../model/common.js';
import type { Evidence } from '../../model/incident.js';
import { SERVICE_COPY } from '../../project/checkly/config.js';
import { kindOf } from '../../project/checkly/effective.js';
import type { KeyValue } from '../../project/checkly/resources.js';
import { readAccount } from '../../runners/cloud/account.js';
import { createClient } from '../../runners/cloud/client.js';
import { InputError, messageOf } from '../../support/errors.js';
import { readResult } from './assets.js';
import { serviceCopy } from './copy.js';
import { type LiveCheck, readLiveCheck } from './live.js';
import { liveRequirements, matchCheck } from './reconcile.js';
import { chooseResults, detectOverlap, readAnalysis } from './results.js';

export interface CaptureOptions {
  /** The check's ID in Checkly, or its logical ID. */
  check: string;
  result?: string;
  passResult?: string;
  /** The project's checks, or null where there is no project. */
  projectChecks: () => Promise<Check[] | null>;
  progress?: Progress;
}

/** The service never returns the value of a secret. */
const isReadable = ({ value, secret }: KeyValue): boolean =>
  typeof value === 'string' && (!secret || !/^\**$/.test(value));

/** Values that no file may hold. An origin is not one: the recordings are made of it. */
function secretValues({ resource, variables }: LiveCheck): string[] {
  const requests = [resource.request, resource.group?.apiCheckDefaults];
  const fields = requests.flatMap((request) => [...(request?.headers ?? []), ...(request?.queryParameters ?? [])]);
  const values = [
    ...variables
      .filter(({ value, locked, secret }) => locked || secret || (value ?? '').length >= 8)
      .filter(isReadable),
    ...fields.filter(({ locked }) => locked),
    ...requests.map((request) => ({ value: request?.basicAuth?.password })),
  ];
  return values.flatMap(({ value }) =>
    value && !value.includes('{{') && !/^https?:\/\/[^/@?]+\/?$/.test(value) ? [value] : [],
  );
}

function variablesOf({ variables }: LiveCheck, notes: string[]): Record<string, string> {
  const effective = [...new Map(variables.map((variable) => [variable.key, variable])).values()];
  const hidden = effective.filter((variable) => !isReadable(variable)).map(({ key }) => key);
  if (hidden.length > 0) {
    notes.push(
      `Checkly does not reveal the secrets ${hidden.sort().join(', ')}. Give those that the check reads with --env or --env-file.`,
    );
  }
  return Object.fromEntries(effective.filter(isReadable).map(({ key, value }) => [key, value ?? '']));
}

function sourcesAndRequirements(live: LiveCheck, checks: Check[] | null, notes: string[]) {
  if (checks) {
    const check = matchCheck(live, checks);
    return { check: check.id, requirements: liveRequirements(live, check, notes), env: {} };
  }
  const { files, env } = serviceCopy(live);
  notes.push(
    `There was no project, so the sources are Checkly's copy of the check, with its settings in ${SERVICE_COPY}. ` +
      'To grade patches to a repository, seal with --project.',
  );
  return { check: live.resource.logicalId, sources: files, env };
}

/** Gathers the evidence of an incident from Checkly's REST API. It only reads. */
export async function captureFromCheckly(options: CaptureOptions): Promise<Evidence> {
  const { progress } = options;
  const account = readAccount('Without --target or --trace, the incident is read from Checkly, which');
  const client = createClient(account, progress);
  const notes: string[] = [];

  progress?.('Reading the check from Checkly');
  const live = await readLiveCheck(client, options.check, notes);
  const { id, checkType } = live.stored;
  if (kindOf(live.stored) === 'other') {
    throw new InputError(
      `${options.check} is a ${checkType} check, which cannot be run here. Only HTTP and Playwright checks can be sealed.`,
    );
  }
  const own = sourcesAndRequirements(live, await options.projectChecks(), notes);
  const results = await chooseResults(client, id, options);

  progress?.('Downloading the results');
  const failing = await readResult(client, id, results.failing, 'failing');
  if (failing.recording.length === 0) {
    const causes = [`The result ${results.failing.id} holds no recorded request.`, ...failing.notes];
    throw new InputError(`${causes.join(' ')} Choose another with --result, or record the failure with --target.`);
  }
  const passing = results.passing && (await readResult(client, id, results.passing, 'passing'));
  notes.push(...failing.notes, ...(passing?.notes ?? []));
  if (!passing?.recording.length) {
    const cause = passing
      ? 'The passing result holds no recorded request'
      : 'Checkly has no passing result before the failure';
    notes.push(`${cause}. A healthy run can be recorded with --pass-target.`);
  }
  const analysis = await readAnalysis(client, results.failing).catch((error: unknown) => {
    notes.push(`The root-cause analysis could not be read. ${messageOf(error)}`);
    return undefined;
  });

  return {
    source: 'checkly',
    ...own,
    failing: failing.recording,
    passing: passing?.recording.length ? passing.recording : null,
    message: failing.message,
    overlap: await detectOverlap(client, id, results.failing),
    env: { ...variablesOf(live, notes), ...own.env },
    secrets: [...new Set([account.apiKey, ...secretValues(live)])],
    attachments: new Map([...failing.attachments, ...(passing?.attachments ?? [])]),
    notes,
    analysis,
  };
}
