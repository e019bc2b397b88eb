import type { ReviewOptions, ReviewReport } from '../../model/review.js';
import { hasChecklyConfig } from '../../project/checkly/load.js';
import { namedConfig, playwrightConfigIn, playwrightConfigsIn } from '../../project/playwright-config.js';
import { prepareReportFolder } from '../../report/folder.js';
import { digestOf } from '../../support/digest.js';
import { InputError } from '../../support/errors.js';
import { VERSION } from '../../support/version.js';
import { deliverReport } from '../verify/deliver.js';
import { guarded, projectSecrets } from '../verify/secrets.js';
import { type Change, readChange } from './change.js';
import { conclude } from './conclude.js';
import type { Examined } from './examine.js';
import { mayReachChecks } from './find/may-reach.js';
import { reportParts } from './ledger.js';
import { assertUsage } from './options.js';

/** Scripts, pipelines and bundles decide how tests are run, and no test loads them. */
const RUNS_TESTS = /(^|\/)(package\.json|Jenkinsfile|checksums\.txt|manifest\.json)$|\.(ya?ml|sh|tar\.gz)$/;

/** The Playwright config for both sides, which is the base's to choose. A folder without any would pass every change. */
function configOf({ base, head }: Change, dir: string, given: string | undefined): string | undefined {
  const named = namedConfig(given, dir, base.files, head.files);
  const config = named ?? playwrightConfigIn(base.files) ?? playwrightConfigIn(head.files);
  if (config || [base, head].some(({ files }) => hasChecklyConfig(files))) return config ?? undefined;
  const below = [...head.files.keys()].filter((file) => /\/checkly\.config\.[cm]?[jt]s$/.test(file));
  const others = [...playwrightConfigsIn(head.files), ...below].join(', ');
  const hint = others
    ? `There is ${others}: give its folder as --project, or a Playwright config as --config.`
    : 'Give the folder of the tests as --project.';
  throw new InputError(`${dir} has no playwright.config or checkly.config file. ${hint}`);
}

async function withoutTests(change: Change, options: ReviewOptions): Promise<Examined> {
  const found = [...change.changed].some((file) => RUNS_TESTS.test(file))
    ? await (await import('./source-findings.js')).sourceFindings(change, options.intendedChanges ?? [], [], [])
    : [];
  const general = found.map(({ finding }) => finding);
  const shared = new Map(general.map(({ id, witness }) => [id, digestOf(witness)]));
  return { ledger: { entries: [], general, shared }, units: [], isolation: 'process', runs: 0, targetRequests: 0 };
}

/** Grades each test that a pull request reaches, against the base. Wrong input throws an `InputError`. */
export async function review(options: ReviewOptions): Promise<ReviewReport> {
  const started = Date.now();
  const { project = '.', shard, waivers = [], reportDir } = options;
  prepareReportFolder(reportDir);
  assertUsage(options);
  const change = await readChange(project, options.base, options.head);
  const config = configOf(change, project, options.config);
  const { base, head, changed, projectPath, revision } = change;
  const secrets = await projectSecrets(project, base.files, options);
  const { ledger, units, urls, sealed, isolation, ...cost } = await guarded(secrets, options, async (safe) =>
    mayReachChecks(change, config)
      ? (await import('./examine.js')).examine(change, { ...safe, config })
      : withoutTests(change, safe),
  );

  const parts = reportParts(ledger, waivers);
  const isShown = parts.checks.length + parts.findings.length > 0;
  const report: ReviewReport = {
    ...{ schemaVersion: 1, verdict: 'UNCERTAIN', mode: 'enforce', exitCode: 2, summary: { reason: '', next: '' } },
    base: { ref: options.base, revision: base.commit, url: urls?.base },
    candidate: { source: 'git', revision, changedFiles: [...changed], projectPath },
    target: urls?.head === undefined ? undefined : { url: urls.head },
    ...{ executor: 'playwright', isolation, approved: false, sealed },
    shard: shard && { ...shard, plan: digestOf(base.commit, head.commit, [...changed], units) },
    ...parts,
    patch: isShown ? (await import('../../report/patch.js')).patchOf(base.files, head.files, parts) : undefined,
    cost: { ...cost, wallMs: Date.now() - started, cloudRuns: 0 },
    version: VERSION,
  };
  const runs = ledger.entries.flatMap((entry) => entry.runs);
  return deliverReport(conclude(report, options), runs, secrets, reportDir);
}
