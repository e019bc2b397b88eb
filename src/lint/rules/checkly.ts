import { responseLimits } from '../../project/checkly/effective.js';
import { claimOfMatcher, methodCall } from '../interpret/claims.js';
import { type Assertion, type Construct, emptyTrace, type Test } from '../interpret/model.js';
import {
  constant,
  fieldOf,
  isNullish,
  primitiveOf,
  show,
  stringOf,
  term,
  toData,
  UNDEFINED,
  type Value,
} from '../interpret/values.js';
import { type Change, type Draft, lineOf, quoted, settingDraft } from './draft.js';
import { matchesGlob } from './matching.js';
import { doesNothing } from './packages.js';

/** What a project declares to Checkly. `defaults` is the `checks` of its configuration. */
export interface Declared {
  constructs: Construct[];
  defaults?: Value;
}

const isCheck = ({ type }: Construct) => /(Check|Monitor)$/.test(type);

/** Each comparison of `AssertionBuilder` as a matcher, and whether it is negated. */
const COMPARISONS = new Map<string, [string, boolean, Value?]>([
  ['equals', ['toEqual', false]],
  ['notEquals', ['toEqual', true]],
  ['contains', ['toContain', false]],
  ['notContains', ['toContain', true]],
  ['lessThan', ['toBeLessThan', false]],
  ['greaterThan', ['toBeGreaterThan', false]],
  ['isNull', ['toBeNull', false]],
  ['isNotNull', ['toBeNull', true]],
  ['isEmpty', ['toEqual', false, constant('')]],
  ['notEmpty', ['toEqual', true, constant('')]],
]);

/** A check's list of assertions as a test, so that the same rules compare it. */
function asTest({ id, props, entry, location }: Construct): Test {
  const listed = fieldOf(fieldOf(props, 'request'), 'assertions');
  const assertions = (listed?.kind === 'list' ? listed.items : []).map((item): Assertion => {
    const { receiver = item, name = 'holds', args = [] } = methodCall(item) ?? {};
    const [matcher, negated, implied] = COMPARISONS.get(name) ?? [name, false];
    const { claim } = claimOfMatcher(
      term(`${id} ${show(receiver)}`, ['app']),
      matcher,
      implied ? [implied] : args,
      negated,
    );
    return { claim, text: show(item).replace(/^checkly\./, ''), location, guards: [], epoch: 0, awaits: 0 };
  });
  const isOpen = (value?: Value) => value?.kind === 'term' || (value?.kind === 'thing' && Boolean(value.parent));
  const partial = listed
    ? listed.kind !== 'list' || Boolean(listed.open)
    : isOpen(props) || isOpen(fieldOf(props, 'request'));
  const teardown = show(fieldOf(props, 'tearDownScript') ?? UNDEFINED);
  const actions = [{ text: `check ${id} ${teardown}`, guards: [], unread: teardown !== 'undefined' }];
  return { ...emptyTrace(), assertions, actions, partial, entry, title: id, tags: [], location };
}

export const checksAsTests = ({ constructs }: Declared): Test[] => constructs.filter(isCheck).map(asTest);

const UNITS: Record<string, number> = { S: 1 / 60, M: 1, H: 60 };
const numberOf = (value?: Value) => (typeof primitiveOf(value) === 'number' ? Number(primitiveOf(value)) : undefined);

function minutes(value: Value): number | undefined {
  const [, amount, unit = ''] = /Frequency\.EVERY_(\d+)([SMH])$/.exec(show(value)) ?? [];
  return amount ? Number(amount) * (UNITS[unit] ?? 1) : numberOf(value);
}

function retries(value: Value): number | undefined {
  const call = methodCall(value);
  if (call?.name === 'noRetries' || call?.name === 'singleRetry') return Number(call.name === 'singleRetry');
  return call ? numberOf(fieldOf(call.args[0], 'maxRetries') ?? constant(2)) : undefined;
}

function quietnessOfCommand(value: Value): number | undefined {
  const command = stringOf(value) ?? 'unread';
  return /^(npx )?playwright test$/.test(command) ? 0 : doesNothing(command) ? 1 : undefined;
}

const escalation = (value: Value) => numberOf(methodCall(value)?.args[0]);
const whenTrue = (value: Value) => (value.kind === 'constant' ? Number(Boolean(value.value)) : undefined);
const whenFalse = (value: Value) => (value.kind === 'constant' ? Number(!value.value) : undefined);

/** How quiet each value of a setting is, and the value where none is given. */
const SETTINGS: [string, (value: Value) => number | undefined, Value?][] = [
  ['activated', whenFalse, constant(true)],
  ['muted', whenTrue, constant(false)],
  ['testOnly', whenTrue, constant(false)],
  ['shouldFail', whenTrue, constant(false)],
  ['doubleCheck', whenTrue],
  ['runParallel', whenFalse, constant(false)],
  ['enabled', whenFalse, constant(true)],
  ['sendFailure', whenFalse, constant(true)],
  ['sendRecovery', whenFalse, constant(true)],
  ['sendDegraded', whenFalse, constant(false)],
  ['request.skipSSL', whenTrue, constant(false)],
  ['frequency', minutes],
  ['maxResponseTime', numberOf],
  ['degradedResponseTime', numberOf],
  ['testCommand', quietnessOfCommand, constant('playwright test')],
  ['retryStrategy', retries],
  ['alertEscalationPolicy', escalation],
];
const LISTS = ['locations', 'privateLocations', 'alertChannels', 'pwTags', 'pwProjects'];
/** Wording, and what is compared as a test. A change to any property that is named nowhere here is a question. */
const HARMLESS =
  /^(name|description|tags|group(Id|Name)?|code|setupScript|request|apiCheckDefaults|environmentVariables|playwrightConfig(Path)?|(browser|multiStep)Checks|concurrency|include|(first|last)Update)$/;

