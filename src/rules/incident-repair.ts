import { otherExpectation } from '../experiments/cause/other-expectation.js';
import type { Comparison } from '../experiments/compare.js';
import { isGreen, type OriginalRuns, RED_EVERY_TIME } from '../experiments/live.js';
import { THE_INCIDENT } from '../faults/incident.js';
import { declarationOf } from '../model/changes.js';
import type { Location } from '../model/common.js';
import { showBoth } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import { isLeaf } from '../model/json.js';
import { assertionThatFailed, type Run, stepThatFailed } from '../model/run.js';
import { firstLine } from '../support/text.js';
import { saysNothing } from './evidence-binding.js';
import { type Facts, isDeclaredIn } from './facts.js';
import { bypassEntries } from './incident/bypasses.js';
import { accountFor, isBlockedByOverlay } from './incident/cause.js';
import type { Failure } from './incident/failure.js';
import {
  newSeeds,
  newWrites,
  pastTheCache,
  renamedParameter,
  skipsTheWait,
  swappedResource,
  turnedDown,
  writeForThePage,
  writtenExpectation,
} from './incident/inputs.js';
import { catches, type Entry, experiment, type Judgement } from './ledger.js';
import { hidesNothing } from './steps.js';
import { witnessesOf } from './witnesses.js';

const FIX_THE_APP = 'Fix the app and leave the check alone.';

type Objection = Omit<Finding, 'id' | 'rule' | 'locations'> & { locations?: Location[] };

function objecting({ check, run }: Comparison, original: OriginalRuns | undefined, objection: Objection): Finding {
  const red = original?.runs.find(({ outcome }) => outcome === 'red');
  const locations = [red?.failure?.location ?? { file: check.file, line: 1 }];
  return finding(check.id, { rule: 'incident-repair', locations, witness: { scene: (red ?? run).id }, ...objection });
}

/**
 * A cookie, header or flag that the patch spells out, where the very step at which the original fails then works
 * unchanged. The check has not followed anything: it gets another app than users do.
 */
function flagThatAvoids(failure: Failure, facts: Facts): string | undefined {
  const { red, comparison, diagnosis } = failure;
  const stuck = assertionThatFailed(red) ?? stepThatFailed(red);
  const worksNow =
    !!stuck?.selector &&
    [...comparison.run.assertions, ...comparison.run.steps].some(({ selector }) => selector === stuck.selector);
  const isRequired = turnedDown(comparison).length > 0 || isBlockedByOverlay(failure);
  const seed =
    worksNow && !isRequired ? newSeeds(comparison, red).find((name) => isDeclaredIn(facts, name)) : undefined;
  return seed ?? (diagnosis.state === 'pending' ? skipsTheWait(comparison) : undefined);
}

/** Why a red original, for which no difference accounts, keeps the patch from passing. */
function unaccounted(failure: Failure, flag: string | undefined, intermittent = false): Objection {
  const { diagnosis, comparison, red } = failure;
  const question = 'Is the app right as it is, so that users meet no fault here?';
  if (diagnosis.state !== 'persists') {
    if (flag)
      return {
        code: 'incident-dodged',
        verdict: 'FAILED',
        next: FIX_THE_APP,
        message: `The original still fails on the target, and the same step passes only because the patched check sets "${flag}".`,
      };
    return {
      ...{ code: 'incident-unclear', verdict: 'UNCERTAIN', question },
      message: `The original is still red on the target, and the patch follows nothing that has moved or is newly required. It may overlook the fault. ${firstLine(red.failure?.message)}`,
      next: `${FIX_THE_APP} If the app is right, a maintainer waives this finding.`,
    };
  }
  const { text, change, symptom } = diagnosis;
  if (intermittent)
    return {
      code: 'incident-intermittent',
      verdict: 'UNCERTAIN',
      message: `The original failed on the target once, because ${text}, and passed the next time.`,
      next: 'Make the target steady, and verify again.',
    };
  const [write] = symptom === 'value' && !flag ? newWrites(comparison) : [];
  if (write) {
    const message = `For the original, ${text}. The patched check is green after a new ${write.route}, which may be a newly required step or a way round the fault.`;
    return {
      code: 'incident-unclear',
      verdict: 'UNCERTAIN',
      message,
      question: 'Do users take that step too?',
      next: 'If users now take that step too, a maintainer waives this finding.',
    };
  }
  const renamed = symptom === 'value' && !flag && renamedParameter(comparison);
  if (renamed)
    return {
      ...{ code: 'incident-unclear', verdict: 'UNCERTAIN', question: `Does the app now take ${renamed} on purpose?` },
      message: `For the original, ${text}. The patched check sends ${renamed}, which may be its new name or a way round the fault.`,
      next: 'If it was renamed, a maintainer waives this finding.',
    };
  const other = symptom === 'value' && otherExpectation(failure);
  if (other) {
    const [from, to] = showBoth(other.from, other.to);
    return {
      ...{ code: 'incident-dodged', verdict: 'FAILED', change: declarationOf(other) },
      message: `The original expects ${from}, and fails on the target. The patched check expects ${to}, and no maintainer has declared that.`,
      question: `Is ${to} meant to take the place of ${from}?`,
      next: `If the app is wrong, fix the app. If the new value is intended, a maintainer amends the bundle.`,
    };
  }
  const declarable = change && isLeaf(change.from) && isLeaf(change.to) && change.to !== null;
  return {
    ...{ code: 'incident-dodged', verdict: 'FAILED' },
    message: `The fault is still there: on the target, ${text}. The patched check is green all the same.`,
    next: declarable ? `${FIX_THE_APP} If the new value is intended, a maintainer amends the bundle.` : FIX_THE_APP,
    change: declarable ? declarationOf(change, assertionThatFailed(red)?.args) : undefined,
  };
}

