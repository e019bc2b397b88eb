// A check may make one assertion many times. It is a claim of its own only where the app was asked something else.
import type { Seen, Turn } from '../model/comparison.js';
import type { SealedAssertion } from '../model/incident.js';
import { predicateKey, siteKey } from '../model/predicate.js';
import type { Assertion, Run, Step } from '../model/run.js';
import { gestureOf, isUsersStep } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import { memo } from '../support/memo.js';
import { type Call, callsOf, isRefusal } from '../traffic/calls.js';
import { requestKey } from '../traffic/sent.js';

/** For each request of the check's own, how many different ones its route has had by then. */
const countsIn = memo((calls: Call[]): Map<Call, number> => {
  const asked = new Map<string, Set<string>>();
  const countAt = (call: Call) => {
    const requests = (asked.get(call.route) ?? new Set<string>()).add(requestKey(call));
    asked.set(call.route, requests);
    return requests.size;
  };
  return new Map(calls.filter(({ direct }) => direct).map((call) => [call, countAt(call)]));
});

/** A short number is chosen, as a limit is. A long one, or an id, is made up. */
const withoutIds = (text = '') => text.replace(/[\w-]+/g, (word) => (word.length > 5 && /\d/.test(word) ? '9' : word));

type Past = Pick<Step, 'at' | 'test'> & { steps: number; typed: number };

/** After each step of a user, one number for all that its test has done, and one for all that it has typed. */
const pastsIn = memo((run: Run): Past[] => {
  const numbers = new Map<string, number>();
  const numberOf = (key: string) => numbers.get(key) ?? numbers.set(key, numbers.size + 1).size;
  const tests = new Map<string | undefined, Past & { texts: Set<string> }>();
  return run.steps.filter(isUsersStep).map((step) => {
    const { steps = 0, typed = 0, texts = new Set<string>() } = tests.get(step.test) ?? {};
    const text = withoutIds(`${step.call} ${step.selector} ${step.detail}`);
    const isNewInput = gestureOf(step) === 'typing' && !texts.has(text);
    const past = {
      ...{ at: step.at, test: step.test, texts: texts.add(text) },
      ...{ steps: numberOf(`${steps} ${text}`), typed: isNewInput ? numberOf(`${typed} ${text}`) : typed },
    };
    tests.set(step.test, past);
    return past;
  });
});

/** `last` is the request that an assertion on a value follows. */
export function turnOf({ at, test }: Assertion, last: Call | undefined, run: Run, home: string): Turn {
  const { steps = 0, typed = 0 } = pastsIn(run).findLast((past) => past.test === test && past.at <= at) ?? {};
  const requests = (last && countsIn(callsOf(run.recording, home)).get(last)) ?? 0;
  const refusal = last && isRefusal(last) && requests > 1 ? requests : 0;
  return { steps, input: `${typed} ${refusal}`, amongRequests: requests > 1 };
}

/** The same for two assertions that ask the same of the same element, after the same control and route. */
export const questionKey = (each: SealedAssertion): string =>
  JSON.stringify([predicateKey(each), each.selector, each.after, each.afterAction, each.tab?.visitor]);

/** A line of code counts once for each input, and two lines count as one where the same steps have led to both. */
export function onceEach(seen: Seen[]): Seen[] {
  // That two assertions both want `true` says nothing of what they are about.
  const isKnownByValue = ({ matcher, args, turn }: Seen) =>
    matcher === 'toBe' && !/boolean|undefined/.test(typeof args[0]) && !turn?.amongRequests;
  const keyOf = (each: Seen, place: string | number | undefined) => `${questionKey(each)} ${each.turn?.input} ${place}`;
  return distinct(
    distinct(seen, (each) => keyOf(each, siteKey(each))),
    (each) => keyOf(each, each.selector || isKnownByValue(each) ? each.turn?.steps : siteKey(each)),
  );
}
