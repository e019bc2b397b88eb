import type * as t from '@babel/types';
import { branch, type Exit, endExits, repeatedly, runHandler } from './branches.js';
import { evaluate } from './expressions.js';
import { defineClass, defineFunction } from './functions.js';
import { type Scope, Thrown } from './machine.js';
import { elementOf, keysOf } from './members.js';
import { binary } from './operators.js';
import { bind, keyOf } from './patterns.js';
import { awaited } from './promises.js';
import { constant, type Guard, sourcesOf, thing, truthOf, UNDEFINED, unknown, type Value } from './values.js';

const MAX_TURNS = 100;

/** Declares the functions of a block, which may be called before their place in it. */
export function hoist(body: t.Node[], scope: Scope): void {
  for (const statement of body) {
    const node = 'declaration' in statement && statement.declaration ? statement.declaration : statement;
    if (node.type === 'FunctionDeclaration' && node.id) scope.declare(node.id.name, defineFunction(node, scope));
  }
}

export function runBlock(body: t.Node[], scope: Scope): Exit {
  hoist(body, scope);
  for (const statement of body) {
    const exit = execute(statement, scope);
    if (exit) return exit;
  }
  return undefined;
}

/** One turn of a loop. Returns what ends the loop, if anything does. */
function turn(body: t.Node, scope: Scope): Exit {
  const { guards } = scope.machine;
  const exit = execute(body, scope);
  endExits(scope.machine, guards, 'continue');
  return exit === 'continue' ? undefined : exit;
}

function runForEach(node: t.ForOfStatement | t.ForInStatement, scope: Scope): Exit {
  const right = evaluate(node.right, scope);
  const over = node.type === 'ForInStatement' ? keysOf(right) : right;
  const withItem = (item: Value) => {
    const inner = scope.child();
    const declared = node.left.type === 'VariableDeclaration' && node.left.declarations[0];
    const value = node.type === 'ForOfStatement' && node.await ? awaited(scope.machine, item) : item;
    bind(declared ? declared.id : node.left, value, inner, Boolean(declared));
    return turn(node.body, inner);
  };
  if (over.kind !== 'list' || over.open) {
    const sources = sourcesOf([over]);
    repeatedly(scope.machine, over, scope.site(node), sources, () => withItem(elementOf(over)));
    return undefined;
  }
  for (const item of [...over.items]) {
    const exit = withItem(item);
    if (exit) return exit;
  }
  return undefined;
}

function runWhile(node: t.ForStatement | t.WhileStatement | t.DoWhileStatement, outer: Scope): Exit {
  const scope = outer.child();
  const { machine } = scope;
  const depth = machine.guards.length;
  if (node.type === 'ForStatement' && node.init) execute(node.init, scope);
  const once = () => {
    // A function made in this turn keeps this turn's counter.
    const copy = outer.child();
    for (const [name, binding] of scope.names) copy.names.set(name, { ...binding });
    const exit = turn(node.body, copy);
    for (const [name, binding] of copy.names) scope.names.set(name, { ...binding });
    if (!exit && node.type === 'ForStatement' && node.update) evaluate(node.update, scope);
    return exit;
  };
  for (let count = 0; ; count++) {
    const isFree = !node.test || (count === 0 && node.type === 'DoWhileStatement');
    const test = node.test && !isFree ? evaluate(node.test, scope) : constant(true);
    const truth = truthOf(test);
    if (truth === false) return undefined;
    // Once a turn may have left the loop, the number of turns is not known.
    if (truth === undefined || count >= MAX_TURNS || machine.guards.length > depth) {
      repeatedly(machine, test, scope.site(node), ['external'], once);
      return undefined;
    }
    // This turn is sure to run, but it may be the first of a poll.
    const poll: Guard = { kind: 'retry', sources: [], location: scope.site(node).location, harmless: true };
    const exit = machine.under(poll, once);
    if (exit) return exit;
  }
}

function runSwitch(node: t.SwitchStatement, scope: Scope): Exit {
  const value = evaluate(node.discriminant, scope);
  const from = (index: number): Exit => {
    const { guards } = scope.machine;
    const body = index < 0 ? [] : node.cases.slice(index).flatMap((each) => each.consequent);
    const exit = runBlock(body, scope.child());
    endExits(scope.machine, guards, 'break');
    return exit === 'break' ? undefined : exit;
  };
  const tryCase = (index: number): Exit => {
    const each = node.cases[index];
    if (!each) return from(node.cases.findIndex(({ test }) => !test));
    if (!each.test) return tryCase(index + 1);
    const test = binary('===', value, evaluate(each.test, scope));
    return branch(
      scope.machine,
      test,
      scope.site(each),
      () => from(index),
      () => tryCase(index + 1),
    );
  };
  return tryCase(0);
}