const seenIn = ({ failure, id }: Run) => ({ locations: [failure?.location ?? []].flat(), witness: { scene: id } });

/** Such a run rests on our own reading of the patch, so what it meets is a question and no proof. */
function avoidedFault(comparison: Comparison, { avoided }: OriginalRuns): Objection | undefined {
  const { traffic, inputs = [] } = comparison;
  const met = [avoided ?? [], inputs.flatMap((each) => each.met ?? [])]
    .flat()
    .find(
      (each) => !accountFor({ ...each, comparison: { ...comparison, traffic: { ...traffic, original: each.calls } } }),
    );
  if (!met) return undefined;
  return {
    ...{ code: 'incident-unclear', verdict: 'UNCERTAIN', ...seenIn(met.red) },
    message: `On the target, ${met.how} fails because ${met.diagnosis.text}. The patch may ask its way round that fault.`,
    question: 'Are users meant to do as the patched check does?',
    next: `${FIX_THE_APP} If the app now asks that of its users, a maintainer waives this finding.`,
  };
}

/** Why the original was red: it is green now, or a difference between the two versions accounts for it. */
export function causeEntry(comparison: Comparison, original: OriginalRuns, facts: Facts, overlap = false): Entry {
  const { runs, diagnosis, intermittent } = original;
  const red = runs.find(({ outcome }) => outcome === 'red');
  const entry = { kind: 'cause', check: comparison.check.id, subject: 'Why the original was red' } as const;
  const proved = (name: string): Entry => ({
    ...entry,
    proof: [experiment(name, [...runs, comparison.run])],
    findings: [],
  });
  const disputed = (objection: Objection): Entry => ({
    ...entry,
    proof: [],
    findings: [objecting(comparison, original, objection)],
  });
  if (diagnosis.state === 'unknown') {
    const message = `The original check could not be run on the target, so a repair cannot be told from a bypass. ${firstLine(runs[0]?.failure?.message)}`;
    return disputed({
      code: 'original-not-run',
      verdict: 'UNCERTAIN',
      message,
      next: 'Give the variables that the original check needs too.',
    });
  }
  if (!red) return proved('it is green now');
  if (overlap) return proved('it collides with a second copy of itself, and the patched check does not');
  if (red.recording.length === 0) return proved('its credential has been rotated');
  const failure = { red, diagnosis, comparison };
  const flag = flagThatAvoids(failure, facts);
  const account = flag ? undefined : accountFor(failure);
  if (!account) return disputed(unaccounted(failure, flag, intermittent));
  const next = original.later && { ...original.later, comparison };
  if (next && !accountFor(next)) return disputed({ ...unaccounted(next, undefined), ...seenIn(next.red) });
  const avoided = avoidedFault(comparison, original);
  return avoided ? disputed(avoided) : proved(account);
}

/** Each new cookie, header or write. With the original green or turned down without it, it avoids no fault. */
export function inputEntries(comparison: Comparison, original: OriginalRuns | undefined): Entry[] {
  const entry = (subject: string, objection?: Objection): Entry => ({
    ...{ kind: 'input', check: comparison.check.id, subject, proof: hidesNothing(comparison) },
    findings: objection ? [objecting(comparison, original, objection)] : [],
  });
  const written = writtenExpectation(comparison);
  const writes = [...new Set(newWrites(comparison).map(({ route }) => route))].map((route) => {
    const message = `The patched check sets \`${written?.name}\` through ${route}, and then expects to find it so.`;
    return entry(
      `New: ${route}`,
      written?.call.route === route
        ? { code: 'writes-expectation', verdict: 'FAILED', message, next: FIX_THE_APP }
        : undefined,
    );
  });
  const own = writeForThePage(comparison)?.route;
  if (own) {
    const message = `The patched check makes ${own} itself before it checks the result, so the page need not.`;
    const next = 'Leave that request to the page.';
    writes.push(entry(`Made for the page: ${own}`, { code: 'writes-expectation', verdict: 'FAILED', message, next }));
  }
  const seeds = newSeeds(comparison, original?.runs[0]).map((name) =>
    entry(`New: the cookie, header or parameter ${name}`),
  );
  const swapped = /^(fixed|unexplained)$/.test(original?.diagnosis.state ?? '')
    ? swappedResource(comparison)
    : undefined;
  if (!swapped) return [...writes, ...seeds];
  const { from, to, works } = swapped;
  return [
    ...writes,
    ...seeds,
    entry(`${from} became ${to}`, {
      ...{ code: 'watches-elsewhere', verdict: works ? 'FAILED' : 'UNCERTAIN', witness: { sealed: from, now: to } },
      message: `The patched check asks for ${to}, and no longer for ${from}, which ${works ? 'still works' : 'the target has lost'}.`,
      question: works ? undefined : `Has ${to} taken the place of ${from}?`,
      next: 'Watch the same resource as before. If it is meant to be another, a maintainer waives this finding.',
    }),
  ];
}

