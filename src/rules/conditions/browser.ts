// The device, the visitor and the moment at which a check looks at a page.
import type { Comparison } from '../../experiments/compare.js';
import type { Pair } from '../../model/comparison.js';
import { describeAssertion, show } from '../../model/describe.js';
import type { SealedStep } from '../../model/incident.js';
import { isAbsence, withChanges } from '../../model/predicate.js';
import { alikeChoice, describeStep, gestureOf, isNavigation, isRead, runsScript, stepKey } from '../../model/steps.js';
import { distinct } from '../../support/collections.js';
import { itemsOf, tryJson } from '../../support/input.js';
import { isPage } from '../../traffic/calls.js';
import type { Doubt } from './doubt.js';

/** A patch may pin down what the original left to the defaults, as long as pages still run their scripts. */
const otherDevices = ({ pairing, steps, run }: Comparison): Doubt[] =>
  [...pairing.pairs, ...steps.pairs].flatMap(({ sealed, now }) => {
    const [was, is] = [sealed.tab?.device, now?.tab?.device];
    if (!now || !was || !is || !sealed.selector) return [];
    // One selector may serve on several devices, and its first use need not be the same one.
    const isStillUsed = (name: string) =>
      [...run.steps, ...run.assertions].some(
        ({ selector, tab }) => selector === now.selector && tab?.device[name] === was[name],
      );
    return [...Object.keys(was), 'javaScriptEnabled']
      .filter((name) => was[name] !== is[name] && !isStillUsed(name))
      .map((name) => ({
        key: `device ${name}`,
        message: `The browser's ${name} was ${was[name] ?? 'the default'}, and is now ${is[name] ?? 'the default'}. A fault that shows only with the first would go unseen.`,
        question: `Is the check meant to run with another ${name}?`,
        stack: now.stack,
      }));
  });

const SETS_THE_SCENE = /\.(setOffline|emulateMedia|setGeolocation|clock(Install|SetFixedTime|SetSystemTime))$/;

const setsCondition = ({ call, detail }: SealedStep) => SETS_THE_SCENE.test(call) && detail !== 'false';

const lostConditions = ({ baseline, run }: Comparison): Doubt[] =>
  baseline.steps
    .filter(setsCondition)
    .filter(({ call, detail }) => !run.steps.some((each) => each.call === call && (!detail || each.detail === detail)))
    .map((step) => ({
      key: step.call,
      message: `The original runs under ${describeStep(step)}, and the patched check does not.`,
      question: 'Is the check no longer meant to watch the app under that condition?',
      stack: step.stack,
    }));

/** What a test does once it has set a condition, and until it sets that again. */
function doneUnder(step: SealedStep, all: SealedStep[]): string[] {
  const later = all.slice(all.indexOf(step) + 1).filter(({ test }) => test === step.test);
  const end = later.findIndex(({ call }) => call === step.call);
  return later
    .slice(0, end < 0 ? undefined : end)
    .flatMap((each) => (isNavigation(each) ? 'loads a page' : gestureOf(each) ? 'works the page' : []));
}

/** A condition may still be set, and come too late or be lifted too soon to matter. */
const idleConditions = ({ baseline, run }: Comparison): Doubt[] =>
  baseline.steps.filter(setsCondition).flatMap((step) => {
    const kept = run.steps.filter(({ call, detail }) => call === step.call && detail === step.detail);
    const done = kept.flatMap((each) => doneUnder(each, run.steps));
    const lost = doneUnder(step, baseline.steps).find((what) => !done.includes(what));
    if (!kept[0] || !lost) return [];
    return {
      key: `under ${step.call}`,
      message: `The original ${lost} under ${describeStep(step)}, and the patched check does not.`,
      question: 'Does it no longer matter that this works under that condition?',
      stack: kept[0].stack,
    };
  });

/** How far the check moves a page's clock says when something must have happened, or must not have yet. */
function otherLeaps({ baseline, run, code }: Comparison): Doubt[] {
  const [was = [], is = []] = [baseline.steps, run.steps].map((steps) => steps.filter(({ movedMs }) => movedMs));
  const lacking = (some: SealedStep[], others: SealedStep[]) =>
    some.filter(({ movedMs }) => !others.some((each) => each.movedMs === movedMs));
  const [step] =
    was.length > 0 && code.files.length > 0 && !code.outline ? [...lacking(is, was), ...lacking(was, is)] : [];
  if (!step) return [];
  const leaps = (steps: SealedStep[]) => [...new Set(steps.map(({ movedMs }) => movedMs))].join(' and ') || '0';
  const message = `The original moves the page's clock by ${leaps(was)} ms, and the patched check by ${leaps(is)} ms.`;
  return [{ key: 'clock', message, question: 'Is the check meant to look at other moments?', stack: step.stack }];
}

const optionsOf = ({ detail = '' }: SealedStep) => itemsOf(tryJson(Buffer.from(detail))).length;

