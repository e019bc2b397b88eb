import { callValue } from './calls.js';
import type { Machine } from './machine.js';
import type { Fixture, Fixtures } from './model.js';
import { awaited } from './promises.js';
import {
  fieldOf,
  isCallable,
  native,
  primitiveOf,
  type Site,
  type Thing,
  term,
  thing,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

/** Adds the definitions of `test.extend` or `test.use`. */
export function extend(fixtures: Fixtures, definitions: Value): Fixtures {
  const result = new Map(fixtures);
  for (const [name, definition] of definitions.kind === 'thing' ? definitions.props : []) {
    const [first = UNDEFINED, options] = definition.kind === 'list' ? definition.items : [];
    const isTuple = ['auto', 'scope', 'option', 'timeout', 'box', 'title'].some((key) => fieldOf(options, key));
    const earlier = fixtures.get(name);
    // The configuration may give an option any value.
    const isOption = primitiveOf(fieldOf(options, 'option')) === true && !isCallable(first);
    const value = isOption ? unknown(name) : isTuple ? first : definition;
    result.set(name, { name, value, earlier, auto: Boolean(primitiveOf(fieldOf(options, 'auto')) ?? earlier?.auto) });
  }
  return result;
}

function builtIn(name: string): Value {
  if (/^(browserName|baseURL|isMobile|headless|channel|proxy|viewport|locale)$/.test(name)) {
    return term(name, [`env:${name}`]);
  }
  return /^(page|context|browser|request|playwright)$/.test(name)
    ? term(name, ['app'])
    : term(`import(${name})`, ['external']);
}

export function fixtureArguments(values: ReadonlyMap<string, Value>): Thing {
  return { ...thing(), lookup: (name) => values.get(name) ?? builtIn(name) };
}

/** The fixtures that a function asks for, which Playwright also reads from its first parameter. */
function namesWanted(user: Value): string[] {
  const first = user.kind === 'thing' ? user.params?.[0] : undefined;
  if (first?.type !== 'ObjectPattern') return [];
  return first.properties.flatMap((each) => ('key' in each && each.key.type === 'Identifier' ? [each.key.name] : []));
}

/** Sets up what `users` ask for, runs `work`, and follows each fixture's teardown. */
export function withFixtures(
  machine: Machine,
  fixtures: Fixtures,
  users: Value[],
  info: Value,
  site: Site,
  work: (given: Value) => void,
): void {
  const order: Fixture[] = [];
  const seen = new Set<Fixture>();
  const need = (fixture: Fixture | undefined) => {
    if (!fixture || seen.has(fixture)) return;
    seen.add(fixture);
    for (const name of namesWanted(fixture.value)) need(name === fixture.name ? fixture.earlier : fixtures.get(name));
    order.push(fixture);
  };
  for (const fixture of fixtures.values()) if (fixture.auto) need(fixture);
  const wanted = users.flatMap(namesWanted);
  for (const name of wanted) need(fixtures.get(name));
  // The built-in page is made from the context, which the project may have overridden.
  if ([...wanted, ...order.flatMap(({ value }) => namesWanted(value))].includes('page')) need(fixtures.get('context'));

  const values = new Map<string, Value>();
  const given = fixtureArguments(values);
  const setUp = (index: number): void => {
    const fixture = order[index];
    if (!fixture) {
      work(given);
      return;
    }
    let isUsed = false;
    const use = ([value = UNDEFINED]: Value[]) => {
      if (isUsed) return UNDEFINED;
      isUsed = true;
      values.set(fixture.name, value);
      // A test's failure is not thrown into its fixtures, so their guards do not stand over it.
      const { guards, returns } = machine;
      const stack = machine.stack.splice(0);
      machine.guards = [];
      try {
        setUp(index + 1);
      } finally {
        Object.assign(machine, { guards, returns });
        machine.stack.push(...stack);
      }
      return UNDEFINED;
    };
    if (!isCallable(fixture.value)) use([fixture.value]);
    else awaited(machine, callValue(machine, fixture.value, [given, native(use), info], site));
    use([unknown(`import(${fixture.name})`)]);
  };
  setUp(0);
}
