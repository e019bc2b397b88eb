import type { ReviewOptions } from '../../model/review.js';
import { InputError } from '../../support/errors.js';
import { targetUrl } from '../../support/url.js';
import { assertFolder } from '../verify/inputs.js';

export function assertUsage(options: ReviewOptions): void {
  const { start, url, baseTarget, target, repetitions, shard, approve = [], project, bundles } = options;
  if ((start === undefined) !== (url === undefined) || start?.trim() === '')
    throw new InputError('--start and --url go together: the command that starts the app, and where it then answers.');
  if ((baseTarget === undefined) !== (target === undefined))
    throw new InputError('--base-target and --target go together: a deployment of the base, and one of the head.');
  if (start !== undefined && target !== undefined)
    throw new InputError('Give either --start or two deployments, not both.');
  if (url !== undefined) targetUrl(url, '--url');
  if (target !== undefined && targetUrl(target, '--target') === targetUrl(baseTarget, '--base-target'))
    throw new InputError('--base-target and --target are the same address, so one app would be graded twice.');
  if (repetitions !== undefined && !(Number.isInteger(repetitions) && repetitions > 0))
    throw new InputError('--repetitions must be a whole number above zero.');
  if (shard && !([shard.index, shard.count].every(Number.isInteger) && shard.index >= 1 && shard.index <= shard.count))
    throw new InputError('--shard must be I/N, with I from 1 to N.');
  if (shard && approve.length > 0)
    throw new InputError('An approval is of the whole list, so give it to --merge and not to a shard.');
  if (project !== undefined) assertFolder(project, '--project');
  if (bundles !== undefined) assertFolder(bundles, '--bundles');
}
