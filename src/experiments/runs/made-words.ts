// A check that uses a faker types other words in every run. Each run is written down in the words of the first one,
// and is then like a run of a check with constant data.
import type { Exchange } from '../../model/recording.js';
import type { Given, Run, Step } from '../../model/run.js';
import { gestureOf, stepKey } from '../../model/steps.js';
import type { Project } from '../../runners/project.js';
import { distinct, same } from '../../support/collections.js';
import { asItIs, fold, inJson, inSnapshot, SHOWN, type Spelling, swapping } from '../../support/swap.cjs';
import { headerOf, isId, isNoise, segmentsIn } from '../../traffic/route.js';
import { issuedIn } from './issued-words.js';

/** A shorter word could be part of any text. */
const SHORTEST = 3;

const inForm: Spelling = (text) => String(new URLSearchParams({ '': text })).slice(1);
const inMarkup =
  (apostrophe: string): Spelling =>
  (text) =>
    text.replaceAll('&', '&amp;').replaceAll("'", apostrophe);
const IN_ADDRESS = [encodeURIComponent, inForm];
const IN_TEXT = [asItIs, inMarkup('&#39;'), inMarkup('&#x27;')];

/** A time stamp or a hexadecimal id is known by its digits wherever it stands. Random letters may have none. */
const withoutNumbers = (text: string) => text.replace(/\b[a-f-]*\d[\da-f-]*\b|\d+/gi, '9');

/** A path is followed only where it looks like an id, which a short hexadecimal word does in some runs and not in all. */
const withoutSureIds = (text: string) => text.replace(/\b[\da-f]{8}[\da-f-]*\b|\d+/gi, '9');

/** Where a check's constants stand. */
type Sources = Pick<Project, 'files' | 'site'>;

const isSpelledOut = (value: string, { files, site }: Sources) =>
  [...files.values(), ...Object.values(site.env)].some((content) => content.includes(value));

const isInPath = (value: string, { url }: Exchange) => segmentsIn(url).some((segment) => segment.includes(value));

/** True for a part of a path that the app gave out, or that an earlier text of the run's own holds. */
function isPassedOn({ name, value }: Given, { given = [], recording }: Run): boolean {
  if (name !== '/') return false;
  const asked = recording.findIndex((each) => isInPath(value, each));
  return (
    given
      .slice(
        0,
        given.findIndex((each) => each.value === value),
      )
      .some((each) => each.value.includes(value)) ||
    recording
      .slice(0, Math.max(asked, 0))
      .some((each) => each.responseBody?.includes(value) || String(each.responseHeaders).includes(value))
  );
}

/** What a run gave that it may have made up. A text that holds an earlier one was put together from that. */
function candidatesIn(run: Run, sources: Sources): Given[] {
  const given = distinct(run.given ?? [], ({ value }) => value).filter((each) => !isPassedOn(each, run));
  const own = [...given, ...issuedIn(run)].filter(
    ({ value }) => value.length >= SHORTEST && /\p{L}/u.test(value) && !isSpelledOut(value, sources),
  );
  return own.filter(({ value }, i) => !own.slice(0, i).some((earlier) => value.includes(earlier.value)));
}

/** The words that another run does not give, among those that matter to the check. */
function madeIn(run: Run, other: Run, sources: Sources): Given[] {
  const again = issuedIn(other);
  const theirs = [...(other.given ?? []), ...again];
  const isAsked = (value: string) => run.recording.some((each) => isInPath(value, each));
  const inPaths = new Set(theirs.map(({ value }) => withoutSureIds(value)));
  const elsewhere = new Set(theirs.map(({ value }) => withoutNumbers(value)));
  const isSteady = ({ value }: Given) =>
    isAsked(value) ? inPaths.has(withoutSureIds(value)) : elsewhere.has(withoutNumbers(value));
  // What looks like an id in both runs is followed as one.
  const isName = ({ name, value }: Given) =>
    again.some((each) => each.name === name && ![value, each.value].every(isId));
  const made = candidatesIn(run, sources).filter((word) => !isSteady(word) && (!word.issued || isName(word)));
  if (made.length === 0) return [];
  const shown = [
    ...run.snapshots.flatMap(({ elements }) => elements.map(({ text }) => text)),
    ...run.steps.map(({ selector }) => selector),
    ...run.assertions.flatMap(({ selector, args }) => [selector, JSON.stringify(args)]),
  ].join('\n');
  return made.filter(
    ({ value }) => [inSnapshot, inJson].some((spell) => shown.includes(spell(value))) || isAsked(value),
  );
}

