// Why the original is red on the target. A green patch proves nothing until one of its differences accounts for that.

import { expectsAsDeclared } from '../../experiments/cause/other-expectation.js';
import type { Comparison } from '../../experiments/compare.js';
import { on } from '../../faults/find/routes.js';
import type { IntendedChange } from '../../model/common.js';
import type { Fault } from '../../model/fault.js';
import { leavesOf, typedPlacesOf } from '../../model/json.js';
import { isOn, type PageElement, type PageSnapshot, sighted } from '../../model/page.js';
import { withChanges } from '../../model/predicate.js';
import type { Step } from '../../model/run.js';
import { gestureOf, isNavigation, isRead, stepKey } from '../../model/steps.js';
import { same } from '../../support/collections.js';
import { shapeOf } from '../../support/likeness.js';
import { inJson } from '../../support/swap.cjs';
import { type Call, fieldsSent, isAnsweredAs, isHealthy } from '../../traffic/calls.js';
import { headerOf, segmentsIn } from '../../traffic/route.js';
import { IN_BROWSER, IN_BROWSER_FOR_A_WRONG_VALUE } from './cause-in-browser.js';
import { type Account, type Failure, indexOf, pairOf, stuckAssertion, stuckStep } from './failure.js';
import { datedInput, isCleanUp, newSeeds, newWrites, turnedDown } from './inputs.js';

/** A request that an action makes starts no later than this after it. */
const REACTION_MS = 150;

/** True where a gesture only makes the app try again what it has already answered for the original. */
function retries(step: Step, { run, traffic }: Comparison): boolean {
  const from = run.steps[run.steps.indexOf(step) - 1]?.at ?? 0;
  const request = (call: Call) => `${call.route} ${shapeOf(String(call.requestBody))}`;
  const count = (calls: Call[], like: Call) => calls.filter((each) => request(each) === request(like)).length;
  const made = traffic.patched.filter(
    ({ startMs }) => run.startedAt + startMs > from && run.startedAt + startMs <= step.at + REACTION_MS,
  );
  const isAgain = (call: Call) =>
    count(traffic.original, call) > 0 &&
    count(traffic.patched, call) > Math.max(count(traffic.original, call), count(traffic.sealed, call));
  return made.length > 0 && made.every(isAgain);
}

/** The new gestures on controls that no sealed page had, and that do more than try again. */
function offeredSteps({ comparison }: Failure): Step[] {
  const { steps, run, baseline } = comparison;
  const isNew = (step: Step) =>
    !sighted(run.snapshots, step.sighting).some((control) => !comparison.inferred && isOn(baseline.snapshots, control));
  return steps.added.filter((step) => gestureOf(step) && step.selector && isNew(step) && !retries(step, comparison));
}

/** A new request to an address that the app itself gave the original, as a link or a next step. */
const followsLink = ({ comparison }: Failure) =>
  newWrites(comparison).some(({ route }) => {
    const path = shapeOf(route.replace(/^\w+ /, '').replaceAll(':id', '9'));
    return comparison.traffic.original.some(
      ({ direct, responseBody, responseHeaders }) =>
        direct && shapeOf(`${responseBody}${responseHeaders}`).includes(path),
    );
  });

function isDeclared(failure: Failure): boolean {
  const { baseline, changes, traffic, code } = failure.comparison;
  const sealed = baseline.assertions[indexOf(failure) ?? -1];
  const pages =
    sealed?.subject === 'page'
      ? baseline.snapshots[sealed.sighting?.snapshot ?? -1]?.elements
      : sighted(baseline.snapshots, sealed?.sighting);
  const asked = JSON.stringify([sealed, stuckStep(failure)?.selector, pages?.map(({ text }) => text)]).replaceAll(
    '\\',
    '',
  );
  const isLimit = (from: string) =>
    failure.diagnosis.state === 'persists' &&
    failure.diagnosis.symptom === 'slow' &&
    from.endsWith(String(failure.red.failure?.timeoutMs));
  const sentIn = (calls: Call[]) =>
    calls.filter(({ direct }) => direct).flatMap((call) => fieldsSent(call).map(([, value]) => value));
  const stillSent = sentIn(traffic.patched);
  // An assertion on a yes or no does not show the text that its code compares with.
  const isCompared = ({ from, to }: IntendedChange) =>
    typeof sealed?.received === 'boolean' &&
    code.words.lost.includes(from) &&
    code.words.gained.includes(to) &&
    traffic.original.some(({ responseBody }) => responseBody?.includes(to));
  return (
    changes.some(({ from }) => asked.includes(inJson(from).replaceAll('\\', '')) || isLimit(from)) ||
    changes.some(isCompared) ||
    sentIn(traffic.original).some((value) => withChanges(value, changes) !== value && !stillSent.includes(value))
  );
}

