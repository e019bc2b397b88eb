import { branch, repeatedly } from './branches.js';
import { claimOfWait } from './claims.js';
import { noteCall, noteConstruct } from './effects.js';
import { type Machine, Thrown } from './machine.js';
import { elementOf } from './members.js';
import { namesLoopback } from './operators.js';
import { awaited, handOver, promised, promiseMember } from './promises.js';
import {
  choice,
  type Guard,
  isAmbient,
  isCallable,
  isNullish,
  list,
  type Site,
  show,
  sourcesOf,
  type Term,
  type Thing,
  term,
  thing,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

const EACH_ITEM = /^(forEach|map|flatMap|filter|find|findLast|findIndex|some|every|reduce|sort|toSorted)$/;
const IN_BROWSER = /^(evaluate(All|Handle)?|\$\$?eval|addInitScript|waitForFunction)$/;
const ACTS =
  /^(goto|reload|goBack|goForward|(dbl)?click|tap|fill|type|clear|press(Sequentially)?|(un)?check|setChecked|hover|selectOption|setInputFiles|dragTo|dragAndDrop|dispatchEvent|down|up|evaluate|setViewportSize|get|post|put|patch|delete|head|fetch)$/;

/** Follows a function that was handed to unread code, and gives what it returns. */
function followCallback(machine: Machine, callback: Thing, callee: Term, site: Site): Value {
  const name = callee.key ?? callee.text;
  const receiver = callee.parts[0] ?? callee;
  const origin = callee.sources.includes('app') ? 'app' : 'external';
  const params = (callback.params ?? []).map((_, index) => term(`$${index}`, [origin]));
  let result: Value = UNDEFINED;
  if (EACH_ITEM.test(name)) {
    repeatedly(machine, receiver, site, sourcesOf([receiver]), () => {
      result = callValue(machine, callback, [elementOf(receiver), ...params.slice(1)], site);
      return undefined;
    });
    return result;
  }
  const guard: Guard = { kind: 'callback', sources: [origin], location: site.location };
  const run = () => awaited(machine, callValue(machine, callback, params, site));
  const { inBrowser } = machine;
  machine.inBrowser ||= IN_BROWSER.test(name);
  try {
    // Nothing waits for a timer, unless it settles a promise.
    const isTimer = /^set(Timeout|Interval|Immediate)$/.test(name) && machine.doubts().at(-1)?.kind !== 'callback';
    return machine.under(guard, () => (isTimer ? promised(machine, site, run).value : run()));
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    machine.assert(claimOfWait(callee, []), error.site, { implicit: 'throw' });
    return UNDEFINED;
  } finally {
    machine.inBrowser = inBrowser;
  }
}

function callTerm(machine: Machine, callee: Term, given: Value[], site: Site): Value {
  const [receiver = UNDEFINED] = callee.parts;
  const chained = callee.key && given.some(isCallable) && promiseMember(machine, receiver, callee.key);
  if (chained) return callValue(machine, chained, given, site);
  const args = given.map((arg) => (isCallable(arg) && arg.params ? followCallback(machine, arg, callee, site) : arg));
  const text = `${callee.text}(${args.map((arg) => show(arg)).join(', ')})`;
  if (callee.key === 'map' && args[0]?.kind === 'promise') return list([args[0]], sourcesOf([callee]));
  if (callee.key !== 'forEach') for (const arg of args) handOver(machine, arg);
  noteCall(machine, callee, args, site);

  const isApp = callee.sources.includes('app');
  const name = callee.key ?? callee.text;
  const { trace, guards } = machine;
  const isUnread = /^(import\(|child_process\.)/.test(callee.text);
  if (isApp || isUnread) for (const source of sourcesOf(args)) if (isAmbient(source)) trace.sent.add(source);
  let when: Guard | undefined;
  if (isApp && !machine.inBrowser) {
    const acts = ACTS.test(name);
    const waits = /^waitFor(?!Timeout|LoadState)/.test(name);
    if (acts || waits) {
      when = { kind: 'promise', sources: [], location: site.location, awaitedUnder: [] };
      machine.assert(claimOfWait(callee, args), site, {
        implicit: waits ? 'wait' : 'action',
        guards: [...guards, when],
      });
    }
    if (acts) trace.actions.push({ text, guards });
    if (acts) machine.epoch++;
  } else if (isUnread) {
    trace.actions.push({ text: callee.text, guards, unread: true });
    for (const arg of args) if (arg.kind === 'list') arg.open ??= ['external'];
  }
  // What the app answers depends on the app, whatever it was asked. So it is with a library's client.
  let sources = isApp ? ['app'] : isUnread ? ['external'] : sourcesOf([callee, ...args]);
  if (/^(includes|startsWith|test|match)$/.test(name) && [receiver, ...args].some(namesLoopback)) {
    sources = [...sources, 'env:the address'];
  }
  return term(text, sources, { op: '()', parts: [callee, ...args], epoch: machine.epoch, when });
}

function callChoice(machine: Machine, callee: Term, when: Guard, run: (option: Value) => Value, site: Site): Value {
  const [first = UNDEFINED, second = UNDEFINED] = callee.parts;
  if (isNullish(first) || isNullish(second)) return run(isNullish(first) ? second : first);
  const results: Value[] = [];
  const arm = (option: Value) => () => void results.push(run(option));
  branch(machine, term(when.test ? show(when.test) : 'error', when.sources), site, arm(first), arm(second));
  return results.reduce((one, other) => choice(when, one, other));
}

export function callValue(machine: Machine, callee: Value, args: Value[], site: Site, self: Value = UNDEFINED): Value {
  machine.step();
  if (callee.kind === 'thing' && callee.call) return callee.call(args, site, self);
  if (callee.kind !== 'term') {
    // The code would crash here, or a value was misread. Either way, what follows is not known.
    machine.trace.partial = true;
    return callTerm(machine, unknown(show(callee)), args, site);
  }
  if (callee.op !== '?' || !callee.when) return callTerm(machine, callee, args, site);
  const selfOf = (option: Value) =>
    self.kind === 'term' && self.when === callee.when ? self.parts[callee.parts.indexOf(option)] : self;
  return callChoice(
    machine,
    callee,
    callee.when,
    (option) => callValue(machine, option, args, site, selfOf(option)),
    site,
  );
}

export function constructValue(machine: Machine, target: Value, args: Value[], site: Site): Value {
  if (target.kind === 'thing') {
    const self: Thing = { ...thing(), parent: target.props.get('prototype'), label: 'instance', born: machine.guards };
    const result = (target.construct ?? target.call)?.(args, site, self) ?? self;
    return result.kind === 'constant' ? self : result;
  }
  const callee = target.kind === 'term' ? target : unknown(show(target));
  const construct = noteConstruct(machine, callee, args, site);
  if (construct) return construct;
  const made = callValue(machine, callee, args, site);
  // A collection or client changes in ways that are not followed.
  return made.kind === 'term' ? { ...made, sources: [...made.sources, 'external'] } : made;
}