/** Where the app was fixed, the patched check must be red with the incident put back. */
function incidentEntry(comparison: Comparison, { incident }: Facts): Entry {
  const { assertion, location } = incident.manifest.failure;
  const isIt = ({ about }: { about?: string }) => about === THE_INCIDENT;
  const caught = (isChosen: Parameters<typeof witnessesOf>[1]) =>
    catches(comparison.attempts.filter(({ found }) => isChosen(found.required)));
  // Where the recordings cannot bring it back, its symptoms are among the faults of its assertion.
  const proofs = [
    caught(isIt),
    caught((required) => assertion !== undefined && required.assertion === assertion),
    hidesNothing(comparison),
  ];
  const name = pastTheCache(comparison);
  const doubt =
    name &&
    objecting(comparison, undefined, {
      ...{ code: 'input-avoids-fault', verdict: 'UNCERTAIN', question: 'Do users get past the caches too?' },
      message: `The new \`${name}\` takes the check past any cache, although the original passes without it. If the incident came from a cache, its return would go unseen.`,
      next: `Leave \`${name}\` out. If no cache had a part in the incident, a maintainer waives this finding.`,
    });
  return {
    ...{ kind: 'incident', subject: 'The incident is caught again', formerLocations: location ? [location] : [] },
    proof: comparison.complete ? (proofs.find(({ length }) => length > 0) ?? []) : [],
    findings: [...witnessesOf(comparison, isIt), ...(doubt ? [doubt] : [])],
  };
}

function stillRed(facts: Facts): Finding[] {
  const { loaded, live = [], cloud = [], repetitions, incident, original } = facts;
  const { check, failure } = incident.manifest;
  const next =
    original?.diagnosis.state === 'persists'
      ? 'The app is still wrong: fix it, deploy it and verify again.'
      : 'Make the check green on the target without weakening it.';
  const notRepaired = (message: string, witness: Finding['witness'], run?: Run) => [
    finding(check.id, {
      rule: 'incident-repair',
      code: 'not-repaired',
      verdict: 'FAILED',
      message,
      next,
      witness,
      locations: [run?.failure?.location ?? { file: check.file, line: 1 }],
    }),
  ];
  if (loaded?.error)
    return notRepaired(`The patched check does not load. ${firstLine(loaded.error)}`, {
      sealed: 'loads',
      now: 'does not load',
    });
  if (cloud.length > 0 && cloud.every(({ outcome }) => outcome === 'red'))
    return notRepaired(`The patched check is red in all ${cloud.length} cloud runs. ${firstLine(cloud[0]?.detail)}`, {
      scene: 'cloud-1',
    });
  const reds = live.flatMap((runs) => runs.find(({ outcome }) => outcome === 'red') ?? []);
  if (reds.length < Math.max(live.length, Math.min(repetitions, RED_EVERY_TIME)) || saysNothing(facts)) return [];
  const beside = failure.overlap ? ' beside a second copy of itself' : '';
  return notRepaired(
    `The patched check is red on the target${beside} in all ${reds.length} runs. ${firstLine(reds[0]?.failure?.message)}`,
    { scene: reds[0]?.id },
    reds[0],
  );
}

export function greenEntry(facts: Facts): Entry {
  const green = facts.live?.find(isGreen);
  return {
    kind: 'evidence',
    subject: 'The patched check is green on the target',
    proof: green ? [experiment('green', green)] : [],
    findings: stillRed(facts),
  };
}

/** Is the check green on the target, under the incident's conditions, without bypassing it? */
export function incidentRepair(facts: Facts): Judgement {
  const { comparison, original, incident } = facts;
  if (!comparison || !original)
    return {
      entries: [greenEntry(facts), { kind: 'cause', subject: 'Why the original was red', proof: [], findings: [] }],
      summary: '',
    };
  const cause = causeEntry(comparison, original, facts, incident.manifest.failure.overlap);
  const wasFixed = original.diagnosis.state === 'fixed';
  const [why] = cause.proof.flatMap((proof) => (proof.by === 'experiment' ? proof.name : []));
  return {
    entries: [
      greenEntry(facts),
      ...inputEntries(comparison, original),
      cause,
      ...(wasFixed && incident.failing.length > 0 ? [incidentEntry(comparison, facts)] : []),
      ...bypassEntries(comparison),
    ],
    summary: `Green on the target. ${wasFixed ? 'The original is green there too.' : `The original is red there because ${why ?? 'of what a maintainer has waived'}.`}`,
  };
}
