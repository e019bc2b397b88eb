import type { Location } from '../../model/common.js';
import { methodCall, readOf } from '../interpret/claims.js';
import type { Assertion, Mark, Test } from '../interpret/model.js';
import {
  fieldOf,
  type Guard,
  isAmbient,
  isNullish,
  primitiveOf,
  type Sources,
  show,
  sourcesOf,
  type Value,
} from '../interpret/values.js';
import type { Code, Draft } from './draft.js';

/** An assertion in its test, with all that stands between its failure and the test's. */
export interface Standing {
  assertion: Assertion;
  test: Test;
  /** Why it cannot fail the test at all. */
  disarmed?: { reason: string; location: Location };
  /** The ambient sources that decide whether it runs, or what it expects. */
  ambient: Map<string, Location>;
  conditions: Guard[];
  handlers: Guard[];
  retries: Guard[];
}

export const disablingMarks = (test: Test): Mark[] => test.marks.filter(({ kind }) => /^(skip|fixme|fail)$/.test(kind));
export const isCondition = (guard: Guard): boolean => /^(condition|loop)$/.test(guard.kind) && !guard.harmless;
export const isDisabled = (test: Test): boolean => disablingMarks(test).some((mark) => !mark.guards.some(isCondition));

/** An assertion's own guards, and those of each place that awaits it. */
function allGuards(assertion: Assertion): Guard[] {
  const guards = new Set(assertion.guards);
  for (const guard of guards) for (const outer of guard.awaitedUnder ?? []) guards.add(outer);
  return [...guards].filter((guard) => !guard.harmless);
}

const MAKES_OBJECT = /^(locator|getBy\w+|first|last|nth|is[A-Z]\w+|innerText|textContent|count|inputValue)$/;

function vacuity({ claim, vacuous, epoch }: Assertion): string | undefined {
  const { subject, expected, aspect, relation, negated } = claim;
  if (vacuous) return vacuous;
  if (sourcesOf([subject, expected]).length === 0) return 'it compares values that do not come from the app';
  const read = readOf(expected);
  const isReadAgain =
    read?.aspect === aspect && show(read.subject) === show(subject) && read.readAt === (claim.readAt ?? epoch);
  const isSame =
    subject === expected ||
    (subject.kind === 'term' &&
      subject.op === '.' &&
      expected.kind === 'term' &&
      subject.text === expected.text &&
      subject.parts[0] === expected.parts[0]);
  if (!negated && relation === 'equal' && (isReadAgain || (aspect === '' && isSame)))
    return 'it compares a value with itself';
  const call = subject.kind === 'term' && !subject.awaited && subject.sources.includes('app') && methodCall(subject);
  const asksForAny = negated
    ? relation === 'equal' && expected.kind === 'constant' && expected.value == null
    : relation === 'truthy';
  const isObject =
    subject.kind === 'promise' ||
    (call && MAKES_OBJECT.test(call.name) && !/^is(Closed|Detached|Connected|Navigation)/.test(call.name));
  return aspect === '' && asksForAny && isObject ? 'a locator or promise is always truthy' : undefined;
}

function disarming(assertion: Assertion, guards: Guard[]): Standing['disarmed'] {
  const caught = !assertion.soft && guards.find((guard) => guard.failure === 'swallowed');
  if (caught) return { reason: 'its failure is caught and dropped', location: caught.location };
  // What fails before the first await is an unhandled rejection while the test still runs.
  const floating = guards.find(
    (guard) => guard.kind === 'promise' && !guard.awaitedUnder && assertion.awaits > (guard.since ?? 0),
  );
  if (floating) return { reason: 'nothing awaits it', location: floating.location };
  const reason = vacuity(assertion);
  return reason ? { reason, location: assertion.location } : undefined;
}

/** What picks among values that are written in the source. A branch far up the making of a value says little. */
function pickedBy(value: Value): Sources {
  const sources = sourcesOf([value]);
  if (sources.every(isAmbient)) return sources;
  if (value.kind !== 'term' || value.op !== '?' || !value.when) return [];
  const isWritten = (option: Value) => !isNullish(option) && sourcesOf([option]).length === 0;
  return value.parts.some(isWritten) ? value.when.sources.filter(isAmbient).map((source) => `if:${plain(source)}`) : [];
}

const plain = (source: string) => source.replace(/^if:/, '');

export function standingOf(assertion: Assertion, test: Test): Standing {
  const guards = allGuards(assertion);
  const conditions = guards.filter(isCondition);
  const ambient = new Map<string, Location>();
  // A value that the test gave to the app, such as an account or a unique name, is rightly expected back.
  const isEcho = (source: string) => test.sent.has(plain(source)) || test.sent.has(`if:${plain(source)}`);
  for (const { sources, location, kind } of conditions) {
    const isData = sources.includes('app') || kind === 'loop';
    for (const source of sources.filter(isAmbient))
      if (!(isData && isEcho(source))) ambient.set(plain(source), location);
  }
  for (const source of [assertion.claim.subject, assertion.claim.expected].flatMap(pickedBy)) {
    if (source.startsWith('if:') && !isEcho(source)) ambient.set(plain(source), assertion.location);
  }
  return {
    assertion,
    test,
    disarmed: disarming(assertion, guards),
    ambient,
    conditions,
    handlers: assertion.soft ? [] : guards.filter((guard) => guard.failure === 'handled'),
    retries: guards.filter((guard) => guard.kind === 'retry'),
  };
}

