import type { Claim } from './model.js';
import { constant, fieldOf, list, primitiveOf, show, stringOf, type Term, UNDEFINED, type Value } from './values.js';

const TRUE = constant(true);

/** Matchers of a state that is true or false, as the state and the value that they ask for. */
const STATES: Record<string, [string, boolean]> = {
  toBeVisible: ['visible', true],
  toBeHidden: ['visible', false],
  toBeAttached: ['attached', true],
  toBeEnabled: ['enabled', true],
  toBeDisabled: ['enabled', false],
  toBeChecked: ['checked', true],
  toBeEditable: ['editable', true],
  toBeFocused: ['focused', true],
  toBeEmpty: ['empty', true],
  toBeInViewport: ['inViewport', true],
  toBeOK: ['ok', true],
};

/** Matchers of a property of a page or element. Those in `NAMED` take the property's name first. */
const PROPERTIES: Record<string, string> = {
  toHaveText: 'text',
  toContainText: 'text',
  toHaveValue: 'value',
  toHaveValues: 'values',
  toHaveCount: 'count',
  toHaveURL: 'url',
  toHaveTitle: 'title',
  toHaveId: 'attribute:id',
  toHaveClass: 'attribute:class',
  toContainClass: 'attribute:class',
  toHaveRole: 'role',
  toHaveAccessibleName: 'name',
  toHaveAccessibleDescription: 'description',
  toHaveAccessibleErrorMessage: 'error',
  toMatchAriaSnapshot: 'aria',
  toHaveScreenshot: 'screenshot',
};
const NAMED: Record<string, string> = { toHaveAttribute: 'attribute', toHaveCSS: 'css', toHaveJSProperty: 'property' };

/** Methods that read once what a matcher waits for. */
const READS: Record<string, string> = {
  innerText: 'text',
  textContent: 'text',
  allInnerTexts: 'text',
  allTextContents: 'text',
  inputValue: 'value',
  count: 'count',
  url: 'url',
  title: 'title',
  status: 'status',
};

const RELATIONS: Record<string, string> = {
  toBe: 'equal',
  toEqual: 'equal',
  toStrictEqual: 'equal',
  toContain: 'contains',
  toContainEqual: 'contains',
  toMatch: 'contains',
  toMatchObject: 'subset',
  toBeCloseTo: 'close',
  toBeGreaterThan: '>',
  toBeGreaterThanOrEqual: '>=',
  toBeLessThan: '<',
  toBeLessThanOrEqual: '<=',
};
const OPPOSITES: Record<string, string> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const MIRRORS: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

const own = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const isAsyncMatcher = (name: string): boolean =>
  Boolean(own(STATES, name) ?? own(PROPERTIES, name) ?? own(NAMED, name));

export function claimKey(claim: Claim): string {
  const { subject, aspect, negated, relation, expected, ignoreCase, digits } = claim;
  return [show(subject), aspect, negated, relation, show(expected), ignoreCase ?? false, digits].join('\0');
}

/** A call's receiver, method and arguments. */
export function methodCall(value: Value): { receiver: Value; name: string; args: Value[] } | undefined {
  const [callee, ...args] = value.kind === 'term' && value.op === '()' ? value.parts : [];
  const receiver = callee?.kind === 'term' && callee.op === '.' && callee.parts[0];
  return receiver ? { receiver, name: callee.key ?? '', args } : undefined;
}

/** The element or response, and its property, that a value was read from. */
export function readOf(
  value: Value,
): { subject: Value; aspect: string; inverted?: boolean; readAt?: number } | undefined {
  const call = methodCall(value);
  if (!call || value.kind !== 'term' || !value.sources.includes('app')) return undefined;
  const { receiver: subject, name, args } = call;
  // Without `await`, these give a promise and not the property.
  if (!value.awaited && !/^(url|status|ok)$/.test(name)) return undefined;
  const state = own(STATES, name === 'ok' ? 'toBeOK' : name.replace(/^is(?=[A-Z])/, 'toBe'));
  if (state && args.every((arg) => arg.kind === 'thing')) {
    return { subject, aspect: state[0], inverted: !state[1], readAt: value.epoch };
  }
  const aspect = name === 'getAttribute' && args.length === 1 ? `attribute:${stringOf(args[0])}` : own(READS, name);
  return aspect && (name === 'getAttribute' || args.length === 0)
    ? { subject, aspect, readAt: value.epoch }
    : undefined;
}

