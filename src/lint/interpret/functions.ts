import type * as t from '@babel/types';
import { callValue } from './calls.js';
import { claimOfCondition } from './claims.js';
import { type Machine, type Scope, Thrown } from './machine.js';
import { bindAll, keyOf } from './patterns.js';
import { promised } from './promises.js';
import { type Call, choice, list, native, type Thing, term, thing, UNDEFINED, unknown, type Value } from './values.js';

const MAX_DEPTH = 60;
const MAX_RECURSION = 3;

/** False where the end of the body is reached. A throw after an early return asserts what the return asked for. */
function returnsOrThrows(machine: Machine, body: t.BlockStatement, scope: Scope): boolean {
  try {
    return machine.follow.returns(body.body, scope);
  } catch (error) {
    const last = machine.returns.at(-1);
    if (!(error instanceof Thrown) || !last) throw error;
    const asked = last.guards.findLast((guard) => guard.kind === 'condition' && !guard.until && guard.test);
    machine.guards = machine.guards.filter((guard) => guard.until !== 'return');
    const claim = claimOfCondition(asked?.test ?? term('an attempt succeeds', ['app']), asked?.holds ?? true);
    machine.assert(claim, error.site, { implicit: 'throw' });
    return true;
  }
}

/** Follows a function's body, and gives one value for all of its `return`s. */
function runBody(machine: Machine, node: t.Function, scope: Scope): Value {
  const { guards, returns } = machine;
  machine.returns = [];
  machine.stack.push(node);
  try {
    if (node.body.type !== 'BlockStatement') return scope.evaluate(node.body);
    if (!returnsOrThrows(machine, node.body, scope)) machine.returns.push({ value: UNDEFINED, guards });
    let result: Value | undefined;
    for (const each of machine.returns.toReversed()) {
      const when = each.guards.findLast((guard) => !guards.includes(guard) && guard.kind !== 'promise');
      result = result && when ? choice(when, each.value, result) : each.value;
    }
    return result ?? UNDEFINED;
  } finally {
    machine.stack.pop();
    machine.returns = returns;
    machine.guards = guards;
  }
}

/** `prepare` runs once the parameters are bound. */
export function defineFunction(node: t.Function, outer: Scope, prepare?: (scope: Scope) => void): Thing {
  const { machine } = outer;
  const call: Call = (args, site, self) => {
    const { stack } = machine;
    if (stack.length > MAX_DEPTH) machine.trace.partial = true;
    if (stack.length > MAX_DEPTH || stack.filter((other) => other === node).length >= MAX_RECURSION) {
      return unknown('recursion');
    }
    const scope = outer.child();
    scope.declare('%function', result);
    if (node.type === 'FunctionExpression' && node.id) scope.declare(node.id.name, result);
    if (node.type !== 'ArrowFunctionExpression') {
      scope.declare('this', self);
      scope.declare('arguments', list(args));
    }
    bindAll(params, list(args), scope, true);
    prepare?.(scope);
    const run = () => runBody(machine, node, scope);
    if (node.generator) return unknown(`generator(${run().kind})`);
    return node.async ? promised(machine, site, run) : run();
  };
  const params = node.params.filter((param) => param.type !== 'Identifier' || param.name !== 'this');
  const result: Thing = { kind: 'thing', props: new Map(), call, params, isAsync: node.async };
  return result;
}

export function defineMethod(owner: Thing, node: t.ObjectMethod | t.ClassMethod | t.ClassPrivateMethod, scope: Scope) {
  if (node.kind === 'set') return;
  const key = keyOf(node.key, node.computed, scope);
  const method = defineFunction(node, scope);
  if (node.kind !== 'get') owner.props.set(key, method);
  else {
    owner.getters ??= new Map();
    owner.getters.set(key, (self, site) => callValue(scope.machine, method, [], site, self));
  }
}

type Field = t.ClassProperty | t.ClassPrivateProperty;

function setFields(fields: Field[], self: Value, outer: Scope): void {
  const scope = outer.child();
  scope.declare('this', self);
  for (const field of fields) {
    if (!field.value || self.kind !== 'thing') continue;
    self.props.set(keyOf(field.key, 'computed' in field && field.computed, scope), scope.evaluate(field.value));
  }
}

/** TypeScript's `constructor(private page)` also makes a field. */
function setParameterFields(node: t.ClassMethod, self: Value, scope: Scope): void {
  for (const param of node.params) {
    if (param.type !== 'TSParameterProperty' || self.kind !== 'thing') continue;
    const name = param.parameter.type === 'AssignmentPattern' ? param.parameter.left : param.parameter;
    if (name.type === 'Identifier') self.props.set(name.name, scope.evaluate(name));
  }
}

export function defineClass(node: t.Class, outer: Scope): Thing {
  const scope = outer.child();
  const parent = node.superClass ? outer.evaluate(node.superClass) : undefined;
  const inherited = parent?.kind === 'thing' ? parent.props.get('prototype') : parent;
  const prototype: Thing = { ...thing(), parent: inherited };
  const result: Thing = { ...thing({ prototype }), parent, label: 'class' };
  if (inherited) scope.declare('%super', inherited);
  if (node.id) scope.declare(node.id.name, result);

  const fields: Field[] = [];
  let written: t.ClassMethod | undefined;
  for (const member of node.body.body) {
    if (member.type === 'ClassMethod' && member.kind === 'constructor') written = member;
    else if (member.type === 'ClassMethod' || member.type === 'ClassPrivateMethod') {
      defineMethod(member.static ? result : prototype, member, scope);
    } else if (member.type === 'ClassProperty' || member.type === 'ClassPrivateProperty') {
      if (member.static) setFields([member], result, scope);
      else fields.push(member);
    }
  }

  result.construct = (args, site, self) => {
    const initialise = (passed: Value[], inner?: Scope) => {
      if (parent?.kind === 'thing') parent.construct?.(passed, site, self);
      if (written && inner) setParameterFields(written, self, inner);
      setFields(fields, self, scope);
      return self;
    };
    if (!written) return initialise(args);
    const prepare = (inner: Scope) => {
      if (parent)
        inner.declare(
          '%construct',
          native((passed) => initialise(passed, inner)),
        );
      else initialise([], inner);
    };
    callValue(scope.machine, defineFunction(written, scope, prepare), args, site, self);
    return self;
  };
  return result;
}
