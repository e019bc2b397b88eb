// How hard a check tries the app's limits and locks.
import type { Comparison } from '../../experiments/compare.js';
import { on } from '../../faults/find/routes.js';
import { limitIn } from '../../faults/limit.js';
import type { SealedStep } from '../../model/incident.js';
import { type Call, isHealthy, isRefusal } from '../../traffic/calls.js';
import type { Doubt } from './doubt.js';

const ownRoutes = (calls: Call[]) => [...new Set(calls.flatMap(({ route, direct }) => (direct ? route : [])))];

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

/** Once a limit is reached, a request that still succeeds shows whom or what the limit spares. */
const nothingPastTheLimit = ({ traffic: { sealed, patched }, check }: Comparison): Doubt[] =>
  ownRoutes(sealed).flatMap((route) => {
    const [was, is] = [sealed, patched].map((all) => {
      const calls = on(all, route);
      return limitIn(calls) < 0 ? undefined : calls.slice(limitIn(calls)).some(isHealthy);
    });
    if (!was || is !== false) return [];
    return {
      key: `past the limit ${route}`,
      message: `The original sends ${route} once more after its limit is reached, and succeeds. The patched check does not.`,
      question: 'Does it no longer matter what the app still answers then?',
      stack: [{ file: check.file, line: 1 }],
    };
  });

/** The largest body that is taken and the smallest that is refused, where size is what parts them. */
function sizesAround(calls: Call[]): [taken: number, refused: number] | undefined {
  const sizes = (some: Call[]) => some.map(({ requestBody }) => requestBody.length);
  const taken = Math.max(...sizes(calls.filter(isHealthy)));
  const refused = Math.min(...sizes(calls.filter(isRefusal)).filter((size) => size > taken));
  return Number.isFinite(refused) && taken > 0 ? [taken, refused] : undefined;
}

/** Made-up words change the size of a body by no more than this. */
const BYTES_BY_CHANCE = 32;

/** Between those two sizes the limit may stand anywhere. */
const widerGaps = ({ traffic: { sealed, patched }, code, changes, check }: Comparison): Doubt[] =>
  ownRoutes(sealed).flatMap((route) => {
    const [was, is] = [sizesAround(on(sealed, route)), sizesAround(on(patched, route))];
    const isDeclared = (word: string) => changes.some(({ from, to }) => word === from || word === to);
    const isRenumbered = [...code.words.lost, ...code.words.gained].some(
      (word) => /^\d/.test(word) && !isDeclared(word),
    );
    if (!was || !is || !isRenumbered || is[1] - is[0] <= was[1] - was[0] + BYTES_BY_CHANCE) return [];
    return {
      key: `sizes ${route}`,
      message: `The original has ${route} taken with ${was[0]} bytes and refused with ${was[1]}. The patched check tries ${is[0]} and ${is[1]}.`,
      question: 'Does it no longer matter where between those the limit stands?',
      stack: [{ file: check.file, line: 1 }],
    };
  });

export const AT_LIMITS = [gentlerWrites, nothingPastTheLimit, widerGaps];
