import { claimKey, claimOfCondition } from './claims.js';
import { type Machine, Thrown } from './machine.js';
import type { Assertion } from './model.js';
import { choice, type Guard, type Site, sourcesOf, truthOf, UNDEFINED, type Value } from './values.js';

/** How a statement ended. Undefined means that the next one runs. */
export type Exit = Guard['until'];

interface Arm {
  guard: Guard;
  exit: Exit;
  thrown?: Thrown;
  /** The guards of early exits within it that only some runs take. */
  left: Guard[];
  assertions: Assertion[];
}

function runArm(machine: Machine, guard: Guard, work: () => Exit): Arm {
  const { guards, trace } = machine;
  const start = trace.assertions.length;
  const arm: Arm = { guard, exit: undefined, left: [], assertions: [] };
  try {
    arm.exit = machine.under(guard, work);
    arm.left = machine.guards.slice(guards.length);
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    arm.thrown = error;
  }
  machine.guards = guards;
  arm.assertions = trace.assertions.slice(start);
  return arm;
}

/** An assertion that both arms make does not depend on the condition. */
function liftShared(arm: Arm, other: Arm): void {
  const place = ({ location }: Assertion) => `${location.file}:${location.line}`;
  const shared = new Set(other.assertions.flatMap((each) => [claimKey(each.claim), place(each)]));
  for (const each of arm.assertions) {
    if (shared.has(claimKey(each.claim)) || shared.has(place(each))) {
      each.guards = each.guards.filter((guard) => guard !== arm.guard);
    }
  }
}

const REACH: Exit[] = [undefined, 'continue', 'break', 'return'];

/** Follows the arm that a known condition picks, or both arms under guards. */
export function branch(machine: Machine, test: Value, site: Site, yes: () => Exit, no: () => Exit): Exit {
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? yes() : no();
  const guardFor = (holds: boolean) => conditionGuard(machine, test, site, holds);
  const first = runArm(machine, guardFor(true), yes);
  const second = runArm(machine, guardFor(false), no);
  if (first.thrown && second.thrown) throw first.thrown;
  for (const [arm, other] of [
    [first, second],
    [second, first],
  ] as const) {
    liftShared(arm, other);
    if (other.thrown) {
      arm.guard.harmless = true;
      machine.assert(claimOfCondition(test, arm === first), site, { implicit: 'throw' });
      machine.guards = [...machine.guards, ...arm.left];
      return arm.exit;
    }
  }
  for (const [arm, other] of [
    [first, second],
    [second, first],
  ] as const) {
    const left: Guard[] = arm.left.map((guard) => ({ ...guard, sources: [...guard.sources, ...arm.guard.sources] }));
    if (REACH.indexOf(arm.exit) > REACH.indexOf(other.exit)) left.push({ ...other.guard, until: arm.exit });
    machine.guards = [...machine.guards, ...left];
  }
  return REACH[Math.min(REACH.indexOf(first.exit), REACH.indexOf(second.exit))];
}

export function conditionGuard(machine: Machine, test: Value, site: Site, holds = true): Guard {
  // Inside a loop, a look at the clock is the deadline of a poll.
  const polling = machine.guards.some((guard) => guard.kind === 'loop' || guard.kind === 'retry');
  const sources = sourcesOf([test]).filter((source) => !(polling && source.endsWith('date')));
  return { kind: 'condition', test, holds, sources, location: site.location };
}

/** `branch` for expressions. */
export function either(machine: Machine, test: Value, site: Site, yes: () => Value, no: () => Value): Value {
  const values: Value[] = [];
  const keep = (work: () => Value) => () => void values.push(work());
  branch(machine, test, site, keep(yes), keep(no));
  const [first = UNDEFINED, second] = values;
  return second ? choice(conditionGuard(machine, test, site), first, second) : first;
}

/** Ends the reach of the given kinds of early exit, for those met since `outer` was in force. */
export function endExits(machine: Machine, outer: readonly Guard[], ...kinds: Exit[]): void {
  machine.guards = machine.guards.filter((guard) => outer.includes(guard) || !kinds.includes(guard.until));
}

/** Follows code that runs an unknown number of times. */
export function repeatedly(machine: Machine, over: Value, site: Site, sources: string[], work: () => Exit): void {
  const { trace, guards } = machine;
  const lengths = [trace.assertions.length, trace.actions.length] as const;
  const pass = () => {
    const guard: Guard = { kind: 'loop', test: over, sources, location: site.location };
    const arm = runArm(machine, guard, work);
    const left = arm.left.filter((each) => each.until === 'return');
    if (arm.thrown) machine.assert(claimOfCondition(over, false), site, { implicit: 'throw' });
    machine.guards = [...guards, ...left, ...(arm.exit === 'return' ? [{ ...guard, until: arm.exit }] : [])];
    return machine.wroteUnder.has(guard);
  };
  const { declarations } = machine;
  if (!pass() || machine.declarations !== declarations) return;
  // The first pass took counters and flags at their starting values. Now they are known to vary.
  [trace.assertions.length, trace.actions.length] = lengths;
  machine.guards = guards;
  pass();
}

/** Follows an error handler, and says what it makes of the failures that reach it. */
export function runHandler(machine: Machine, site: Site, work: () => Exit): Guard['failure'] {
  const guard: Guard = { kind: 'condition', sources: ['app'], location: site.location };
  const returned = machine.returns.length;
  const arm = runArm(machine, guard, work);
  if (arm.thrown) return undefined;
  const answers = machine.returns.slice(returned).some(({ value }) => value !== UNDEFINED);
  const reacts = arm.assertions.length > 0 || machine.wroteUnder.has(guard) || arm.exit === 'continue';
  return answers || reacts ? 'handled' : 'swallowed';
}
