import { keptRunsFolder } from '../../experiments/runs/kept-runs.js';
import { RunContext } from '../../experiments/runs/run-context.js';
import type { Progress } from '../../model/common.js';
import type { Isolation } from '../../model/report.js';
import type { ReviewOptions, ReviewReport } from '../../model/review.js';
import { digestOf } from '../../support/digest.js';
import { Unevaluable } from '../../support/errors.js';
import type { Confinement } from './apps/confine.js';
import { type Lender, lenderFor } from './apps/install.js';
import { Stage } from './apps/stage.js';
import type { Change } from './change.js';
import { isRunnable } from './find/plan.js';
import { incidentOutdated, projectNotLoaded, scopedId, waived } from './findings.js';
import { makeSealFolder, type PastIncident, pastIncidents } from './incidents.js';
import type { Ledger } from './ledger.js';
import { prepare } from './prepare.js';
import { baseTurn } from './runs/base-turn.js';
import { headTurn } from './runs/head-turn.js';
import type { Setting } from './runs/turn.js';
import { Side } from './side.js';

export interface Examined {
  ledger: Ledger;
  /** The ids of the units of all shards. */
  units: string[];
  urls?: { base?: string; head?: string };
  sealed?: ReviewReport['sealed'];
  isolation: Isolation;
  runs: number;
  targetRequests: number;
}

/** Runs every entry that is not FAILED already: the originals on the base's app, then both versions on the head's. */
async function takeTurns(
  { entries: all, shared }: Ledger,
  past: PastIncident[],
  given: Omit<Setting, 'tests'>,
): Promise<Pick<Examined, 'urls' | 'sealed'>> {
  const { waivers = [], seal } = given.options;
  const entries = all.filter(
    ({ unit, findings }) =>
      unit.needsRuns && isRunnable(unit) && !findings.some((each) => waived(each, waivers).verdict === 'FAILED'),
  );
  if (entries.length === 0) return {};
  const tests = { base: entries.flatMap(({ unit }) => unit.before), head: entries.flatMap(({ unit }) => unit.after) };
  const setting = { ...given, tests };
  const evidence = await baseTurn(
    entries.filter(({ unit }) => unit.before.length > 0),
    past,
    setting,
  );
  const { url, sealed } = await headTurn(entries, evidence, setting);
  for (const { incident, units } of evidence.standing.keys()) {
    const own = entries
      .flatMap(({ findings }) => findings)
      .filter(({ id }) => id.endsWith(scopedId('', incident.digest)));
    for (const { id } of own) shared.set(id, digestOf(units.map(({ digest }) => digest)));
  }
  const [original] = evidence.originals.values();
  return { urls: { base: original?.home, head: url }, sealed: seal === undefined ? undefined : sealed };
}

/** Finds the tests that a change reaches, and grades this shard's share of them. */
export async function examine(change: Change, options: ReviewOptions & { progress: Progress }): Promise<Examined> {
  const { progress, shard = { index: 1, count: 1 } } = options;
  const { CHECKLY_API_KEY: _key, CHECKLY_ACCOUNT_ID: _account, ...env } = options.env ?? {};
  const hide = [options.reportDir, options.bundles, options.seal].flatMap((each) => each ?? []);
  if (options.seal !== undefined) makeSealFolder(options.seal);
  const context = new RunContext(options, hide);
  const { isolation } = context;
  const hidden = [change.root, keptRunsFolder(), ...hide, options.given?.envFile ?? []].flat();
  const confinement: Confinement = { isolation, env, hidden, shown: [] };
  const lenders: Lender[] = [];
  let stage: Stage | undefined;
  try {
    const sideOf = async (revision: Change['base']) => {
      const lender = await lenderFor(change, revision, confinement, progress);
      lenders.push(lender);
      hidden.push(lender.root);
      return new Side(context, change, revision, lender);
    };
    const sides = { base: await sideOf(change.base), head: await sideOf(change.head) };
    progress('Finding the tests that the change reaches');
    const all = await prepare(change, sides, options);
    const ledger = { ...all, entries: all.entries.filter((_, i) => i % shard.count === shard.index - 1) };
    stage = new Stage(change, options, confinement);
    const units = all.entries.map(({ unit }) => unit);
    const past = await pastIncidents(options, all.listed.base, all.listed.head, units);
    const gone = past.filter(({ before }) => before.length === 0);
    ledger.general.push(...gone.map(({ name }) => incidentOutdated(name, 'The base no longer has its test.')));
    const ran = await takeTurns(ledger, past, { change, context, sides, stage, options, listed: all.listed });
    context.finish();
    return { ledger, units: units.map(({ id }) => id), ...ran, isolation, ...context.cost };
  } catch (error) {
    if (!(error instanceof Unevaluable)) throw error;
    const ledger = { entries: [], general: [projectNotLoaded('', error.message)], shared: new Map() };
    return { ledger, units: [], isolation, ...context.cost };
  } finally {
    await context.close();
    stage?.close();
    for (const lender of lenders) lender.remove();
  }
}
