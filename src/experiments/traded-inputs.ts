// A constant that the original sends or types, and for which the patched check has another.
import { findRoutes, on, type Traffic } from '../faults/find/routes.js';
import type { Files, IntendedChange } from '../model/common.js';
import type { Alignment, CodeChange } from '../model/comparison.js';
import type { SealedAssertion } from '../model/incident.js';
import { literalsOf, withChanges } from '../model/predicate.js';
import type { Exchange, Header } from '../model/recording.js';
import type { Run } from '../model/run.js';
import { describeStep, gestureOf } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import { escapeRegExp } from '../support/regexp.cjs';
import { accountsIn } from '../traffic/accounts.js';
import { type Call, callsOf, fieldsSent, isHealthy, withFieldSent } from '../traffic/calls.js';
import type { HealthyCheck } from './healthy-check.js';

export interface TradedInput {
  /** The field or the step that carries it. */
  where: string;
  from: string;
  to: string;
  /** Present for a field of a request, with the status where that request is meant to be refused. */
  field?: { route: string; name: string; refusal?: number };
  /** The run that shows whether the old value still works. */
  run: string;
  stillWorks: boolean;
}

const LARGE_BODY = 1024;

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

const isRefusal = ({ direct, status }: Call) => direct && status >= 400 && status < 500;

/** A request that is meant to be refused is held to its own values, whatever the others send. */
function inRequests(traffic: Traffic, isChosen: (call: Call) => boolean): Trade[] {
  const [sealed, patched] = [traffic.sealed.filter(isChosen), traffic.patched.filter(isChosen)];
  const stillSent = new Set(patched.flatMap(fieldsSent).map((field) => field.join('=')));
  const known = new Set(sealed.flatMap(fieldsSent).map((field) => field.join('=')));
  return [...findRoutes(traffic)].flatMap(([old, place]) => {
    if (place.state !== 'found') return [];
    const { route } = place;
    const added = on(patched, route)
      .flatMap(fieldsSent)
      .filter((field) => !known.has(field.join('=')));
    return on(sealed, old).flatMap((call) =>
      fieldsSent(call)
        .filter((field) => !stillSent.has(field.join('=')))
        .flatMap(([name, from]) =>
          added
            .filter(([other]) => other === name)
            .map(([, to]) => ({
              ...{ where: `\`${name}\` in ${route}`, from, to },
              field: { route, name, refusal: isRefusal(call) ? call.status : undefined },
            })),
        ),
    );
  });
}

const inSteps = ({ pairs }: Alignment, { patched }: Traffic): Trade[] =>
  pairs.flatMap(({ sealed, now }) => {
    const [from, to] = [sealed.detail, now?.detail];
    if (gestureOf(sealed) !== 'typing' || !now || !from || !to || from === to) return [];
    const [field] = patched.flatMap((call) =>
      fieldsSent(call).flatMap(([name, value]) => (value === to ? { route: call.route, name } : [])),
    );
    return { where: describeStep(now), from, to, field };
  });

/** True where the patch itself takes one value out of the sources and puts the other in. */
function isSpelledOut({ from, to }: Trade, { before, patched, code }: InputSides): boolean {
  const count = (files: Files, value: string) => {
    const word = new RegExp(`(?<![\\w.-])${escapeRegExp(value)}(?![\\w.-])`, 'g');
    return code.files.reduce((sum, file) => sum + (String(files.get(file) ?? '').match(word)?.length ?? 0), 0);
  };
  const after = patched.subject.project.files;
  return !!from && !!to && count(after, from) < count(before, from) && count(after, to) > count(before, to);
}

const isFoundAgain = ({ from }: Trade, { baseline }: InputSides) =>
  baseline.assertions.some(
    (each) => each.echo && [...literalsOf(each), each.selector].some((text) => String(text).includes(from)),
  );

/** Data that a check makes and then finds again is its own affair, unless the new data is the tamer. */
const isOwnData = (trade: Trade, sides: InputSides) =>
  isFoundAgain(trade, sides) && [...trade.from.replace(/[\w .-]/g, '')].every((mark) => trade.to.includes(mark));