function runTry(node: t.TryStatement, scope: Scope): Exit {
  const { machine } = scope;
  const { handler, finalizer } = node;
  const site = scope.site(handler ?? node);
  const guard: Guard = {
    kind: handler ? 'try' : 'promise',
    sources: ['app'],
    location: site.location,
    awaitedUnder: [],
  };
  const { guards } = machine;
  let exit: Exit;
  let thrown: Thrown | undefined;
  try {
    exit = machine.under(guard, () => execute(node.block, scope));
  } catch (error) {
    if (!(error instanceof Thrown)) throw error;
    thrown = error;
  }
  if (handler) {
    const signals = exit !== undefined || machine.guards.length > guards.length || machine.wroteUnder.has(guard);
    const inner = scope.child();
    if (handler.param) bind(handler.param, unknown('error'), inner, true);
    const failure = runHandler(machine, site, () => execute(handler.body, inner));
    // Where success leaves a mark, such as a flag or an early exit, later code can still tell that it failed.
    guard.failure = failure && signals ? 'handled' : failure;
    if (failure && exit) {
      machine.guards = [
        ...machine.guards,
        { kind: 'condition', sources: ['app'], location: site.location, until: exit },
      ];
    }
    if (failure) [exit, thrown] = [undefined, undefined];
  }
  const last = finalizer ? execute(finalizer, scope) : undefined;
  if (last) guard.failure = 'swallowed';
  else if (thrown) throw thrown;
  return last ?? exit;
}

function declareEnum(node: t.TSEnumDeclaration, scope: Scope): void {
  const members = thing();
  let next: Value = constant(0);
  for (const member of node.members) {
    const value: Value = member.initializer ? evaluate(member.initializer, scope) : next;
    members.props.set(keyOf(member.id, false, scope), value);
    next = binary('+', value, constant(1));
  }
  scope.declare(node.id.name, members);
}

function declareNamespace(node: t.TSModuleDeclaration, scope: Scope): void {
  if (node.declare || node.id.type !== 'Identifier' || node.body?.type !== 'TSModuleBlock') return;
  const inner = scope.child();
  runBlock(node.body.body, inner);
  scope.declare(node.id.name, { ...thing(), lookup: (key) => inner.names.get(key)?.value });
}

export function execute(node: t.Node, scope: Scope): Exit {
  const { machine } = scope;
  machine.step();
  switch (node.type) {
    case 'ExpressionStatement': {
      const value = evaluate(node.expression, scope);
      const settled = value.kind === 'promise' ? value.value : value;
      // Nothing looks at how these promises ended.
      if (settled.kind === 'term' && settled.op === 'settled' && settled.when) settled.when.failure = 'swallowed';
      return undefined;
    }
    case 'VariableDeclaration':
      for (const { id, init } of node.declare ? [] : node.declarations) {
        const home = node.kind === 'var' ? functionScope(scope) : scope;
        bind(id, init ? evaluate(init, scope) : UNDEFINED, id.type === 'Identifier' ? home : scope, true);
      }
      return undefined;
    case 'ClassDeclaration':
      if (node.id) scope.declare(node.id.name, defineClass(node, scope));
      return undefined;
    case 'TSEnumDeclaration':
      return void declareEnum(node, scope);
    case 'TSModuleDeclaration':
      return void declareNamespace(node, scope);
    case 'ExportNamedDeclaration':
      return node.declaration ? execute(node.declaration, scope) : undefined;
    case 'BlockStatement':
      return runBlock(node.body, scope.child());
    case 'LabeledStatement': {
      const exit = execute(node.body, scope);
      return exit === 'break' ? undefined : exit;
    }
    case 'IfStatement': {
      const { consequent, alternate } = node;
      const otherwise = () => (alternate ? execute(alternate, scope) : undefined);
      return branch(machine, evaluate(node.test, scope), scope.site(node), () => execute(consequent, scope), otherwise);
    }
    case 'ReturnStatement': {
      const value = node.argument ? evaluate(node.argument, scope) : UNDEFINED;
      machine.returns.push({ value, guards: machine.guards });
      return 'return';
    }
    case 'ThrowStatement':
      throw new Thrown(scope.site(node));
    case 'BreakStatement':
      return 'break';
    case 'ContinueStatement':
      return 'continue';
    case 'SwitchStatement':
      return runSwitch(node, scope);
    case 'TryStatement':
      return runTry(node, scope);
    case 'ForOfStatement':
    case 'ForInStatement':
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement': {
      const { guards } = machine;
      const exit = 'right' in node ? runForEach(node, scope) : runWhile(node, scope);
      endExits(machine, guards, 'break');
      return exit === 'return' ? exit : undefined;
    }
    default:
      return node.type.endsWith('Expression') ? void evaluate(node, scope) : undefined;
  }
}

/** The scope that a `var` belongs to. */
function functionScope(scope: Scope): Scope {
  return scope.parent && !scope.names.has('%function') ? functionScope(scope.parent) : scope;
}
