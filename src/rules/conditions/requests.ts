// How hard a check's own requests try the app.
import type { Comparison } from '../../experiments/compare.js';
import { on } from '../../faults/find/routes.js';
import { describeAssertion, show } from '../../model/describe.js';
import type { SealedStep } from '../../model/incident.js';
import { same } from '../../support/collections.js';
import { type Call, fieldsSent, isHealthy, isRefusal } from '../../traffic/calls.js';
import { chosenIn } from '../../traffic/sent.js';
import type { Doubt } from './doubt.js';

/** A request that lacks more is refused for that, whether or not the app still refuses what the original tried. */
function barerRefusals({ traffic: { sealed, patched }, check }: Comparison): Doubt[] {
  // A bundle keeps no `content-length`.
  const namesOf = (call: Call) =>
    [...call.requestHeaders, ...fieldsSent(call)].flatMap(([name]) => (name === 'content-length' ? [] : name));
  const inUse = new Set(patched.flatMap(namesOf));
  return sealed.filter(isRefusal).flatMap((old) => {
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

/** A request that is refused alike without a new value does not need it, and may now be refused for that alone. */
function fullerRefusals({ traffic: { sealed, original, patched }, check, code }: Comparison): Doubt[] {
  // What a shared file gains, other checks may need.
  const isSpelled = (value: string) => code.files.includes(check.file) && code.words.gained.includes(value);
  const known = new Set(chosenIn([...sealed, ...original, ...patched.filter(isHealthy)]).map(({ name }) => name));
  return patched.filter(isRefusal).flatMap((call) => {
    const isRefusedAlike = (calls: Call[]) => on(calls, call.route).some(({ status }) => status === call.status);
    const isKept = on(patched, call.route).some(
      (each) => each.status === call.status && chosenIn([each]).every(({ name }) => known.has(name)),
    );
    const added = chosenIn([call]).find(({ name, value }) => !known.has(name) && isSpelled(value));
    if (!added || isKept || !isRefusedAlike(on(original, call.route).length > 0 ? original : sealed)) return [];
    return {
      key: `refusal ${call.route} ${call.status}`,
      message: `The original gets ${call.status} for ${call.route} without \`${added.name}\`. The patched check adds that, which may be all that it is refused for.`,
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

/** A search that is to find nothing does so all the sooner for more words, and its healthy answer cannot show that. */
function narrowerSearches({ pairing, traffic, run, code }: Comparison): Doubt[] {
  return pairing.pairs.flatMap(({ now }) => {
    if (now?.subject !== 'value' || !(same(now.received, []) || now.received === 0)) return [];
    const read = traffic.patched.findLast(({ direct, startMs }) => direct && run.startedAt + startMs <= now.at);
    const others = on(traffic.patched, read?.route ?? '').flatMap(fieldsSent);
    const isNarrowed = ([name, value]: [string, string]) =>
      code.words.texts.some(
        (text) => value.includes(text) && others.some((each) => same(each, [name, value.replace(text, '')])),
      );
    const [name, value] = (read && fieldsSent(read).find(isNarrowed)) ?? [];
    if (!name) return [];
    return {
      key: `narrower ${read?.route} ${name}`,
      message: `${describeAssertion(now)} now follows a search with more in \`${name}\`: ${show(value)}.`,
      question: 'Does it no longer matter what the wider search finds?',
      stack: now.stack,
    };
  });
}

export const IN_REQUESTS = [barerRefusals, fullerRefusals, gentlerWrites, narrowerSearches];
