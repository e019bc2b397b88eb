import { conditionGuard } from './branches.js';
import { callValue } from './calls.js';
import { createExpect } from './expect.js';
import { extend, fixtureArguments, withFixtures } from './fixtures.js';
import type { Machine } from './machine.js';
import { memberTerm, spreadInto } from './members.js';
import { type Declared, emptyTrace, type Fixtures, type Mark, type Suite, type Test } from './model.js';
import { awaited, promised } from './promises.js';
import {
  type Call,
  fieldOf,
  isCallable,
  native,
  primitiveOf,
  type Site,
  show,
  stringOf,
  type Thing,
  thing,
  truthOf,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

export const createSuite = (parent?: Suite): Suite => ({
  parent,
  tags: [],
  hooks: [],
  marks: [],
  uses: [],
  tests: parent?.tests ?? [],
});

const titleOf = (value: Value = UNDEFINED): string => stringOf(value) ?? show(value);

function tagsOf(args: Value[]): string[] {
  const tag = fieldOf(args[1], 'tag');
  return (tag?.kind === 'list' ? tag.items : tag ? [tag] : []).map(titleOf);
}

const markAt = (machine: Machine, kind: Mark['kind'], site: Site, amount?: Value): Mark => {
  const known = primitiveOf(amount);
  return {
    kind,
    location: site.location,
    guards: machine.guards,
    amount: typeof known === 'number' ? known : undefined,
  };
};

function addMark(machine: Machine, mark: Mark): Value {
  machine.declarations += machine.suite ? 1 : 0;
  (machine.suite ?? machine.trace).marks.push(mark);
  return UNDEFINED;
}

/** `test.skip()` and its kin, with or without a condition. */
function modifier(machine: Machine, kind: Mark['kind']): Call {
  return ([given], site) => {
    const condition = isCallable(given) ? callValue(machine, given, [fixtureArguments(new Map())], site) : given;
    const truth = condition ? truthOf(condition) : true;
    const mark = markAt(machine, kind, site);
    if (condition && truth === undefined) mark.guards = [...mark.guards, conditionGuard(machine, condition, site)];
    return truth === false ? UNDEFINED : addMark(machine, mark);
  };
}

function testInfo(machine: Machine): Thing {
  const root = unknown('testInfo');
  const lookup = (key: string) => {
    if (key === 'skip' || key === 'fixme' || key === 'fail' || key === 'slow') return native(modifier(machine, key));
    if (key !== 'setTimeout') return memberTerm(root, key);
    return native(([amount], site) => addMark(machine, markAt(machine, 'timeout', site, amount)));
  };
  return { ...thing(), label: 'testInfo', lookup };
}

function describe(machine: Machine, kinds: Mark['kind'][] = []): Thing {
  const call: Call = (args, site) => {
    const { suite } = machine;
    const body = args.at(-1);
    if (!suite || !body) return UNDEFINED;
    const marks = kinds.map((kind) => markAt(machine, kind, site));
    machine.suite = { ...createSuite(suite), title: args[1] && titleOf(args[0]), tags: tagsOf(args), marks };
    try {
      return callValue(machine, body, [], site);
    } finally {
      machine.suite = suite;
    }
  };
  return native(call, (key) => {
    if (key === 'skip' || key === 'fixme' || key === 'only') return describe(machine, [...kinds, key]);
    if (key !== 'configure') return describe(machine, kinds);
    return native(([options], site) => {
      for (const kind of ['retries', 'timeout'] as const) {
        const amount = fieldOf(options, kind);
        if (amount) addMark(machine, markAt(machine, kind, site, amount));
      }
      return UNDEFINED;
    });
  });
}

function step(machine: Machine): Thing {
  const call: Call = ([, body = UNDEFINED], site) => {
    const skip = native(([condition], at) => {
      // The rest of the step is left out, as after an early return.
      if (condition && truthOf(condition) === false) return UNDEFINED;
      machine.guards = [...machine.guards, { ...conditionGuard(machine, condition ?? UNDEFINED, at), until: 'return' }];
      return UNDEFINED;
    });
    return promised(machine, site, () =>
      callValue(machine, body, [{ ...thing({ skip }), parent: unknown('step') }], site),
    );
  };
  return native(call, (key) => (key === 'skip' ? native(() => UNDEFINED) : undefined));
}

const fixturesOf = new WeakMap<Value, Fixtures>();

function createTest(machine: Machine, fixtures: Fixtures): Thing {
  const declare =
    (...kinds: Mark['kind'][]): Call =>
    (args, site) => {
      const { suite, guards } = machine;
      const marks = kinds.map((kind) => markAt(machine, kind, site));
      const body = args.at(-1) ?? UNDEFINED;
      machine.declarations++;
      suite?.tests.push({ title: titleOf(args[0]), tags: tagsOf(args), body, fixtures, site, guards, marks, suite });
      return UNDEFINED;
    };
  const member = (key: string): Value | undefined => {
    if (key === 'skip' || key === 'fixme' || key === 'fail' || key === 'slow' || key === 'only') {
      const call: Call = (args, site, self) =>
        (args.length > 1 && isCallable(args.at(-1)) ? declare(key) : modifier(machine, key))(args, site, self);
      return native(call, (inner) => (inner === 'only' ? native(declare(key, inner)) : undefined));
    }
    if (/^(before|after)(Each|All)$/.test(key)) {
      return native((args, site) => {
        const body = args.at(-1);
        const when = key.startsWith('before') ? 'before' : 'after';
        machine.declarations++;
        if (isCallable(body)) machine.suite?.hooks.push({ when, body, site, guards: machine.guards });
        return UNDEFINED;
      });
    }
    if (key === 'describe') return describe(machine);
    if (key === 'step') return step(machine);
    if (key === 'expect') return createExpect(machine);
    if (key === 'info') return native(() => testInfo(machine));
    if (key === 'setTimeout') return testInfo(machine).lookup?.(key);
    if (key === 'extend') return native(([more = UNDEFINED]) => createTest(machine, extend(fixtures, more)));
    if (key !== 'use') return undefined;
    return native(([more = UNDEFINED]) => {
      machine.declarations++;
      machine.suite?.uses.push(more);
      return UNDEFINED;
    });
  };
  const test = { ...native(declare(), member), label: 'test' };
  fixturesOf.set(test, fixtures);
  return test;
}

export function playwrightModule(machine: Machine) {
  return {
    test: createTest(machine, new Map()),
    expect: createExpect(machine),
    mergeTests: native((tests) =>
      createTest(machine, new Map(tests.flatMap((test) => [...(fixturesOf.get(test) ?? [])]))),
    ),
    mergeExpects: native(() => createExpect(machine)),
    defineConfig: native((configs) => {
      const merged = thing();
      for (const config of configs) spreadInto(merged, config);
      return merged;
    }),
  };
}

const lineage = (suite: Suite): Suite[] => [...(suite.parent ? lineage(suite.parent) : []), suite];

/** Follows one test with its fixtures and hooks. */
export function followTest(machine: Machine, declared: Declared, entry: string): Test {
  const suites = lineage(declared.suite);
  const hooks = suites.flatMap((suite) => suite.hooks);
  const { body, site, guards } = declared;
  const parts = [
    ...hooks.filter((hook) => hook.when === 'before'),
    { body, site, guards },
    ...hooks.filter((hook) => hook.when === 'after').reverse(),
  ];
  const fixtures = suites.flatMap((suite) => suite.uses).reduce(extend, declared.fixtures);
  const trace = { ...emptyTrace(), marks: [...suites.flatMap((suite) => suite.marks), ...declared.marks] };
  machine.trace = trace;
  const info = testInfo(machine);
  const run = (given: Value) => {
    for (const part of parts) {
      machine.guards = part.guards;
      if (!isCallable(part.body)) trace.partial = true;
      awaited(machine, callValue(machine, part.body, [given, info], part.site));
    }
  };
  const users = parts.map((part) => part.body);
  if (!machine.attempt(() => withFixtures(machine, fixtures, users, info, site, run))) trace.partial = true;
  return {
    ...trace,
    entry,
    title: [...suites.flatMap((suite) => suite.title ?? []), declared.title].join(' › '),
    tags: [...suites.flatMap((suite) => suite.tags), ...declared.tags],
    location: site.location,
  };
}
