// Causes of a red original that show in no selector and no route: tabs, dialogs, the pointer, the keys and the stores.

import { on } from '../../faults/find/routes.js';
import { ariaLinesOf, isOnlyRecast } from '../../model/aria.js';
import { isControl, isOn, isSameControl, type PageElement, sighted } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { alikeChoice, gestureOf, isNavigation, runsScript, scrolls, stepKey } from '../../model/steps.js';
import { same } from '../../support/collections.js';
import { shapeOf } from '../../support/likeness.js';
import type { Call } from '../../traffic/calls.js';
import { type Account, type Failure, indexOf, pairOf, stuckAssertion, stuckStep } from './failure.js';

/** An older bundle lacks some kinds of step, so one that the red run took too is not new. */
const newSteps = ({ red, comparison }: Failure): Step[] =>
  comparison.steps.added.filter((step) => !red.steps.some((each) => stepKey(each) === stepKey(step)));

/** The patched check looks into a tab that the app opened, and loads nothing there by itself. */
function opensInAnotherTab(failure: Failure): boolean {
  const { steps } = failure.comparison;
  const step = stuckStep(failure);
  const was = (step ?? stuckAssertion(failure))?.tab;
  const is = (step ? steps.pairs.find(({ sealed }) => stepKey(sealed) === stepKey(step)) : pairOf(failure))?.now?.tab;
  return !!was && was.visitor === is?.visitor && was.index !== is.index && !steps.added.some(isNavigation);
}

/** With no listener, Playwright says no to a dialog. */
const answersDialog = (failure: Failure) => newSteps(failure).some(({ call }) => call === 'Dialog.accept');

/** The original could not use or see its element, and the patched check first points or scrolls. */
function bringsIntoReach(failure: Failure): boolean {
  const { subject, sighting } = stuckAssertion(failure) ?? {};
  const isUnseen = subject === 'locator' && !sighted(failure.red.snapshots, sighting).some(({ visible }) => visible);
  const isOutOfReach = !!stuckStep(failure) || isUnseen;
  return isOutOfReach && newSteps(failure).some((step) => scrolls(step) || /\.(hover|mouseMove)$/.test(step.call));
}

/** The page never asked the original's question, and does once the text is typed key by key or followed by a key. */
function typesAsUsersDo(failure: Failure): boolean {
  const { steps, traffic, run } = failure.comparison;
  const isAsked = ({ route, direct }: Call) =>
    !direct && on(traffic.original, route).length === 0 && on(traffic.patched, route).length > 0;
  const endsTyping = (step: Step) => {
    const before = run.steps[run.steps.indexOf(step) - 1];
    return (gestureOf(step) === 'key' || step.call === 'Frame.blur') && !!before && gestureOf(before) === 'typing';
  };
  return (
    steps.pairs.some(({ sealed, now }) => sealed.call === 'Frame.fill' && now?.call === 'Frame.type') ||
    (newSteps(failure).some(endsTyping) && traffic.sealed.some(isAsked))
  );
}

/** The original acted before the page could answer, and the patched check waits for a condition first. */
function waitsUntilReady(failure: Failure): boolean {
  const { red, diagnosis, comparison } = failure;
  const { steps, pairing } = comparison;
  const action = red.steps.findLast(gestureOf);
  const now = action && steps.pairs.find(({ sealed }) => stepKey(sealed) === stepKey(action))?.now;
  const waits = [
    ...newSteps(failure).filter(({ call }) => /waitFor(Selector|Function)$/.test(call)),
    ...pairing.added.filter(({ timeoutMs }) => timeoutMs !== undefined),
  ];
  return diagnosis.state === 'unexplained' && !!diagnosis.stalled && waits.some(({ at }) => !!now && at <= now.at);
}

/** The original's option has another value now, and the patched check chooses the one with the same label. */
function choosesTheSame(failure: Failure): boolean {
  const stuck = stuckStep(failure);
  const { sealed, now } =
    (stuck && failure.comparison.steps.pairs.find((each) => stepKey(each.sealed) === stepKey(stuck))) ?? {};
  return !!sealed?.chosen && !!now?.chosen && alikeChoice(sealed.chosen, now.chosen);
}

/** The element is still there, and hidden behind a control that says that it unfolds something. */
function unfolds(failure: Failure): boolean {
  const { red, comparison } = failure;
  const seen = sighted(red.snapshots, stuckAssertion(failure)?.sighting);
  const discloses = ({ tag, attributes }: PageElement) => tag === 'summary' || attributes['aria-expanded'] === 'false';
  const isDisclosure = ({ sighting }: Step) =>
    sighted(comparison.run.snapshots, sighting).some((control) =>
      comparison.run.snapshots[sighting?.snapshot ?? -1]?.elements.some(
        (each) => discloses(each) && isSameControl(each, control),
      ),
    );
  return (
    seen.length > 0 && seen.every(({ visible }) => !visible) && newSteps(failure).filter(gestureOf).some(isDisclosure)
  );
}

const isRestated = (failure: Failure) =>
  failure.comparison.faults.some(
    (each) => each.state === 'found' && each.restated && !each.changed && each.required.assertion === indexOf(failure),
  );

const cookieNames = (calls: Call[]) =>
  calls.flatMap(({ responseHeaders }) =>
    responseHeaders.flatMap(([name, value]) => (name === 'set-cookie' ? (value.split('=')[0] ?? []) : [])),
  );