const isState = (aspect: string) => Object.values(STATES).some(([state]) => state === aspect);

/** A pattern that is only literal text says `equal` or `contains`. */
function withPattern(claim: Claim): Claim {
  if (claim.expected.kind !== 'pattern' || !/^(equal|contains)$/.test(claim.relation)) return claim;
  const { source, flags } = claim.expected;
  const literal = /^(\^(?:\\s\*)?)?((?:[^\\^$.*+?()[\]{}|]|\\[^a-zA-Z0-9])*)((?:\\s\*)?\$)?$/.exec(source);
  if (!literal || Boolean(literal[1]) !== Boolean(literal[3]) || flags.includes('m'))
    return { ...claim, relation: 'matches' };
  const expected = constant(literal[2]?.replace(/\\(.)/g, '$1'));
  return {
    ...claim,
    expected,
    relation: literal[1] ? 'equal' : 'contains',
    ignoreCase: flags.includes('i') || claim.ignoreCase,
  };
}

/** Brings a claim about a plain value to the form that a retrying matcher, or the plainest spelling, would give. */
function normalised(claim: Claim): Claim {
  const { subject, relation, expected, negated } = claim;
  const flag = relation === 'truthy' ? true : relation === 'equal' ? primitiveOf(expected) : undefined;
  const read = claim.aspect === '' ? readOf(subject) : undefined;
  if (read) {
    const { inverted, ...place } = read;
    if (!isState(read.aspect) || typeof flag !== 'boolean') return normalised({ ...claim, ...place });
    return {
      ...claim,
      ...place,
      relation: 'equal',
      expected: constant((flag !== negated) !== Boolean(inverted)),
      negated: false,
    };
  }
  if (claim.aspect === '' && subject.kind === 'term') {
    const inner = typeof flag === 'boolean' && comparison(subject, flag !== negated);
    if (inner) return inner;
    const [owner] = subject.parts;
    if (subject.key === 'length' && owner) return normalised({ ...claim, subject: owner, aspect: 'length' });
  }
  if (
    claim.aspect === '' &&
    subject.kind !== 'term' &&
    expected.kind === 'term' &&
    !expected.text.startsWith('expect.')
  ) {
    const swapped = { ...claim, subject: expected, expected: subject };
    if (relation === 'contains' && subject.kind === 'list' && !subject.open)
      return normalised({ ...swapped, relation: 'oneOf' });
    if (subject.kind === 'constant' && (relation === 'equal' || own(MIRRORS, relation))) {
      return normalised({ ...swapped, relation: own(MIRRORS, relation) ?? relation });
    }
  }
  const opposite = negated && own(OPPOSITES, relation);
  return opposite ? { ...claim, relation: opposite, negated: false } : withPattern(claim);
}

/** The claim of a condition that is a comparison, such as `a === b` or `text.includes(part)`. */
function comparison(test: Term, holds: boolean): Claim | undefined {
  const [left = UNDEFINED, right = UNDEFINED] = test.parts;
  const about = (subject: Value, relation: string, expected: Value, negated = !holds) =>
    normalised({ subject, aspect: '', relation, expected, negated });
  if (test.op === '!') return claimOfCondition(left, !holds);
  if (test.op === '===' || test.op === '==') return about(left, 'equal', right);
  if (test.op === '!==' || test.op === '!=') return about(left, 'equal', right, holds);
  if (test.op && own(OPPOSITES, test.op)) return about(left, test.op, right);
  const call = methodCall(test);
  const [argument] = call?.args ?? [];
  if (call?.name === 'includes' && argument) return about(call.receiver, 'contains', argument);
  if (call?.name === 'test' && call.receiver.kind === 'pattern' && argument)
    return about(argument, 'contains', call.receiver);
  return undefined;
}