/** The same control is left with another option, or with its box the other way round. */
const otherChoices = ({ steps, changes, run }: Comparison): Doubt[] =>
  steps.pairs.flatMap(({ sealed, now, match }) => {
    const choiceOf = ({ call, chosen }: SealedStep) =>
      ({ 'Frame.check': 'checked', 'Frame.uncheck': 'unchecked', 'Frame.selectOption': chosen })[call];
    const [was, is] = [choiceOf(sealed), now && match !== 'alike' && choiceOf(now)];
    const isUntouched = sealed.call === now?.call && sealed.detail === now.detail;
    if (!now || !was || !is || isUntouched) return [];
    const choices = run.steps.flatMap((each) => (each.selector === now.selector && choiceOf(each)) || []);
    const isFewer = sealed.call === now.call && optionsOf(now) < optionsOf(sealed);
    if (!isFewer && choices.some((each) => alikeChoice(withChanges(was, changes), each))) return [];
    return {
      key: `choice ${stepKey(sealed)}`,
      message: `${describeStep(now)} leaves its control ${show(is)}, where the original left it ${show(was)}.`,
      question: `Is the check meant to try ${show(is)} in place of ${show(was)}?`,
      stack: now.stack,
    };
  });

/** A handler runs before each retrying assertion, so it clears away what that assertion bans. */
const clearedAway = ({ steps, pairing }: Comparison): Doubt[] =>
  steps.added
    .filter(({ call }) => call === 'Page.registerLocatorHandler')
    .filter(({ selector = '', at }) =>
      pairing.pairs.some(({ now }) => now && now.at >= at && isAbsence(now) && now.selector?.startsWith(selector)),
    )
    .map((step) => ({
      key: stepKey(step),
      message: `The new ${describeStep(step)} also acts on what an assertion wants to be absent.`,
      question: 'May the check clear that away before it looks?',
      stack: step.stack,
    }));

function otherVisitors({ pairing, steps }: Comparison): Doubt[] {
  const all = [...steps.pairs.filter(({ sealed }) => gestureOf(sealed)), ...pairing.pairs].flatMap(({ sealed, now }) =>
    sealed.tab && now?.tab ? { sealed, now, was: sealed.tab.visitor, is: `${now.test} ${now.tab.visitor}` } : [],
  );
  const kinds = distinct(all, ({ sealed, was, is }) => `${sealed.test} ${was} ${is}`);
  return kinds.flatMap((each, i) => {
    const other = kinds
      .slice(0, i)
      .filter(({ sealed, now }) => sealed.test === each.sealed.test && now.test === each.now.test)
      .find(({ was, is }) => (was === each.was) !== (is === each.is));
    if (!other) return [];
    return {
      key: `visitors ${each.sealed.test}`,
      message: `${other.is === each.is ? 'Two visitors of the original are one' : 'One visitor of the original is two'} in the patched check, and each visitor has cookies of their own.`,
      question: 'Does it no longer matter which visitor sees this?',
      stack: each.now.stack,
    };
  });
}

/** The check itself clears the browser between an action and an assertion, as the app may have been meant to. */
const forgotten = ({ steps, run, pairing }: Comparison): Doubt[] =>
  steps.added
    .filter(
      (step) =>
        step.call.endsWith('.clearCookies') ||
        (runsScript(step) && /Storage\.(clear|removeItem)\(/.test(step.detail ?? '')),
    )
    .filter(({ test, at }) => run.steps.some((each) => gestureOf(each) && each.test === test && each.at <= at))
    .filter((step) => {
      const waits = run.steps.slice(run.steps.indexOf(step) + 1).filter((each) => each.waits || isRead(each));
      const looks = [...pairing.pairs.flatMap(({ now }) => now ?? []), ...waits];
      return looks.some(({ test, at }) => test === step.test && at >= step.at);
    })
    .map((step) => ({
      key: stepKey(step),
      message: `The new ${describeStep(step)} comes between an action and an assertion, so it may do what the app failed to do.`,
      question: 'Do users have to clear that too?',
      stack: step.stack,
    }));

/** True where the page has been loaded anew before an assertion, and no earlier action has been repeated since. */
function followsLoad({ now }: Pair, { run, traffic }: Comparison): boolean {
  const before = run.steps.filter(({ test, at }) => !!now && test === now.test && at <= now.at);
  const loads = [
    ...before.filter(isNavigation).map(({ at }) => at),
    ...traffic.patched.filter(isPage).map(({ startMs }) => run.startedAt + startMs),
  ];
  const last = Math.max(...loads.filter((at) => at <= (now?.at ?? 0)));
  const gestures = before.filter(gestureOf);
  const earlier = gestures.filter(({ began = 0 }) => began <= last).map(stepKey);
  const later = gestures.slice(earlier.length);
  return gestures.length === 0 || (earlier.length > 0 && !later.some((step) => earlier.includes(stepKey(step))));
}

/** What the original asks right after a reload, or after going back, is that something was kept. */
const lostReloads = (comparison: Comparison): Doubt[] =>
  comparison.pairing.pairs
    .filter(({ sealed }) => /^Page\.(reload|goBack|goForward)/.test(sealed.afterAction ?? ''))
    .filter((pair) => pair.now?.afterAction && pair.now.afterAction !== pair.sealed.afterAction)
    .filter((pair) => !followsLoad(pair, comparison))
    .map(({ sealed, now }) => ({
      key: `reload ${sealed.test}`,
      message: `${describeAssertion(sealed)} was made right after loading the page again. It now follows an action, so it holds even where the app keeps nothing.`,
      question: 'Does it no longer matter that this outlasts leaving the page?',
      stack: now?.stack ?? [],
    }));

export const IN_THE_BROWSER = [
  otherDevices,
  lostConditions,
  idleConditions,
  otherLeaps,
  otherChoices,
  clearedAway,
  otherVisitors,
  forgotten,
  lostReloads,
];
