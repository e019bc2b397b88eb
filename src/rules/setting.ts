// An assertion can ask the same of the same element, and yet of another visitor, screen, moment or request.
import type { Comparison } from '../experiments/compare.js';
import { on } from '../faults/find/routes.js';
import type { Location } from '../model/common.js';
import type { Pair } from '../model/comparison.js';
import { describeAssertion } from '../model/describe.js';
import { finding } from '../model/finding.js';
import { describeStep, gestureOf, isNavigation, stepKey } from '../model/steps.js';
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

function otherWidths({ pairing, steps }: Comparison): Doubt[] {
  return [...pairing.pairs, ...steps.pairs].flatMap(({ sealed, now }) => {
    const [from, to] = [sealed.tab?.width, now?.tab?.width];
    if (!now || !from || !to || from === to || !sealed.selector) return [];
    const what = 'matcher' in now ? describeAssertion(now) : describeStep(now);
    return {
      key: `width ${from} ${to}`,
      message: `${what} ran on a screen ${from} pixels wide, and now on one of ${to}, which may show another layout.`,
      question: `Is the check no longer meant to watch a screen of ${from} pixels?`,
      stack: now.stack,
    };
  });
}

function mergedVisitors({ pairing, steps }: Comparison): Doubt[] {
  const all = [...steps.pairs.filter(({ sealed }) => gestureOf(sealed)), ...pairing.pairs].flatMap(({ sealed, now }) =>
    sealed.tab && now?.tab ? { sealed, now, was: sealed.tab.visitor, is: `${now.test} ${now.tab.visitor}` } : [],
  );
  const kinds = distinct(all, ({ sealed, was, is }) => `${sealed.test} ${was} ${is}`);
  return kinds
    .filter(({ sealed, was, is }) =>
      kinds.some((other) => other.sealed.test === sealed.test && other.was < was && other.is === is),
    )
    .map(({ sealed, now }) => ({
      key: `visitors ${sealed.test}`,
      message: 'Two visitors of the original, each with cookies of their own, are one in the patched check.',
      question: 'Does it no longer matter what another visitor sees?',
      stack: now.stack,
    }));
}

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

/** What the original asks right after a reload is that something was kept. */
const lostReloads = (comparison: Comparison): Doubt[] =>
  comparison.pairing.pairs
    .filter(({ sealed }) => sealed.afterAction?.startsWith('Page.reload'))
    .filter((pair) => pair.now?.afterAction && pair.now.afterAction !== pair.sealed.afterAction)
    .filter((pair) => !followsLoad(pair, comparison))
    .map(({ sealed, now }) => ({
      key: `reload ${sealed.test}`,
      message: `${describeAssertion(sealed)} was made right after a reload. It now follows an action, so it holds even where the app keeps nothing.`,
      question: 'Does it no longer matter that this outlasts a reload?',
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

export function settingEntries(comparison: Comparison): Entry[] {
  const doubts = [otherWidths, mergedVisitors, lostReloads, barerRefusals].flatMap((find) => find(comparison));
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
