// How hard a check's own requests try the app.
import type { Comparison } from '../../experiments/compare.js';
import { on } from '../../faults/find/routes.js';
import type { SealedStep } from '../../model/incident.js';
import { type Call, fieldsSent, isRefusal } from '../../traffic/calls.js';
import type { Doubt } from './doubt.js';

/** A request that lacks more is refused for that, whether or not the app still refuses what the original tried. */
function barerRefusals({ traffic: { sealed, patched }, check }: Comparison): Doubt[] {
  const namesOf = (call: Call) => [...call.requestHeaders, ...fieldsSent(call)].map(([name]) => name);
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

export const IN_REQUESTS = [barerRefusals, gentlerWrites];
