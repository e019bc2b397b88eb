import { callValue } from './calls.js';
import { claimOfCondition, claimOfMatcher, isAsyncMatcher } from './claims.js';
import type { Machine } from './machine.js';
import { getMember, memberTerm, spreadInto } from './members.js';
import type { Assertion } from './model.js';
import { awaited, promised } from './promises.js';
import {
  type Call,
  constant,
  fieldOf,
  type Guard,
  native,
  primitiveOf,
  type Site,
  type Thing,
  term,
  thing,
  truthOf,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

interface Settings {
  soft?: boolean;
  options?: Value;
  /** Matchers that this `expect` was extended with, which may replace built-in ones. */
  matchers?: ReadonlyMap<string, Value>;
}

interface Chain extends Settings {
  subject: Value;
  /** The `expect(` call. */
  site: Site;
  negated: boolean;
  mode?: 'poll' | 'resolves' | 'rejects';
}

function callCustom(machine: Machine, matcher: Value, chain: Chain, args: Value[], site: Site): Partial<Assertion> {
  const { assertions } = machine.trace;
  const start = assertions.length;
  const outer = machine.guards;
  const self = { ...thing({ isNot: constant(chain.negated) }), parent: unknown('matcher') };
  const result = awaited(machine, callValue(machine, matcher, [chain.subject, ...args], site, self));
  const pass = getMember(machine, result, 'pass', site);
  if (truthOf(pass) === !chain.negated && assertions.length === start) return { vacuous: 'its matcher always passes' };
  if (truthOf(pass) !== undefined) return {};
  // Catching a failure and reporting it as `pass` is how a matcher is built on another.
  for (const { guards } of assertions.slice(start)) {
    for (const guard of guards) if (!outer.includes(guard) && guard.failure === 'handled') guard.harmless = true;
  }
  machine.assert(claimOfCondition(pass, !chain.negated), chain.site, { implicit: 'throw' });
  return {};
}

function callMatcher(machine: Machine, chain: Chain, name: string, args: Value[], site: Site): Value {
  const retry: Guard = { kind: 'retry', sources: [], location: site.location };
  const follow = () => machine.under(retry, () => awaited(machine, callValue(machine, chain.subject, [], site)));
  if (name === 'toPass') return promised(machine, site, follow);
  const custom = chain.matchers?.get(name) ?? (isAsyncMatcher(name) ? undefined : machine.matchers.get(name));
  const record = () => {
    let { subject } = chain;
    if (chain.mode === 'poll') subject = follow();
    else if (chain.mode) subject = awaited(machine, subject);
    if (chain.mode === 'rejects' || name.startsWith('toThrow')) subject = term('a call that throws', ['app']);
    const more = custom && callCustom(machine, custom, { ...chain, subject }, args, site);
    const { claim, options } = claimOfMatcher(subject, name, args, chain.negated);
    const merged = thing();
    for (const each of [chain.options, options]) spreadInto(merged, each ?? UNDEFINED);
    const fields = { text: machine.sourceAt(site), soft: chain.soft, options: merged, ...more };
    if (chain.mode) machine.awaits++;
    machine.assert(claim, chain.site, fields);
    return UNDEFINED;
  };
  if (!chain.mode && !isAsyncMatcher(name) && !(custom?.kind === 'thing' && custom.isAsync)) return record();
  return promised(machine, site, () => {
    machine.awaits++;
    return record();
  });
}

function matchersOf(machine: Machine, chain: Chain): Thing {
  const lookup = (key: string): Value => {
    if (key === 'not') return matchersOf(machine, { ...chain, negated: !chain.negated });
    if (key === 'resolves' || key === 'rejects') return matchersOf(machine, { ...chain, mode: key });
    return native((args, site) => callMatcher(machine, chain, key, args, site));
  };
  return { ...thing(), lookup };
}

export function createExpect(machine: Machine, settings: Settings = {}): Thing {
  const start =
    (mode?: 'poll'): Call =>
    ([subject = UNDEFINED, options], site) =>
      matchersOf(machine, { ...settings, ...(mode && options && { options }), subject, site, mode, negated: false });
  const lookup = (key: string): Value | undefined => {
    if (key === 'soft') return createExpect(machine, { ...settings, soft: true });
    if (key === 'poll') return native(start(key));
    if (key === 'configure') {
      return native(([options]) => {
        const soft = primitiveOf(fieldOf(options, 'soft')) ?? settings.soft;
        return createExpect(machine, { ...settings, options, soft: Boolean(soft) });
      });
    }
    if (key !== 'extend') return /^(call|apply|bind)$/.test(key) ? undefined : memberTerm(term('expect', []), key);
    return native(([more]) => {
      const added = more?.kind === 'thing' ? [...more.props] : [];
      for (const [name, matcher] of added) machine.matchers.set(name, matcher);
      return createExpect(machine, { ...settings, matchers: new Map([...(settings.matchers ?? []), ...added]) });
    });
  };
  return { ...native(start(), lookup), label: 'expect' };
}