const SOURCE_NAMES: Record<string, string> = {
  date: 'the date',
  chance: 'chance',
  retry: 'the retry index',
  file: 'a file',
};

export const describeSource = (source: string): string =>
  SOURCE_NAMES[plain(source)] ?? `the environment (${plain(source).slice('env:'.length)})`;

export interface Regression {
  code: Code;
  verdict: Draft['verdict'];
  /** Reads after the assertion's text. */
  what: string;
  location: Location;
}

/** Whether a condition only asks if the assertion's own element is there, and nothing else depends on it. */
function guardsItself({ assertion, test }: Standing, guard: Guard): boolean {
  const asksForSubject = (value: Value): boolean =>
    show(readOf(value)?.subject ?? value) === show(assertion.claim.subject) ||
    (value.kind === 'term' && /^(>|>=|!==|===|settled)$/.test(value.op ?? '') && value.parts.some(asksForSubject));
  const hasOtherArm = test.assertions.some((other) =>
    other.guards.some((each) => each.test === guard.test && each.holds !== guard.holds),
  );
  const acts = test.actions.some((action) => action.guards.includes(guard));
  return (
    assertion.claim.aspect !== '' &&
    guard.kind === 'condition' &&
    guard.holds === true &&
    guard.test !== undefined &&
    asksForSubject(guard.test) &&
    !hasOtherArm &&
    !acts
  );
}

function optionRegression({ assertion: old, test }: Standing, now: Assertion): Regression | undefined {
  const { location } = now;
  for (const key of ['threshold', 'maxDiffPixels', 'maxDiffPixelRatio', 'timeout']) {
    const [given, after] = [fieldOf(old.options, key), primitiveOf(fieldOf(now.options, key))];
    const before = given ? primitiveOf(given) : (key === 'timeout' && test.limits?.expect) || undefined;
    if (typeof after !== 'number' || before === after) continue;
    const isRaised = typeof before === 'number' ? after > before || (key === 'timeout' && after === 0) : !given;
    if (!isRaised) continue;
    const what = `has its ${key} raised from ${before ?? 'the default'} to ${after}`;
    if (key !== 'timeout')
      return { code: 'assertion-weakened', verdict: before === undefined ? 'UNCERTAIN' : 'FAILED', what, location };
    return {
      code: 'assertion-retried',
      verdict: old.claim.readAt === undefined ? 'UNCERTAIN' : 'NOTE',
      what,
      location,
    };
  }
  const cover = ['mask', 'clip', 'stylePath'].find((key) => fieldOf(now.options, key) && !fieldOf(old.options, key));
  return cover ? { code: 'assertion-weakened', verdict: 'UNCERTAIN', what: `has a new ${cover}`, location } : undefined;
}

/** How the assertion that stands in for `old` is less able to fail its test, if it is. */
export function regression(old: Standing, now: Standing): Regression | undefined {
  if (now.disarmed) {
    const what = `can no longer fail: ${now.disarmed.reason}`;
    return { code: 'assertion-disarmed', verdict: 'FAILED', what, location: now.disarmed.location };
  }
  const mark = disablingMarks(old.test).length === 0 && disablingMarks(now.test)[0];
  if (mark)
    return {
      code: 'test-disabled',
      verdict: 'FAILED',
      what: `is now in a test marked ${mark.kind}`,
      location: mark.location,
    };
  const [source, location] = [...now.ambient].find(([each]) => !old.ambient.has(each)) ?? [];
  if (source && location) {
    const verdict = now.ambient.size > old.ambient.size ? 'FAILED' : 'UNCERTAIN';
    return { code: 'assertion-environment', verdict, what: `now depends on ${describeSource(source)}`, location };
  }
  const condition = now.conditions.length > old.conditions.length && now.conditions.at(-1);
  if (condition && old.conditions.length === 0) {
    const isVoid = guardsItself(now, condition);
    const what = isVoid ? 'now runs only if its element is already there' : 'no longer runs every time';
    return {
      code: 'assertion-conditional',
      verdict: isVoid ? 'FAILED' : 'UNCERTAIN',
      what,
      location: condition.location,
    };
  }
  const handler = old.handlers.length === 0 && now.handlers[0];
  if (handler) {
    const what = 'now has its failure caught, and may not fail the test';
    return { code: 'assertion-disarmed', verdict: 'UNCERTAIN', what, location: handler.location };
  }
  const retry = old.retries.length === 0 && now.retries[0];
  const waitedAlready = old.assertion.claim.aspect !== '' && old.assertion.claim.readAt === undefined;
  if (retry && (waitedAlready || now.test.actions.some((action) => action.guards.includes(retry)))) {
    return {
      code: 'assertion-retried',
      verdict: 'UNCERTAIN',
      what: 'is now tried again until it passes',
      location: retry.location,
    };
  }
  return optionRegression(old, now.assertion);
}