/** The step or assertion at which the original stops has another form, which its own obligation accounts for. */
function isRewritten(failure: Failure): boolean {
  const { steps } = failure.comparison;
  const stuck = stuckStep(failure);
  if (!stuck) return (pairOf(failure)?.match ?? 'same') !== 'same';
  if (failure.comparison.run.steps.some((each) => stepKey(each) === stepKey(stuck))) return false;
  // A control that is gone is not followed by going round it.
  const goesRound = steps.added.some(
    (each) => isNavigation(each) || each.call.startsWith('APIRequestContext') || gestureOf(each) === 'key',
  );
  const hasStandIn =
    steps.pairs.some(({ sealed, now }) => now && stepKey(sealed) === stepKey(stuck)) ||
    steps.added.some((each) => /pointer|choice|typing/.test(gestureOf(each) ?? ''));
  return !gestureOf(stuck) || hasStandIn || !goesRound;
}

/** An earlier step of the original found nothing, or another element than its counterpart does. */
function lookedElsewhere({ red, comparison: { steps, run } }: Failure): boolean {
  const pathsOf = (pages: PageSnapshot[], step?: Step) =>
    sighted(pages, step?.sighting)
      .map(({ path }) => path)
      .join();
  return steps.pairs.some(({ sealed, now, match }) => {
    const tried = red.steps.find((each) => stepKey(each) === stepKey(sealed));
    if (!tried?.sighting || match === 'same') return false;
    return now ? pathsOf(red.snapshots, tried) !== pathsOf(run.snapshots, now) : isRead(tried);
  });
}

function hasMovedFault(failure: Failure): boolean {
  const index = indexOf(failure);
  const routeOf = (fault: Fault) => ('route' in fault ? fault.route : undefined);
  const fieldOf = (fault: Fault) => JSON.stringify(fault, ['field', 'path', 'name', 'before']);
  return failure.comparison.faults.some((each) => {
    if (each.state !== 'found' || !routeOf(each.fault)) return false;
    const { fault, assertion } = each.required;
    return (
      routeOf(fault) !== routeOf(each.fault) ||
      (fieldOf(fault) !== fieldOf(each.fault) && (index ?? assertion) === assertion)
    );
  });
}

/** The check's own code read a response that has lost some fields or tags and gained others, or has become JSON. */
function readsOtherShape(failure: Failure): boolean {
  const { traffic, inferred } = failure.comparison;
  const failed = stuckAssertion(failure);
  if (stuckStep(failure) || (failed && failed.subject !== 'value')) return false;
  if (inferred) return !failed || /\$undefined|\$number|null/.test(JSON.stringify(failed.received));
  const fields = ({ json }: Call) => typedPlacesOf(json);
  const tags = (call: Call) =>
    /^(text|application)\/(\w+\+)?xml/.test(headerOf(call.responseHeaders, 'content-type') ?? '') && isHealthy(call)
      ? (String(call.responseBody).match(/(?<=<)[\w:.-]+/g) ?? [])
      : [];
  return [...new Set(traffic.original.map(({ route }) => route))].some((route) => {
    const [was, is] = [on(traffic.sealed, route), on(traffic.original, route)];
    const hasTraded = (partsOf: (call: Call) => string[]) => {
      const [before, now] = [new Set(was.flatMap(partsOf)), new Set(is.flatMap(partsOf))];
      return [...before].some((part) => !now.has(part)) && [...now].some((part) => !before.has(part));
    };
    const wasText = was.flatMap(fields).length === 0 && was.some(({ responseBody }) => responseBody?.length);
    return wasText ? is.flatMap(fields).length > 0 || hasTraded(tags) : hasTraded(fields);
  });
}

/** It read once, or began to wait too late, where the patched check waits for the same outcome. */
function wasTooHasty(failure: Failure): boolean {
  const { red, comparison } = failure;
  const failed = stuckAssertion(failure);
  if (!failed) return !stuckStep(failure) && red.failure?.timeoutMs !== undefined;
  const { now } = pairOf(failure) ?? {};
  const waits = comparison.steps.added.some(({ call, at }) => /waitFor/.test(call) && at <= (now?.at ?? 0));
  return failed.timeoutMs === undefined && (now?.timeoutMs !== undefined || waits);
}

/** True where a dialog or an overlay that the sealed pages lack is in the original's way. */
export function isBlockedByOverlay({ red, comparison }: Failure): boolean {
  const isDialog = ({ tag, attributes, visible }: PageElement) =>
    visible && (tag === 'dialog' || /dialog/.test(attributes.role ?? ''));
  const dialogs = red.snapshots.at(-1)?.elements.filter(isDialog) ?? [];
  return (
    /intercepts pointer events/.test(red.failure?.message ?? '') ||
    dialogs.some((each) => !isOn(comparison.baseline.snapshots, each))
  );
}