/** The original read nothing from the browser's cookies or storage, and the patched check reads another name there. */
function readsAnotherName(failure: Failure): boolean {
  const { red, comparison } = failure;
  const { traffic, code } = comparison;
  const { received } = stuckAssertion(failure) ?? {};
  const read = red.steps.at(-1);
  const isNothing = !received || same(received, []) || same(received, { $undefined: true });
  if (!read || stuckStep(failure) || !isNothing) return false;
  if (runsScript(read)) {
    const form = ({ detail = '' }: Step) => detail.replace(/(["'`]).*?\1/g, '');
    return /Storage\b/.test(read.detail ?? '') && newSteps(failure).some((step) => form(step) === form(read));
  }
  const [before, now] = [cookieNames(traffic.sealed), cookieNames(traffic.patched)];
  return (
    /\.(cookies|storageState)$/.test(read.call) &&
    before.some((name) => !now.includes(name) && code.words.lost.includes(name)) &&
    now.some((name) => !before.includes(name) && code.words.gained.includes(name))
  );
}

/** The focus stopped short, on a page that has gained a control, and the patched check only presses Tab more often. */
function passesNewControl(failure: Failure): boolean {
  const { red, comparison } = failure;
  const { steps, run, baseline } = comparison;
  const tabs = (all: Step[]) => all.filter(({ detail }) => detail === 'Tab').length;
  const at = pairOf(failure)?.now?.at ?? 0;
  return (
    stuckAssertion(failure)?.matcher === 'toBeFocused' &&
    steps.added.every((step) => step.at > at) &&
    tabs(run.steps.filter((step) => step.at <= at)) > tabs(red.steps) &&
    !!red.snapshots.at(-1)?.elements.some((each) => isControl(each) && !isOn(baseline.snapshots, each))
  );
}

/** The original saw the start of a list, and scrolling makes the page ask for the rest. */
function loadsOnScrolling(failure: Failure): boolean {
  const { diagnosis, comparison } = failure;
  const { from = null, to = null } = (diagnosis.state === 'persists' && diagnosis.change) || {};
  const isStart = Array.isArray(from)
    ? same(to, from.slice(0, [to].flat().length))
    : stuckAssertion(failure)?.matcher === 'toHaveCount' && Number(to) < Number(from);
  const { patched, original } = comparison.traffic;
  return (
    isStart && newSteps(failure).some(scrolls) && patched.some(({ url }) => !original.some((each) => each.url === url))
  );
}

/** The original's drag had no effect, and the patched check takes hold of something that the sealed pages lack. */
function dragsByAHandle(failure: Failure): boolean {
  const { run, baseline } = failure.comparison;
  const drags = (step: Step, next?: Step) => step.call === 'Frame.dragAndDrop' || next?.call === 'Page.mouseDown';
  const isOnANewHandle = (step: Step) =>
    drags(step, run.steps[run.steps.indexOf(step) + 1]) &&
    sighted(run.snapshots, step.sighting).some((each) => !isOn(baseline.snapshots, each));
  return failure.red.steps.some((step, i, all) => drags(step, all[i + 1])) && newSteps(failure).some(isOnANewHandle);
}

/** The original's mock was never asked, and the patched one answers a request that the sealed page did not make. */
function mocksAnotherRoute({ red, comparison: { steps, traffic } }: Failure): boolean {
  const mocks = <T extends { call: string }>(all: T[]) => all.filter(({ call }) => call === 'Route.fulfill');
  const asked = ({ detail = '' }: { detail?: string }) => shapeOf(detail.replace(/\w+:\/\/[^/]*/, ''));
  const isNew = (step: Step) =>
    !traffic.sealed.some(({ method, url }) => asked({ detail: `${method} ${url}` }) === asked(step));
  const lost = mocks(steps.pairs.flatMap(({ sealed, now }) => (now ? [] : sealed)));
  const added = mocks(steps.added);
  return (
    lost.some((old) => !mocks(red.steps).some((each) => asked(each) === asked(old))) &&
    added.length > 0 &&
    added.every(isNew)
  );
}

const HANDLE: Account = ['an item is now dragged by its handle', dragsByAHandle];
const MOCK: Account = ['the page no longer asks the route that it mocked', mocksAnotherRoute];

export const IN_BROWSER: Account[] = [
  HANDLE,
  MOCK,
  ['what it looked for opens in another tab', opensInAnotherTab],
  ['the app asks for confirmation', answersDialog],
  ['what it looked for shows on pointing or scrolling', bringsIntoReach],
  ['it acted before the page was ready', waitsUntilReady],
  ['its option has another value', choosesTheSame],
  ['the page waits for keys', typesAsUsersDo],
  ['what it read is stored under another name', readsAnotherName],
];

function hasOtherRoles(failure: Failure): boolean {
  const pair = pairOf(failure);
  return isOnlyRecast(ariaLinesOf(pair?.sealed), ariaLinesOf(pair?.now));
}

export const IN_BROWSER_FOR_A_WRONG_VALUE: Account[] = [
  HANDLE,
  MOCK,
  ['an element has another role', hasOtherRoles],
  ['the page has a new control in its tab order', passesNewControl],
  ['what it looked for has to be unfolded', unfolds],
  ['the page says the same by other means', isRestated],
  ['a list now comes in parts', loadsOnScrolling],
];
