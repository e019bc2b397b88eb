// Whether the app made it necessary to trade a constant: the old one is offered again, in a run of the patched check.
import { findRoutes, on } from '../../faults/find/routes.js';
import type { Files } from '../../model/common.js';
import type { Alignment, CodeChange } from '../../model/comparison.js';
import { show } from '../../model/describe.js';
import type { SealedAssertion } from '../../model/incident.js';
import { literalsOf, withChanges } from '../../model/predicate.js';
import type { Exchange, Header } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { distinct } from '../../support/collections.js';
import { accountsIn } from '../../traffic/accounts.js';
import { type Call, callsOf, isHealthy } from '../../traffic/calls.js';
import { idsSent, valuesSent, withOldValue } from '../../traffic/sent.js';
import { faultMet, type MetFault, type Reading } from '../cause/met-fault.js';
import type { HealthyCheck } from '../runs/healthy-check.js';
import {
  isFiller,
  isOtherRefusal,
  isSpelledOut,
  type Trade,
  tradesInRequests,
  tradesInSteps,
  tradesOnTheKeyboard,
} from './trades.js';

export interface TradedInput extends Pick<Trade, 'where' | 'from' | 'to'> {
  /** The run that shows whether the old value still works. */
  run: string;
  stillWorks: boolean;
  /** Where the app takes the old value and answers it wrongly. */
  met?: MetFault;
}

const LARGE_BODY = 1024;

export interface InputSides extends Reading {
  before: Files;
  patched: HealthyCheck;
  /** The original's run on the target. */
  original?: Run;
  steps: Alignment;
  code: CodeChange;
  /** The index of the assertion that the incident failed. */
  failedAt?: number;
}

const looksFor = ({ from }: Trade, assertion?: SealedAssertion) =>
  !!assertion?.echo && [...literalsOf(assertion), assertion.selector].some((text) => String(text).includes(from));

const isFoundAgain = (trade: Trade, { baseline }: InputSides) =>
  baseline.assertions.some((each) => looksFor(trade, each));

/**
 * A name that a check makes and then finds again is its own affair, unless the new one is the tamer or the app once
 * got the old one wrong. A number is more than a name: the app rounds it, and holds it to limits.
 */
function isOwnData(trade: Trade, sides: InputSides): boolean {
  const { from, to } = trade;
  const wasMishandled = sides.traffic.originalGreen && looksFor(trade, sides.baseline.assertions[sides.failedAt ?? -1]);
  const keepsItsMarks = [...from.replace(/[\w .-]/g, '')].every((mark) => to.includes(mark));
  return (
    !!to &&
    isFoundAgain(trade, sides) &&
    keepsItsMarks &&
    Number.isNaN(Number(from)) &&
    !isFiller(from) &&
    !wasMishandled
  );
}

const offering = (what: string) =>
  ({ purpose: 'control', title: `With ${what} as the original sends it`, expected: 'any' }) as const;

/** The old value still works where the app takes it wherever it is offered, and the check is green. */
async function putBack(trade: Trade, sides: InputSides, all: Trade[]): Promise<TradedInput> {
  const { patched, traffic } = sides;
  const { where, from, to, sent, typedInto = '' } = trade;
  const route = all.flatMap((each) => (each.from === from && each.sent) || []).map((each) => each.route);
  const offer = sent
    ? { detour: { route, to: withOldValue(sent.old, to) } }
    : { retyped: { selector: typedInto, from, to } };
  const play = (alone = false) =>
    patched.play({ ...offer, alone, observe: true, endEarly: true }, offering(where), true);
  const run = await play();
  const result = (stillWorks: boolean) => ({ where, from, to, run: run.id, stillWorks });
  const calls = callsOf(run.recording, patched.runner.network.home);
  const sentIn = sent?.old.place === 'path' ? idsSent : valuesSent;
  const offers = calls.filter((call) => sentIn(call).some(({ value }) => value === from));
  const isAsSealed = (call: Call) =>
    isHealthy(call) || on(traffic.patched, call.route).some(({ status }) => status === call.status);
  if (sent?.refusal) return result(offers.some((call) => call.route === sent.route && call.status === sent.refusal));
  // A check that looks for its own data again looks for the new data, and so is red with the old.
  const isGreen = run.outcome === 'green' || (isFoundAgain(trade, sides) && offers.length > 0);
  const stillWorks = isGreen && offers.every(isAsSealed) && (!sent || offers.some(isHealthy));
  const how = `the patched check, with ${show(from)} put back for ${where},`;
  const met = isFoundAgain(trade, sides) ? undefined : await faultMet(how, run, () => play(true), sides);
  return { ...result(stillWorks), met };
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
  const { traffic, steps, baseline, before, patched, code, original, changes } = sides;
  if (code.files.length === 0) return [];
  const accounts = accountsIn(traffic.sealed);
  const found = [
    ...tradesInRequests(traffic),
    ...tradesInSteps(steps, baseline.steps, patched.healthy),
    ...tradesOnTheKeyboard(steps),
  ];
  const declared = found.filter(({ from, to }) => withChanges(from, changes) === to);
  const all = found.filter(({ from, to }) => !declared.some((each) => each.from === from || each.to === to));
  const trades = distinct(all, ({ from, to }) => `${from} ${to}`).filter(
    (trade) =>
      (isSpelledOut(trade, [before, patched.subject.project.files], code.files) ||
        isFiller(trade.from) ||
        isOtherRefusal(trade, traffic, code)) &&
      !isOwnData(trade, sides) &&
      (!!trade.sent?.refusal || !accounts.includes(trade.from.toLowerCase())),
  );
  // What the original would send today is what a maintainer has made of its value.
  const asDeclared = (trade: Trade): Trade => {
    const from = withChanges(trade.from, changes);
    return { ...trade, from, sent: trade.sent && { ...trade.sent, old: { ...trade.sent.old, value: from } } };
  };
  const putBackOne = (trade: Trade) => putBack(asDeclared(trade), sides, all.map(asDeclared));
  const tried =
    original?.outcome === 'green'
      ? trades.map(({ where, from, to }) => ({ where, from, to, run: original.id, stillWorks: true }))
      : await Promise.all(distinct(trades, ({ from }) => from).map(putBackOne));
  return [...tried, ...(await shrunkBodies(sides))];
}
