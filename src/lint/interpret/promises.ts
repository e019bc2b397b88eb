import { runHandler } from './branches.js';
import type { Machine } from './machine.js';
import {
  choice,
  type Guard,
  isCallable,
  list,
  native,
  type Pending,
  type Site,
  show,
  sourcesOf,
  type Thing,
  term,
  thing,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

/** Follows `work` as the body of a promise, whose failure counts only where something awaits it. */
export function promised(machine: Machine, site: Site, work: () => Value): Pending {
  const guard: Guard = { kind: 'promise', sources: [], location: site.location, since: machine.awaits };
  return { kind: 'promise', guard, value: machine.under(guard, () => settle(machine, work())) };
}

function settle(machine: Machine, value: Value): Value {
  machine.step();
  if (value.kind === 'promise') {
    value.guard.awaitedUnder ??= machine.guards;
    return value.value;
  }
  if (value.kind !== 'term') return value;
  const [first, second] = value.parts;
  if (value.op === '?' && value.when && first && second) {
    const [one, other] = [settle(machine, first), settle(machine, second)];
    return one === first && other === second ? value : choice(value.when, one, other);
  }
  for (const part of value.parts) if (part.kind === 'promise') settle(machine, part);
  return value.op === '()' && !value.awaited ? { ...value, awaited: true } : value;
}

export function awaited(machine: Machine, value: Value): Value {
  machine.awaits++;
  return settle(machine, value);
}

/** Gives code that cannot be read the benefit of the doubt: it may await the promises that it is handed. */
export function handOver(machine: Machine, value: Value, depth = 0): void {
  if (value.kind === 'promise') settle(machine, value);
  const inner = value.kind === 'list' ? value.items : value.kind === 'thing' ? value.props.values() : [];
  if (depth < 2) for (const each of inner) handOver(machine, each, depth + 1);
}

function chain(machine: Machine, source: Value, site: Site, onValue?: Value, onError?: Value): Pending {
  return promised(machine, site, () => {
    const guard: Guard = { kind: 'try', sources: ['app'], location: site.location };
    if (source.kind === 'term' && source.op === '()' && source.when) source.when.awaitedUnder = [guard];
    const value = machine.under(guard, () => awaited(machine, source));
    const result = isCallable(onValue) ? machine.follow.call(onValue, [value], site) : value;
    if (!onError || onError.kind === 'constant') return result;
    let fallback: Value = UNDEFINED;
    guard.failure = runHandler(machine, site, () => {
      fallback = awaited(machine, machine.follow.call(onError, [unknown('error')], site));
      return undefined;
    });
    if (!guard.failure) return result;
    if (guard.failure === 'handled' || (fallback === UNDEFINED && result === UNDEFINED)) {
      return choice(guard, result, fallback);
    }
    // The outcome lives on in the value, until a statement is seen to drop it.
    guard.failure = 'handled';
    return term(show(result), ['app', ...sourcesOf([result])], { op: 'settled', when: guard, parts: [result] });
  });
}

export function promiseMember(machine: Machine, source: Value, key: string): Value | undefined {
  if (key === 'then') return native(([onValue, onError], site) => chain(machine, source, site, onValue, onError));
  if (key === 'catch') return native(([onError], site) => chain(machine, source, site, undefined, onError));
  if (key !== 'finally') return undefined;
  return native(([last = UNDEFINED], site) =>
    promised(machine, site, () => {
      const value = awaited(machine, source);
      awaited(machine, machine.follow.call(last, [], site));
      return value;
    }),
  );
}

export function promiseGlobal(machine: Machine): Thing {
  const all = (values: Value): Value =>
    values.kind === 'list'
      ? list(
          values.items.map((item) => awaited(machine, item)),
          values.open,
        )
      : values;
  const some = (name: string) =>
    native(([values = UNDEFINED], site) =>
      promised(machine, site, () => {
        const guard: Guard = { kind: 'try', sources: ['app'], location: site.location, failure: 'handled' };
        const text = `Promise.${name}(${show(machine.under(guard, () => all(values)))})`;
        return term(text, ['app'], name === 'allSettled' ? { op: 'settled', when: guard } : {});
      }),
    );
  const statics = thing({
    all: native(([values = UNDEFINED], site) => promised(machine, site, () => all(values))),
    resolve: native(([value = UNDEFINED], site) => promised(machine, site, () => value)),
    allSettled: some('allSettled'),
    race: some('race'),
    any: some('any'),
  });
  return {
    ...statics,
    parent: unknown('Promise'),
    construct: (args, site) => machine.follow.call(unknown('Promise'), args, site),
  };
}