function usualLimit({ type }: Construct, key: string): Value | undefined {
  const { max, degraded } = responseLimits({ checkType: type.replace(/Check|Monitor/, '').toUpperCase() });
  const limit = { maxResponseTime: max, degradedResponseTime: degraded }[key];
  return limit ? constant(limit) : undefined;
}

function effective({ props, ...construct }: Construct, defaults: Value | undefined, key: string): Value | undefined {
  const at = (value: Value | undefined) => {
    const found = key.split('.').reduce(fieldOf, value);
    return found && isNullish(found) ? undefined : found;
  };
  if (props.kind !== 'thing' || (props.parent && !at(props))) return term('unread', ['external']);
  const group = fieldOf(props, 'group');
  const layers = [at(props), at(group?.kind === 'thing' ? group.parent : undefined)];
  // A group that is muted or deactivated silences its checks, whatever they say.
  const silent = layers.find(
    (value) => primitiveOf(value) === (key === 'muted' || (key === 'activated' ? false : null)),
  );
  return silent ?? layers.find(Boolean) ?? (isCheck({ props, ...construct }) ? at(defaults) : undefined);
}

function compareConstruct(
  change: Change,
  [old, now]: [Construct, Construct],
  before: Declared,
  after: Declared,
): Draft[] {
  const valuesOf = (key: string) => [effective(old, before.defaults, key), effective(now, after.defaults, key)];
  const draft = (key: string, verdict: Draft['verdict'], had: Value = UNDEFINED, has: Value = UNDEFINED): Draft => {
    const [sealed = '', value = ''] = [had, has].map((each) => show(each).replaceAll('checkly.', ''));
    const name = key.split('.').at(-1) ?? key;
    const file = [now.location.file, ...change.changed].find(
      (each) => change.changed.has(each) && change.after.get(each)?.includes(name),
    );
    return {
      ...settingDraft(`${quoted(key)} of ${quoted(old.id)}`, verdict, sealed, value),
      subject: `${old.id} ${key}`,
      locations: [file ? lineOf(change.after, file, name) : now.location],
      entries: [old.entry],
    };
  };
  const isGroup = now.type.startsWith('CheckGroup');
  const quieter = SETTINGS.flatMap(([key, quietness, usual]) => {
    const [had, has] = valuesOf(key).map(
      (value) => value ?? usualLimit(now, key) ?? (isGroup && key === 'runParallel' ? undefined : usual),
    );
    const [was, is] = [had && quietness(had), has && quietness(has)];
    if (was !== undefined && is !== undefined && is !== was) return is > was ? [draft(key, 'FAILED', had, has)] : [];
    return has && show(had ?? UNDEFINED) !== show(has) && (is === undefined || was === undefined || has.kind === 'term')
      ? [draft(key, 'UNCERTAIN', had, has)]
      : [];
  });
  const shorter = LISTS.flatMap((key) => {
    const [had, has] = valuesOf(key);
    if (!had && has && key.startsWith('pw')) return [draft(key, 'UNCERTAIN', had, has)];
    if (had?.kind !== 'list' || had.open || (has ? has.kind !== 'list' || has.open : isGroup)) return [];
    const kept = has?.kind === 'list' ? has.items.map((item) => show(item)) : [];
    return had.items.every((item) => kept.includes(show(item))) ? [] : [draft(key, 'FAILED', had, has)];
  });
  const rated = [...SETTINGS.map(([key]) => key), ...LISTS];
  const given = [old, now].flatMap(({ props }) => (props.kind === 'thing' ? [...props.props.keys()] : []));
  const others = given.filter((key) => !rated.includes(key) && !HARMLESS.test(key));
  const moved = [...others, 'request.url', 'request.followRedirects'].flatMap((key) => {
    const [had = UNDEFINED, has = UNDEFINED] = valuesOf(key);
    const isChanged = show(had) !== show(has) && (key !== 'tearDownScript' || had === UNDEFINED);
    return isChanged ? [draft(key, 'UNCERTAIN', had, has)] : [];
  });
  return [...quieter, ...shorter, ...moved];
}

/** Whether the configuration picks up a file of checks. Undefined where its patterns are not literals. */
function isMatched(defaults: Value | undefined, file: string): boolean | undefined {
  const anyOf = (key: string, usual: string[]) => {
    const given = fieldOf(defaults, key);
    const globs = given ? toData(given)?.data : usual;
    return globs === undefined ? undefined : [globs].flat().some((glob) => matchesGlob(String(glob), file) !== false);
  };
  const [matched, ignored] = [anyOf('checkMatch', ['*.check.{js,ts}']), anyOf('ignoreDirectoriesMatch', [])];
  return matched === undefined || ignored === undefined ? undefined : matched && !ignored;
}

export function compareConstructs(change: Change, before: Declared, after: Declared): Draft[] {
  return after.constructs.flatMap((now): Draft[] => {
    const old = before.constructs.find((each) => each.id === now.id && isCheck(each) === isCheck(now));
    const common = { subject: now.id, locations: [now.location], now: now.id };
    if (!old) {
      const message = `The new maintenance window ${quoted(now.id)} stops checks while it lasts.`;
      return now.type === 'MaintenanceWindow'
        ? [{ ...common, code: 'setting-quieter', verdict: 'UNCERTAIN', message }]
        : [];
    }
    if (isCheck(now) && isMatched(before.defaults, old.entry) && isMatched(after.defaults, now.entry) === false) {
      const message = `The configuration no longer picks up the check ${quoted(now.id)}.`;
      return [{ ...common, code: 'test-deselected', verdict: 'FAILED', message, entries: [old.entry] }];
    }
    return compareConstruct(change, [old, now], before, after);
  });
}