function takesRequiredStep(failure: Failure): boolean {
  const { diagnosis, comparison } = failure;
  const gestures = comparison.steps.added.filter((step) => gestureOf(step) && !retries(step, comparison));
  const couldNotGoOn = !!stuckStep(failure) || (diagnosis.state === 'unexplained' && !!diagnosis.stalled);
  const entersMore = gestures.some(
    (step) => /choice|typing/.test(gestureOf(step) ?? '') || step.call === 'Frame.check',
  );
  const dismissesOverlay =
    isBlockedByOverlay(failure) && comparison.steps.added.length + newSeeds(comparison, failure.red).length > 0;
  return (
    offeredSteps(failure).length > 0 ||
    (gestures.length > 0 && couldNotGoOn) ||
    entersMore ||
    dismissesOverlay ||
    followsLink(failure)
  );
}

const isNoLongerTurnedDown = ({ comparison }: Failure) =>
  turnedDown(comparison).some((old) => {
    const answers = on(comparison.traffic.patched, old.route);
    const isOther = (each: Call) => !isAnsweredAs(old)(each) || (old.status < 300 && !same(each.json, old.json));
    return answers.length === 0 || answers.some(isOther);
  });

const opensAnotherAddress = ({ comparison: { steps } }: Failure) =>
  steps.pairs.some(({ sealed, now }) => !now && isNavigation(sealed)) && steps.added.some(isNavigation);

/** Removing what the run itself has made, ahead of the assertion that failed, brings that result about. */
function cleansUp(failure: Failure): boolean {
  const { comparison } = failure;
  const { run, traffic } = comparison;
  const until = (pairOf(failure)?.now?.at ?? 0) - run.startedAt;
  const removesItsOwn = ({ method, url, startMs }: Call) =>
    method === 'DELETE' &&
    startMs <= until &&
    traffic.patched.some(
      (each) =>
        each.write &&
        each.startMs < startMs &&
        leavesOf(each.json).some(({ value }) => String(value) === segmentsIn(url).at(-1)),
    );
  const writes = newWrites(comparison);
  return writes.length > 0 && writes.every((call) => isCleanUp(call, comparison) && !removesItsOwn(call));
}

/** The original met another page or state in the place of its value, and there the app offers a step that leads on. */
function isOneStepShort(failure: Failure): boolean {
  const { red, diagnosis, comparison } = failure;
  const change = diagnosis.state === 'persists' ? diagnosis.change : undefined;
  // Another figure in the same form is a wrong value, whatever button may put it right.
  if (change && shapeOf(JSON.stringify(change.from)) === shapeOf(JSON.stringify(change.to))) return false;
  const isInView = (step: Step) =>
    sighted(comparison.run.snapshots, step.sighting).some((control) => isOn(red.snapshots.slice(-1), control));
  // A step on the asserted element itself only sets what is then read.
  const leadsOn = (step: Step) =>
    step.selector !== stuckAssertion(failure)?.selector && !red.steps.some((each) => stepKey(each) === stepKey(step));
  return offeredSteps(failure).filter(leadsOn).some(isInView) || followsLink(failure);
}

const DATED: Account = ['it sent a date that has passed', ({ red, comparison }) => datedInput(red, comparison)];
const LEFTOVERS: Account = ['its own leftovers were in the way', cleansUp];
const DECLARED = 'the change is declared';
const NEW_STEP = 'the app requires a step that it offers to users';

/** Where the original saw a wrong value, only these can account for it. */
const FOR_A_WRONG_VALUE: Account[] = [
  [DECLARED, expectsAsDeclared],
  DATED,
  LEFTOVERS,
  [NEW_STEP, isOneStepShort],
  ...IN_BROWSER_FOR_A_WRONG_VALUE,
];

const ACCOUNTS: Account[] = [
  [DECLARED, isDeclared],
  [
    'it read a result that was not ready yet',
    (failure) => failure.diagnosis.state === 'pending' || wasTooHasty(failure),
  ],
  [
    'what it looked for is in a new place',
    (failure) => isRewritten(failure) || lookedElsewhere(failure) || hasMovedFault(failure) || readsOtherShape(failure),
  ],
  ['the app turns its request down', isNoLongerTurnedDown],
  ['its page has a new address', opensAnotherAddress],
  ['a list now comes in parts', ({ diagnosis }) => diagnosis.state === 'unexplained' && !!diagnosis.paged],
  [NEW_STEP, takesRequiredStep],
  ...IN_BROWSER,
  DATED,
  LEFTOVERS,
];

/** The name of what accounts for the original's failure. Nothing does for an error or for slowness that goes on. */
export function accountFor(failure: Failure): string | undefined {
  const { diagnosis } = failure;
  const accounts = diagnosis.state !== 'persists' ? ACCOUNTS : diagnosis.symptom === 'value' ? FOR_A_WRONG_VALUE : [];
  return accounts.find(([, holds]) => holds(failure))?.[0];
}
