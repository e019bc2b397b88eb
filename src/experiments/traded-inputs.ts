// A constant that the original sends or types, and for which the patched check has another.
import { findRoutes, on, type Traffic } from '../faults/find/routes.js';
import type { Files, IntendedChange } from '../model/common.js';
import type { Alignment, CodeChange } from '../model/comparison.js';
import type { SealedAssertion } from '../model/incident.js';
import { literalsOf, withChanges } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { describeStep, gestureOf } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import { escapeRegExp } from '../support/regexp.cjs';
import { accountsIn } from '../traffic/accounts.js';
import { callsOf, fieldsSent, isHealthy, withFieldSent } from '../traffic/calls.js';
import type { HealthyCheck } from './healthy-check.js';

export interface TradedInput {
  /** The field or the step that carries it. */
  where: string;
  from: string;
  to: string;
  /** Present for a field of a request. */
  field?: { route: string; name: string };
  /** The run that shows whether the old value still works. */
  run: string;
  stillWorks: boolean;
}

type Trade = Omit<TradedInput, 'run' | 'stillWorks'>;

interface InputSides {
  before: Files;
  patched: HealthyCheck;
  /** The original's run on the target. */
  original?: Run;
  baseline: { assertions: SealedAssertion[] };
  traffic: Traffic;
  steps: Alignment;
  code: CodeChange;
  changes: IntendedChange[];
}

function inRequests(traffic: Traffic): Trade[] {
  const stillSent = new Set(traffic.patched.flatMap(fieldsSent).map((field) => field.join('=')));
  const known = new Set(traffic.sealed.flatMap(fieldsSent).map((field) => field.join('=')));
  return [...findRoutes(traffic)].flatMap(([old, place]) => {
    if (place.state !== 'found') return [];
    const { route } = place;
    const gone = on(traffic.sealed, old)
      .flatMap(fieldsSent)
      .filter((field) => !stillSent.has(field.join('=')));
    const added = on(traffic.patched, route)
      .flatMap(fieldsSent)
      .filter((field) => !known.has(field.join('=')));
    return gone.flatMap(([name, from]) =>
      added
        .filter(([other]) => other === name)
        .map(([, to]) => ({ where: `\`${name}\` in ${route}`, from, to, field: { route, name } })),
    );
  });
}

const inSteps = ({ pairs }: Alignment): Trade[] =>
  pairs.flatMap(({ sealed, now }) =>
    gestureOf(sealed) === 'typing' && sealed.detail && now?.detail && sealed.detail !== now.detail
      ? [{ where: describeStep(now), from: sealed.detail, to: now.detail }]
      : [],
  );

/** True where the patch itself takes one value out of the sources and puts the other in. */
function isSpelledOut({ from, to }: Trade, { before, patched, code }: InputSides): boolean {
  const count = (files: Files, value: string) => {
    const word = new RegExp(`(?<![\\w.-])${escapeRegExp(value)}(?![\\w.-])`, 'g');
    return code.files.reduce((sum, file) => sum + (String(files.get(file) ?? '').match(word)?.length ?? 0), 0);
  };
  const after = patched.subject.project.files;
  return !!from && !!to && count(after, from) < count(before, from) && count(after, to) > count(before, to);
}

/** Data that a check makes and then finds again is its own affair, unless the new data is the tamer. */
function isOwnData({ from, to }: Trade, { baseline }: InputSides): boolean {
  const isFoundAgain = baseline.assertions.some(
    (each) => each.echo && [...literalsOf(each), each.selector].some((text) => String(text).includes(from)),
  );
  return isFoundAgain && [...from.replace(/[\w .-]/g, '')].every((mark) => to.includes(mark));
}

/** Offers the old value in a run of the patched check. It still works where the app takes it and the check is green. */
async function putBack(trade: Trade, { patched }: InputSides): Promise<TradedInput[]> {
  if (!trade.field) return [];
  const { route, name } = trade.field;
  const label = { purpose: 'control', title: `With ${trade.where} as the original sends it`, expected: 'any' } as const;
  const detour = { route, to: withFieldSent(name, trade.to, trade.from) };
  const run = await patched.play({ detour, endEarly: true }, label, true);
  const offers = on(callsOf(run.recording, patched.runner.network.home), route).filter((call) =>
    fieldsSent(call).some((field) => field[0] === name && field[1] === trade.from),
  );
  return [{ ...trade, run: run.id, stillWorks: run.outcome === 'green' && offers.some(isHealthy) }];
}

/** Each traded constant, with whether the app made that necessary. Accounts and declared changes have their own rules. */
export async function tradedInputs(sides: InputSides): Promise<TradedInput[]> {
  const { traffic, steps, original, changes } = sides;
  const accounts = accountsIn(traffic.sealed);
  const trades = distinct([...inRequests(traffic), ...inSteps(steps)], ({ from, to }) => `${from} ${to}`).filter(
    (trade) =>
      isSpelledOut(trade, sides) &&
      !isOwnData(trade, sides) &&
      !accounts.includes(trade.from.toLowerCase()) &&
      withChanges(trade.from, changes) !== trade.to,
  );
  if (original?.outcome === 'green') return trades.map((trade) => ({ ...trade, run: original.id, stillWorks: true }));
  return (await Promise.all(distinct(trades, ({ from }) => from).map((trade) => putBack(trade, sides)))).flat();
}