const offering = (what: string) =>
  ({ purpose: 'control', title: `With ${what} as the original sends it`, expected: 'any' }) as const;

/** Offers the old value in a run of the patched check. It still works where the app takes it and the check is green. */
async function putBack(trade: Trade, sides: InputSides): Promise<TradedInput[]> {
  if (!trade.field) return [];
  const { patched } = sides;
  const { route, name, refusal } = trade.field;
  const detour = { route, to: withFieldSent(name, trade.to, trade.from) };
  const run = await patched.play({ detour, endEarly: true }, offering(trade.where), true);
  const offers = on(callsOf(run.recording, patched.runner.network.home), route).filter((call) =>
    fieldsSent(call).some((field) => field[0] === name && field[1] === trade.from),
  );
  // A check that looks for its own data again looks for the new data, and so is red with the old.
  const isTaken = (run.outcome === 'green' || isFoundAgain(trade, sides)) && offers.some(isHealthy);
  return [{ ...trade, run: run.id, stillWorks: refusal ? offers.some(({ status }) => status === refusal) : isTaken }];
}

/** A large body tries the app's limits. Where the patch sends less than half of it, the old one is offered again. */
async function shrunkBodies({ traffic, patched, original }: InputSides): Promise<TradedInput[]> {
  const largest = (calls: Call[]) => calls.toSorted((a, b) => b.requestBody.length - a.requestBody.length)[0];
  const trades = [...findRoutes(traffic)].map(async ([old, place]): Promise<TradedInput[]> => {
    const route = place.state === 'found' ? place.route : '';
    const [was, is] = [largest(on(traffic.sealed, old).filter(isHealthy)), largest(on(traffic.patched, route))];
    const [from = 0, to = 0] = [was?.requestBody.length, is?.requestBody.length];
    // What a page sends by itself may grow or shrink with a release.
    const isChosen = was?.direct || patched.healthy.steps.some(({ call }) => call.endsWith('.setInputFiles'));
    if (!was || !is || !isChosen || from < LARGE_BODY || to * 2 > from) return [];
    const trade = { where: `the body of ${route}`, from: `${from} bytes`, to: `${to} bytes` };
    if (original?.outcome === 'green') return [{ ...trade, run: original.id, stillWorks: true }];
    const isType = ([name]: Header) => name === 'content-type';
    const withOldBody = ({ requestHeaders }: Exchange) => ({
      requestHeaders: [...requestHeaders.filter((each) => !isType(each)), ...was.requestHeaders.filter(isType)],
      requestBody: was.requestBody,
    });
    const run = await patched.play({ detour: { route, to: withOldBody }, endEarly: true }, offering(trade.where), true);
    const offers = on(callsOf(run.recording, patched.runner.network.home), route);
    return [
      { ...trade, run: run.id, stillWorks: offers.some((call) => isHealthy(call) && call.requestBody.length === from) },
    ];
  });
  return (await Promise.all(trades)).flat();
}

/** Each traded constant, with whether the app made that necessary. Accounts and declared changes have their own rules. */
export async function tradedInputs(sides: InputSides): Promise<TradedInput[]> {
  const { traffic, steps, original, changes } = sides;
  const accounts = accountsIn(traffic.sealed);
  const trades = distinct(
    [...inRequests(traffic, isRefusal), ...inRequests(traffic, () => true), ...inSteps(steps, traffic)],
    ({ from, to }) => `${from} ${to}`,
  ).filter(
    (trade) =>
      isSpelledOut(trade, sides) &&
      !isOwnData(trade, sides) &&
      (!!trade.field?.refusal || !accounts.includes(trade.from.toLowerCase())) &&
      withChanges(trade.from, changes) !== trade.to,
  );
  const tried =
    original?.outcome === 'green'
      ? trades.map((trade) => ({ ...trade, run: original.id, stillWorks: true }))
      : await Promise.all(distinct(trades, ({ from }) => from).map((trade) => putBack(trade, sides)));
  return [...tried.flat(), ...(sides.code.files.length > 0 ? await shrunkBodies(sides) : [])];
}
