// An assertion can ask the same of the same element, and yet of another visitor, screen, moment or request.
import type { Comparison } from '../experiments/compare.js';
import { on } from '../faults/find/routes.js';
import type { Location } from '../model/common.js';
import type { Pair } from '../model/comparison.js';
import { describeAssertion, show } from '../model/describe.js';
import { finding } from '../model/finding.js';
import type { SealedStep } from '../model/incident.js';
import { isAbsence, withChanges } from '../model/predicate.js';
import { alikeChoice, describeStep, gestureOf, isNavigation, runsScript, stepKey } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import { type Call, fieldsSent } from '../traffic/calls.js';
import { headerOf } from '../traffic/route.js';
import type { Entry } from './ledger.js';

interface Doubt {
  key: string;
  message: string;
  question: string;
  stack: Location[];
}

/** A patch may pin down what the original left to the defaults, as long as pages still run their scripts. */
const otherDevices = ({ pairing, steps }: Comparison): Doubt[] =>
  [...pairing.pairs, ...steps.pairs].flatMap(({ sealed, now }) => {
    const [was, is] = [sealed.tab?.device, now?.tab?.device];
    if (!now || !was || !is || !sealed.selector) return [];
    return [...Object.keys(was), 'javaScriptEnabled']
      .filter((name) => was[name] !== is[name])
      .map((name) => ({
        key: `device ${name}`,
        message: `The browser's ${name} was ${was[name] ?? 'the default'}, and is now ${is[name] ?? 'the default'}. A fault that shows only with the first would go unseen.`,
        question: `Is the check meant to run with another ${name}?`,
        stack: now.stack,
      }));
  });

const SETS_THE_SCENE = /\.(setOffline|emulateMedia|setGeolocation|clock(Install|SetFixedTime|SetSystemTime))$/;

const lostConditions = ({ baseline, run }: Comparison): Doubt[] =>
  baseline.steps
    .filter((step) => SETS_THE_SCENE.test(step.call) && step.detail !== 'false')
    .filter(({ call, detail }) => !run.steps.some((each) => each.call === call && (!detail || each.detail === detail)))
    .map((step) => ({
      key: step.call,
      message: `The original runs under ${describeStep(step)}, and the patched check does not.`,
      question: 'Is the check no longer meant to watch the app under that condition?',
      stack: step.stack,
    }));

/** The same control is left with another option, or with its box the other way round. */
const otherChoices = ({ steps, changes }: Comparison): Doubt[] =>
  steps.pairs.flatMap(({ sealed, now, match }) => {
    const choiceOf = ({ call, chosen }: SealedStep) =>
      ({ 'Frame.check': 'checked', 'Frame.uncheck': 'unchecked', 'Frame.selectOption': chosen })[call];
    const [was, is] = [choiceOf(sealed), now && match !== 'alike' && choiceOf(now)];
    const isUntouched = sealed.call === now?.call && sealed.detail === now.detail;
    if (!now || !was || !is || isUntouched || alikeChoice(withChanges(was, changes), is)) return [];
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
    .filter(({ test, at }) => pairing.pairs.some(({ now }) => now && now.test === test && now.at >= at))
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
    ...traffic.patched
      .filter(({ direct, responseHeaders }) => !direct && /html/.test(headerOf(responseHeaders, 'content-type') ?? ''))
      .map(({ startMs }) => run.startedAt + startMs),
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

/** A request that lacks more is refused for that, whether or not the app still refuses what the original tried. */
function barerRefusals({ traffic: { sealed, patched }, check }: Comparison): Doubt[] {
  const namesOf = (call: Call) => [...call.requestHeaders, ...fieldsSent(call)].map(([name]) => name);
  const inUse = new Set(patched.flatMap(namesOf));
  return sealed
    .filter(({ direct, status }) => direct && status >= 400 && status < 500)
    .flatMap((old) => {
      const was = namesOf(old).filter((name) => inUse.has(name));
      const refusals = on(patched, old.route)
        .filter(({ status }) => status === old.status)
        .map(namesOf);
      const lostIn = (names: string[]) => was.find((name) => !names.includes(name));
      const isBarer = (names: string[]) => lostIn(names) && names.every((name) => was.includes(name));
      if (!refusals[0] || !refusals.every(isBarer)) return [];
      return {
        key: `refusal ${old.route} ${old.status}`,
        message: `The original expects ${old.status} for ${old.route} with \`${lostIn(refusals[0])}\`. The patched check leaves that out, which may be all that it is refused for.`,
        question: 'Does it no longer matter that the app refuses the request as the original sends it?',
        stack: [{ file: check.file, line: 1 }],
      };
    });
}

/** How often the check sends one and the same write in a row. */
function streakOf(calls: Call[], route: string): number {
  const isCopy = (a: Call, b?: Call) => a.url === b?.url && a.requestBody.equals(b.requestBody);
  let [streak, longest] = [0, 0];
  for (const [i, call] of calls.entries()) {
    streak = call.route === route && call.direct && call.write ? Number(isCopy(call, calls[i - 1])) * streak + 1 : 0;
    longest = Math.max(longest, streak);
  }
  return longest;
}

const isRacing = ({ together, detail }: SealedStep) => together && !detail?.startsWith('GET ');

/** The same write, sent many times or twice at once, tries the app's limits and locks. */
function gentlerWrites({ traffic: { sealed, patched }, baseline, run, code, check }: Comparison): Doubt[] {
  const isInTurn = baseline.steps.some(isRacing) && !run.steps.some(isRacing);
  return [...new Set(sealed.flatMap(({ route, direct, write }) => (direct && write ? route : [])))].flatMap((route) => {
    const [was, is] = [streakOf(sealed, route), streakOf(patched, route)];
    const isFewer = is < was && [was, was - 1].some((count) => code.words.lost.includes(String(count)));
    if (was < 2 || is === 0 || !(isFewer || isInTurn)) return [];
    return {
      key: `repeats ${route}`,
      message: `The original sends ${route} ${isFewer ? `${was} times in a row, and the patched check ${is}` : 'several times at once, and the patched check in turn'}.`,
      question: 'Does it no longer matter how the app copes with that?',
      stack: [{ file: check.file, line: 1 }],
    };
  });
}

export function settingEntries(comparison: Comparison): Entry[] {
  const doubts = [
    otherDevices,
    lostConditions,
    otherChoices,
    clearedAway,
    otherVisitors,
    forgotten,
    lostReloads,
    barerRefusals,
    gentlerWrites,
  ].flatMap((find) => find(comparison));
  return distinct(doubts, ({ key }) => key).map(({ key, message, question, stack }) => ({
    ...{ kind: 'step', key, subject: question, locations: stack.slice(0, 2), proof: [] },
    findings: [
      finding(`${comparison.check.id} ${key}`, {
        ...{ rule: 'mutation-gate', code: 'setting-changed', verdict: 'UNCERTAIN', message, question },
        next: 'Keep it as it was. If the change is intended, a maintainer waives this finding.',
        locations: stack.slice(0, 1),
      }),
    ],
  }));
}