export function claimOfCondition(test: Value, holds: boolean): Claim {
  return normalised({ subject: test, aspect: '', relation: 'truthy', expected: TRUE, negated: !holds });
}

/** What an action or a wait needs of the app in order not to fail. */
export function claimOfWait(callee: Term, args: Value[]): Claim {
  const claim: Claim = {
    subject: callee.parts[0] ?? callee,
    aspect: 'visible',
    relation: 'equal',
    expected: TRUE,
    negated: false,
  };
  const state = stringOf(fieldOf(args.at(-1), 'state')) ?? 'visible';
  if (callee.key === 'waitFor') {
    return {
      ...claim,
      aspect: state.endsWith('tached') ? 'attached' : 'visible',
      expected: constant(/^(visible|attached)$/.test(state)),
    };
  }
  if (callee.key === 'waitForURL') return normalised({ ...claim, aspect: 'url', expected: args[0] ?? UNDEFINED });
  if (/^(click|dblclick|tap|fill|check|uncheck|hover|selectOption)$/.test(callee.key ?? '')) return claim;
  return { ...claim, aspect: callee.key ?? '', relation: 'happens', expected: list(args) };
}

function claimOfValue(claim: Claim, name: string, args: Value[]): Claim {
  const [first = UNDEFINED, second] = args;
  const flipped = !claim.negated;
  if (name === 'toBeTruthy') return { ...claim, relation: 'truthy' };
  if (name === 'toBeFalsy') return { ...claim, relation: 'truthy', negated: flipped };
  if (name === 'toBeNull') return { ...claim, expected: constant(null) };
  if (name === 'toBeUndefined') return { ...claim, expected: UNDEFINED };
  if (name === 'toBeDefined') return { ...claim, expected: UNDEFINED, negated: flipped };
  if (name === 'toHaveLength') return { ...claim, aspect: 'length', expected: first };
  const key = name === 'toHaveProperty' && stringOf(first);
  if (key && claim.subject.kind === 'term') {
    const subject: Term = {
      ...claim.subject,
      text: `${claim.subject.text}.${key}`,
      op: '.',
      key,
      parts: [claim.subject],
    };
    return { ...claim, subject, expected: second ?? UNDEFINED, negated: second ? claim.negated : flipped };
  }
  const relation = own(RELATIONS, name);
  if (!relation) return { ...claim, relation: name, expected: list(args) };
  return {
    ...claim,
    relation,
    expected: first,
    digits: relation === 'close' ? Number(primitiveOf(second) ?? 2) : undefined,
  };
}

export function claimOfMatcher(
  subject: Value,
  name: string,
  args: Value[],
  negated: boolean,
): { claim: Claim; options?: Value } {
  const claim: Claim = { subject, aspect: '', relation: 'equal', expected: TRUE, negated };
  const takesOptions = isAsyncMatcher(name) || name === 'toMatchSnapshot';
  const options =
    takesOptions && args.at(-1)?.kind === 'thing' && name !== 'toHaveJSProperty' ? args.at(-1) : undefined;
  const given = options ? args.slice(0, -1) : args;
  const state = own(STATES, name);
  if (state) {
    const isInverted = primitiveOf(fieldOf(options, state[0])) === false;
    return {
      options,
      claim: { ...claim, aspect: state[0], negated: false, expected: constant((state[1] !== negated) !== isInverted) },
    };
  }
  const named = own(NAMED, name);
  const aspect = named ? `${named}:${stringOf(given[0]) ?? show(given[0] ?? UNDEFINED)}` : own(PROPERTIES, name);
  if (!aspect) return { options, claim: normalised(claimOfValue(claim, name, given)) };
  const expected = given[named ? 1 : 0];
  const ignoreCase = primitiveOf(fieldOf(options, 'ignoreCase')) === true;
  if (named && !expected) return { options, claim: { ...claim, aspect, expected: constant(null), negated: !negated } };
  const relation = name.startsWith('toContain') ? 'contains' : 'equal';
  return { options, claim: normalised({ ...claim, aspect, relation, expected: expected ?? UNDEFINED, ignoreCase }) };
}