/** Finds what a run gave in place of each of the words: by its name and its turn, or by one of them, or else in order. */
function counterparts(made: Given[], run: Run, sources: Sources): Map<Given, Given> {
  const pairs = new Map<Given, Given>();
  const free = new Set(candidatesIn(run, sources));
  const isRun = (word: Given) => !run.part || run.part.includes(word.test);
  const fits: ((word: Given, own: Given) => boolean)[] = [
    (word, own) => own.name === word.name && own.test === word.test && own.turn === word.turn,
    (word, own) => own.name === word.name,
    (word, own) => own.test === word.test && own.turn === word.turn,
    isRun,
  ];
  for (const isFit of fits) {
    for (const word of made.filter((each) => !pairs.has(each) && (!each.issued || isRun(each)))) {
      const own = [...free].find((each) => each.issued === word.issued && isFit(word, each));
      if (own && free.delete(own)) pairs.set(word, own);
    }
  }
  return pairs;
}

function withTexts<T>(value: T, change: (text: string, key?: string) => string, key?: string): T {
  if (typeof value === 'string') return change(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withTexts(item, change, name)])) as T;
}

function exchangeIn(pairs: [string, string][]): (exchange: Exchange) => Exchange {
  const [address, json, text] = [swapping(pairs, IN_ADDRESS), swapping(pairs, [inJson]), swapping(pairs, IN_TEXT)];
  const bodyIn = (body: Buffer, headers: Exchange['requestHeaders']) => {
    const type = headerOf(headers, 'content-type') ?? '';
    const was = body.toString();
    const is = (/json/.test(type) ? json : /urlencoded/.test(type) ? address : text)(was);
    return is === was ? body : Buffer.from(is);
  };
  return (exchange) => {
    const { url, requestHeaders, requestBody, responseHeaders, responseBody, messages } = exchange;
    if (isNoise(exchange)) return exchange;
    return {
      ...exchange,
      url: address(url),
      requestBody: bodyIn(requestBody, requestHeaders),
      responseHeaders: withTexts(responseHeaders, address),
      responseBody: responseBody && bodyIn(responseBody, responseHeaders),
      messages: messages?.map((each) => (each.binary ? each : { ...each, data: Buffer.from(json(String(each.data))) })),
    };
  };
}

/**
 * A run as if it had made up these words. The two sets trade places, since the target may still show what the first
 * run left there.
 */
export function inWordsOf(made: Given[] | undefined, run: Run, sources: Sources): Run {
  if (!made) return run;
  const found = [...counterparts(made, run, sources)];
  const pairs = found.map(([word, own]): [string, string] => [word.value, own.value]);
  const [plain, quoted] = [swapping(pairs, [asItIs]), swapping(pairs, [inJson])];
  const shown = swapping(pairs, [fold, inSnapshot]);
  const { assertions, steps, snapshots, failure, given } = run;
  return {
    ...run,
    ...withTexts({ assertions, steps, failure, given }, (text, key) => (key === 'selector' ? quoted : plain)(text)),
    snapshots: withTexts(snapshots, (text, key) => (key === 'text' ? shown(text).slice(0, SHOWN) : plain(text))),
    recording: run.recording.map(exchangeIn(pairs)),
    made: found.map(([word, own]) => ({ ...own, value: word.value })),
  };
}

/** True for a gesture at whose line another run uses only other controls. */
const isPickedAtRandom = (step: Step, others: Run[]): boolean =>
  !!gestureOf(step) &&
  others.some(({ steps }) => {
    const there = steps.filter(({ call, stack }) => call === step.call && same(stack, step.stack));
    return there.length > 0 && there.every((each) => stepKey(each) !== stepKey(step));
  });

/** Healthy runs of one check, all in the words of the first. That one says what the check leaves to chance. */
export function inSameWords([first, ...rest]: [Run, ...Run[]], sources: Sources): [Run, ...Run[]] {
  const words = rest[0] ? madeIn(first, rest[0], sources) : [];
  const made = words.length > 0 ? words : undefined;
  const others = rest.map((run) => inWordsOf(made, run, sources));
  const steps = first.steps.map((step) => (isPickedAtRandom(step, others) ? { ...step, varies: true } : step));
  return [{ ...first, steps, made }, ...others];
}
