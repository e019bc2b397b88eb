// The obligations for what a check does besides asserting: its steps, the routes that it watches, and its other code.
import type { Comparison } from '../experiments/compare.js';
import { on } from '../faults/find/routes.js';
import { THE_INCIDENT } from '../faults/incident.js';
import { type Fallback, hasEntered, type StepPair } from '../model/comparison.js';
import { place } from '../model/describe.js';
import type { RequiredFault } from '../model/fault.js';
import { type Finding, finding } from '../model/finding.js';
import type { Proof } from '../model/obligation.js';
import { isAbsence } from '../model/predicate.js';
import type { Step } from '../model/run.js';
import { describeStep, gestureOf, stepKey } from '../model/steps.js';
import { groupBy } from '../support/collections.js';
import { type Call, callsOf } from '../traffic/calls.js';
import { valuesSent } from '../traffic/sent.js';
import { conditionEntries } from './conditions/index.js';
import { catches, type Entry, experiment } from './ledger.js';
import { triedEntries } from './tried-inputs.js';
import { witnessesOf } from './witnesses.js';

/** A step that could hide any fault names this many of the catches that show that it hides none. */
const CATCHES_NAMED = 3;

const isAbout = (key: string) => (required: RequiredFault) => required.about === key;
const attemptsOn = ({ attempts }: Comparison, isChosen: (required: RequiredFault) => boolean) =>
  attempts.filter(({ found }) => isChosen(found.required));

/** What shows that a change hides no fault: all were tried with it, or the code around it is the same. */
export function hidesNothing({ complete, scope, attempts, run }: Comparison): Proof[] {
  if (!complete) return [];
  const digest: Proof[] = scope.digest ? [{ by: 'digest', digest: scope.digest }] : [];
  const tried = scope.routes || !scope.digest ? [experiment('every required fault was tried', [run])] : [];
  return [...digest, ...tried, ...catches(attempts).slice(0, CATCHES_NAMED)];
}

function open(
  { check }: Comparison,
  key: string,
  fields: Pick<Finding, 'code' | 'message' | 'question' | 'next' | 'locations'>,
): Finding {
  return finding(`${check.id} ${key}`, { rule: 'mutation-gate', verdict: 'UNCERTAIN', ...fields });
}

/** A new key press, after the app's last write and before an assertion that something has gone, may be what removes it. */
function dismisses(step: Step, { pairing, traffic, run }: Comparison): boolean {
  const next = pairing.pairs.filter(({ now }) => now && now.at >= step.at && isAbsence(now));
  const lastWrite = (at: number) =>
    traffic.patched.findLast((call) => call.write && !call.direct && run.startedAt + call.startMs <= at);
  const sends =
    traffic.patched.some(({ write, startMs }) => write && Math.abs(run.startedAt + startMs - step.at) < 100) &&
    step.detail === 'Enter';
  return (
    gestureOf(step) === 'key' &&
    !sends &&
    next.some(({ now }) => now && lastWrite(now.at) && lastWrite(now.at) === lastWrite(step.at))
  );
}

function addedEntry(step: Step, comparison: Comparison): Entry {
  const key = stepKey(step);
  const locations = step.stack.slice(0, 2);
  const witnesses = witnessesOf(comparison, isAbout(key)).map((each) => ({ ...each, locations }));
  const isReload = comparison.steps.reloads.some((each) => stepKey(each) === key);
  const mayHide = comparison.complete && witnesses.length === 0 && (isReload || dismisses(step, comparison));
  const doubt = open(comparison, key, {
    code: 'step-unproven',
    message: `The new ${describeStep(step)} comes between an action and the check of its result, so it may ${isReload ? 'show what the page itself failed to show' : 'close what the app should have closed'}.`,
    question: 'Do users have to take this step too?',
    next: 'Take the step after the assertion. If users need it too, a maintainer waives this finding.',
    locations,
  });
  return {
    kind: 'step',
    key,
    subject: `New: ${describeStep(step)}`,
    locations,
    proof: hidesNothing(comparison),
    findings: mayHide ? [doubt] : witnesses,
  };
}

function changedEntry({ sealed, now, match }: StepPair, comparison: Comparison): Entry {
  const key = stepKey(sealed);
  const own = catches(attemptsOn(comparison, isAbout(key)));
  const proof =
    match === 'moved'
      ? [experiment('the same action on the same element', [comparison.run])]
      : comparison.complete && own.length > 0
        ? own
        : hidesNothing(comparison);
  return {
    ...{ kind: 'step', key, proof, findings: witnessesOf(comparison, isAbout(key)) },
    subject: now ? `${describeStep(sealed)} became ${describeStep(now)}` : `Gone: ${describeStep(sealed)}`,
    locations: now?.stack.slice(0, 2) ?? [],
    formerLocations: sealed.stack.slice(0, 2),
  };
}

