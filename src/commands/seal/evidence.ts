import type { Check } from '../../model/check.js';
import type { Evidence } from '../../model/incident.js';
import type { SealOptions } from '../../model/options.js';
import type { Recording } from '../../model/recording.js';
import { groupBy } from '../../support/collections.js';
import { InputError } from '../../support/errors.js';
import { headerOf, isNoise } from '../../traffic/route.js';

/** The origin that a recording is about: that of its first page, or else the one that it asks most. */
export function originOf(recording: Recording, name: string): string {
  const calls = recording.filter((exchange) => /^https?:/.test(exchange.url) && !isNoise(exchange));
  const page = calls.find((exchange) => /html/.test(headerOf(exchange.requestHeaders, 'accept') ?? ''));
  const groups = [...groupBy(calls, ({ url }) => new URL(url).origin)]
    .reverse()
    .sort((a, b) => b[1].length - a[1].length);
  const origin = page ? new URL(page.url).origin : groups[0]?.[0];
  if (!origin) throw new InputError(`${name} holds no request.`);
  return origin;
}

/** The evidence that was kept of an incident. Undefined where it is to be recorded now. */
export async function gatherEvidence(
  options: SealOptions,
  projectChecks: () => Promise<Check[] | null>,
): Promise<Evidence | undefined> {
  const { check, trace, passTrace, target, passTarget, result, passResult, progress } = options;
  if (trace && target) throw new InputError('Give the failure either as --target or as --trace.');
  if (passTrace && passTarget) throw new InputError('Give the healthy run either as --pass-target or as --pass-trace.');
  if ((result || passResult) && (trace || target))
    throw new InputError('--result and --pass-result belong to a Checkly check ID, not to --target or --trace.');
  if (trace || (target && passTrace)) {
    const { readEvidenceFile } = await import('../../capture/evidence.js');
    progress?.('Reading the evidence');
    const failing = trace ? await readEvidenceFile(trace) : undefined;
    const passing = passTrace ? (await readEvidenceFile(passTrace, 'passing')).recording : null;
    return { source: 'trace', check, failing: failing?.recording ?? [], passing, message: failing?.message };
  }
  if (target) return undefined;
  if (!/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(check) && !process.env.CHECKLY_API_KEY) {
    throw new InputError(
      'Say where the evidence is: --target with --pass-target, --trace with --pass-trace, or a Checkly check ID as --check.',
    );
  }
  const { captureFromCheckly } = await import('../../capture/checkly/capture.js');
  return captureFromCheckly({ check, result, passResult, projectChecks, progress });
}
