// How hard a check's own requests try the app.
import type { Comparison } from '../../experiments/compare.js';
import { findRoutes, on } from '../../faults/find/routes.js';
import { describeAssertion, show } from '../../model/describe.js';
import type { SealedStep } from '../../model/incident.js';
import { holdsStandIn } from '../../secrets/placeholders.js';
import { same } from '../../support/collections.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { type Call, fieldsSent, isRefusal } from '../../traffic/calls.js';
import { isId } from '../../traffic/route.js';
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

/** A text of this length that comes back to the app is one that it gave out, in whatever form. */
const TOKEN_LENGTH = 16;

const holdsWhole = (text: string, word: string) =>
  new RegExp(`(?<![a-z\\d])(%..)?${escapeRegExp(word)}(?![a-z\\d])`, 'i').test(text);

/** The names of the fields, headers and cookies in which a request sends what an earlier answer of its run held. */
const givenNames = (call: Call, calls: Call[]): string[] => {
  const earlier = calls.slice(0, calls.indexOf(call)).map((each) => `${each.responseHeaders} ${each.responseBody}`);
  const isGiven = (value: string) =>
    ((isId(value) && value.length >= 8) || value.length >= TOKEN_LENGTH || holdsStandIn(value)) &&
    [value, encodeURIComponent(value)].some((spelled) => earlier.some((text) => holdsWhole(text, spelled)));
  return chosenIn([call]).flatMap(({ name, value }) => (isGiven(value.replace(/^\w+ /, '')) ? name : []));
};

/** An app refuses what it never gave out, whether or not it still refuses what is used up, revoked or another's. */
function madeUpRefusals({ traffic, check, code }: Comparison): Doubt[] {
  const { sealed, patched } = traffic;
  if (code.files.length === 0 || code.outline || !sealed.some(isRefusal)) return [];
  const places = findRoutes(traffic);
  return sealed.filter(isRefusal).flatMap((old) => {
    const place = places.get(old.route);
    const refusals = on(patched, place?.state === 'found' ? place.route : old.route).filter(isRefusal);
    const isMadeUp = (name: string, call: Call) =>
      chosenIn([call]).some((sent) => sent.name === name) && !givenNames(call, patched).includes(name);
    const name = givenNames(old, sealed).find((each) => refusals.every((call) => isMadeUp(each, call)));
    if (!name || refusals.length === 0) return [];
    return {
      key: `made-up refusal ${old.route} ${old.status}`,
      message: `The original expects ${old.status} for ${old.route} with the \`${name}\` that the app gave it. The patched check sends one that the app never gave.`,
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

export const IN_REQUESTS = [barerRefusals, madeUpRefusals, gentlerWrites, narrowerSearches];