/** The faults that belong to no other obligation, as those do that the original caught at an action or by a throw. */
function watchedEntries(comparison: Comparison): Entry[] {
  const { steps, code } = comparison;
  const changed = steps.pairs.flatMap(({ sealed, match }) => (match === 'same' ? [] : sealed));
  const owners = [THE_INCIDENT, ...[...changed, ...steps.added].map(stepKey), ...code.fallbacks.map(({ key }) => key)];
  const isLoose = ({ assertion, about = '' }: RequiredFault) => assertion === undefined && !owners.includes(about);
  const nameOf = ({ fault, caughtBy }: RequiredFault) => ('route' in fault ? fault.route : caughtBy);
  const loose = comparison.faults.map(({ required }) => required).filter(isLoose);
  return [...groupBy(loose, nameOf)].map(([name, faults]) => {
    const isChosen = (required: RequiredFault) => faults.includes(required);
    const caught = catches(attemptsOn(comparison, isChosen));
    const unneeded = [experiment('no such fault turns the original red here', [comparison.run])];
    return {
      ...{ kind: 'step', subject: `A fault in ${name} is still caught`, findings: witnessesOf(comparison, isChosen) },
      proof: comparison.complete ? (caught.length > 0 ? caught : unneeded) : [],
      formerLocations: faults.flatMap(({ caughtAt }) => caughtAt ?? []).slice(0, 1),
    };
  });
}

/** A request made without Playwright leaves no step, so a new one may well have come from the branch in question. */
function mayHaveRun({ traffic, run }: Comparison): boolean {
  const isStep = ({ url }: Call) => run.steps.some(({ detail }) => detail?.includes(new URL(url).pathname));
  return traffic.patched.some((call) => call.direct && on(traffic.sealed, call.route).length === 0 && !isStep(call));
}

/** A name that the check sends only under a fault, on a route that it asks anyway, and with which it stays green. */
function lastResort({ key }: Fallback, comparison: Comparison): string | undefined {
  const { traffic, home } = comparison;
  const namesIn = (calls: Call[]) => calls.flatMap(valuesSent).map(({ name }) => name);
  return attemptsOn(comparison, isAbout(key))
    .flatMap(({ run }) => (run.outcome === 'green' && run.delivered ? callsOf(run.recording, home) : []))
    .flatMap((call) => {
      const usual = on(traffic.patched, call.route);
      const isNew = (name: string) => usual.length > 0 && !namesIn(usual).includes(name);
      return call.direct ? namesIn([call]).filter(isNew) : [];
    })[0];
}

function dormantEntry(fallback: Fallback, comparison: Comparison): Entry {
  const { key, file, line, lastLine } = fallback;
  const locations = Array.from({ length: lastLine - line + 1 }, (_each, i) => ({ file, line: line + i }));
  const witnesses = witnessesOf(comparison, isAbout(key)).map((each) => ({
    ...each,
    locations: locations.slice(0, 1),
  }));
  const entering = comparison.attempts.filter(({ run }) => hasEntered(run, fallback));
  const proof = comparison.complete
    ? entering
        .filter(({ result }) => result !== 'unclear')
        .map(({ run }) => experiment('entered under a fault, and no more lenient than the original', [run]))
    : [];
  if (comparison.complete && mayHaveRun(comparison)) proof.push(...hidesNothing(comparison));
  const name = lastResort(fallback, comparison);
  const does = name
    ? `sends \`${name}\` when a request fails, and the check stays green`
    : 'reaches the app, and neither a healthy run nor a fault enters it';
  const doubt = open(comparison, key, {
    code: 'dormant-code',
    message: `The new code at ${place(fallback)} ${does}. It may work round a failure.`,
    question: 'Does the check still fail when this code runs?',
    next: 'Remove it, or end it with a throw. If it is needed, a maintainer waives this finding.',
    locations: locations.slice(0, 1),
  });
  const isOpen = comparison.complete && witnesses.length === 0 && (proof.length === 0 || !!name);
  return {
    kind: 'dormant-code',
    key,
    subject: `The new branch at ${place(fallback)}`,
    locations,
    proof: proof.slice(0, CATCHES_NAMED),
    findings: isOpen ? [doubt] : witnesses,
  };
}

export function stepEntries(comparison: Comparison): Entry[] {
  const { steps, code, check } = comparison;
  return [
    ...steps.pairs.filter(({ match }) => match !== 'same').map((pair) => changedEntry(pair, comparison)),
    ...steps.added.map((step) => addedEntry(step, comparison)),
    ...triedEntries(comparison),
    ...conditionEntries(comparison),
    ...watchedEntries(comparison),
    ...code.fallbacks.map((fallback) => dormantEntry(fallback, comparison)),
    ...code.files.map(
      (file): Entry => ({
        kind: 'code',
        subject: `The rest of the change to ${file}`,
        locations: [{ file, line: 0 }],
        proof: hidesNothing(comparison),
        findings: [],
      }),
    ),
  ].map((entry) => ({ ...entry, check: check.id }));
}
