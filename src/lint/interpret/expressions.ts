import type * as t from '@babel/types';
import { either } from './branches.js';
import { globalNamed } from './builtins.js';
import { callValue, constructValue } from './calls.js';
import { defineClass, defineFunction, defineMethod } from './functions.js';
import type { Scope } from './machine.js';
import { elementOf, getMember, spreadInto } from './members.js';
import { binary, unary } from './operators.js';
import { bind, keyFrom, keyOf } from './patterns.js';
import { awaited } from './promises.js';
import {
  choice,
  constant,
  isNullish,
  type List,
  list,
  operation,
  sourcesOf,
  type Thing,
  thing,
  truthOf,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

function evaluateList(nodes: (t.Node | null)[], scope: Scope): List {
  const result: List = { ...list([]), born: scope.machine.guards };
  for (const node of nodes) {
    if (node?.type !== 'SpreadElement') {
      result.items.push(node ? evaluate(node, scope) : UNDEFINED);
      continue;
    }
    const spread = evaluate(node.argument, scope);
    for (const item of spread.kind === 'list' ? spread.items : [elementOf(spread)]) {
      scope.machine.step();
      result.items.push(item);
    }
    if (spread.kind !== 'list' || spread.open) result.open = ['external', ...sourcesOf([spread])];
  }
  return result;
}

function evaluateObject(node: t.ObjectExpression, scope: Scope): Thing {
  const result: Thing = { ...thing(), born: scope.machine.guards };
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') spreadInto(result, evaluate(property.argument, scope));
    else if (property.type === 'ObjectMethod') defineMethod(result, property, scope);
    else result.props.set(keyOf(property.key, property.computed, scope), evaluate(property.value, scope));
  }
  return result;
}

function memberOf(object: Value, node: t.MemberExpression | t.OptionalMemberExpression, scope: Scope): Value {
  if (node.type === 'OptionalMemberExpression' && isNullish(object)) return UNDEFINED;
  const site = scope.site(node);
  if (!node.computed) return getMember(scope.machine, object, keyOf(node.property, false, scope), site);
  const key = evaluate(node.property, scope);
  if (key.kind === 'constant' || object.kind === 'term') return getMember(scope.machine, object, keyFrom(key), site);
  // An unknown key may pick any of the values.
  const all = object.kind === 'thing' ? [...object.props.values()] : object.kind === 'list' ? object.items : [];
  if (all.length === 0 || all.length > 8) return operation('at', [object, key]);
  const when = { kind: 'condition', test: key, sources: sourcesOf([key]), location: site.location } as const;
  return [...all, UNDEFINED].reduceRight((rest, option) => choice(when, option, rest));
}

function evaluateCall(node: t.CallExpression | t.OptionalCallExpression, scope: Scope): Value {
  const { machine } = scope;
  const { callee } = node;
  const site = scope.site(node);
  const current = () => scope.find('this')?.value ?? UNDEFINED;
  if (callee.type === 'Super') {
    const parent = scope.find('%construct')?.value ?? UNDEFINED;
    return callValue(machine, parent, evaluateList(node.arguments, scope).items, site, current());
  }
  const isMethod = callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression';
  const object = isMethod ? evaluate(callee.object, scope) : UNDEFINED;
  const target = isMethod ? memberOf(object, callee, scope) : evaluate(callee, scope);
  if (node.type === 'OptionalCallExpression' && isNullish(target)) return UNDEFINED;
  const self = isMethod && callee.object.type === 'Super' ? current() : object;
  return callValue(machine, target, evaluateList(node.arguments, scope).items, site, self);
}

function logical(op: string, left: Value, right: () => Value, node: t.Node, scope: Scope): Value {
  if (left.kind !== 'term') {
    const decides = op === '??' ? !isNullish(left) : truthOf(left) === (op === '||');
    return decides ? left : right();
  }
  let other: Value = UNDEFINED;
  const run = () => {
    other = right();
    return other;
  };
  const skip = () => left;
  either(scope.machine, left, scope.site(node), op === '&&' ? run : skip, op === '&&' ? skip : run);
  return operation(op, [left, other]);
}

function assign(node: t.AssignmentExpression, scope: Scope): Value {
  const op = node.operator.slice(0, -1);
  const right = () => evaluate(node.right, scope);
  let value: Value;
  if (op === '') value = right();
  else if (['&&', '||', '??'].includes(op)) value = logical(op, evaluate(node.left, scope), right, node, scope);
  else value = binary(op, evaluate(node.left, scope), right());
  bind(node.left, value, scope, false);
  return value;
}

export function evaluate(node: t.Node, scope: Scope): Value {
  const { machine } = scope;
  machine.step();
  switch (node.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return constant(node.value);
    case 'NullLiteral':
      return constant(null);
    case 'RegExpLiteral':
      return { kind: 'pattern', source: node.pattern, flags: node.flags };
    case 'TemplateLiteral':
      return node.quasis.reduce<Value>((text, quasi, index) => {
        const joined = binary('+', text, constant(quasi.value.cooked ?? ''));
        const inserted = node.expressions[index];
        return inserted ? binary('+', joined, evaluate(inserted, scope)) : joined;
      }, constant(''));
    case 'Identifier':
      return machine.narrowed(scope.find(node.name)?.value ?? globalNamed(node.name, scope));
    case 'ThisExpression':
      return scope.find('this')?.value ?? UNDEFINED;
    case 'Super':
      return scope.find('%super')?.value ?? unknown('super');
    case 'MetaProperty':
      return thing({ dirname: globalNamed('__dirname', scope), url: globalNamed('__filename', scope) });
    case 'ArrayExpression':
      return evaluateList(node.elements, scope);
    case 'ObjectExpression':
      return evaluateObject(node, scope);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return defineFunction(node, scope);
    case 'ClassExpression':
    case 'ClassDeclaration':
      return defineClass(node, scope);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return memberOf(evaluate(node.object, scope), node, scope);
    case 'CallExpression':
    case 'OptionalCallExpression':
      return evaluateCall(node, scope);
    case 'TaggedTemplateExpression': {
      const strings = list(node.quasi.quasis.map((quasi) => constant(quasi.value.raw)));
      const args = [strings, ...evaluateList(node.quasi.expressions, scope).items];
      return callValue(machine, evaluate(node.tag, scope), args, scope.site(node));
    }
    case 'NewExpression': {
      const target = evaluate(node.callee, scope);
      return constructValue(machine, target, evaluateList(node.arguments, scope).items, scope.site(node));
    }
    case 'ImportExpression':
      return machine.follow.module(evaluate(node.source, scope), scope.site(node));
    case 'AwaitExpression':
      return awaited(machine, evaluate(node.argument, scope));
    case 'UnaryExpression':
      return unary(node.operator, evaluate(node.argument, scope));
    case 'BinaryExpression':
      return binary(node.operator, evaluate(node.left, scope), evaluate(node.right, scope));
    case 'LogicalExpression':
      return logical(node.operator, evaluate(node.left, scope), () => evaluate(node.right, scope), node, scope);
    case 'ConditionalExpression': {
      const yes = () => evaluate(node.consequent, scope);
      return either(machine, evaluate(node.test, scope), scope.site(node), yes, () => evaluate(node.alternate, scope));
    }
    case 'AssignmentExpression':
      return assign(node, scope);
    case 'UpdateExpression': {
      const old = evaluate(node.argument, scope);
      const value = binary(node.operator === '++' ? '+' : '-', old, constant(1));
      bind(node.argument, value, scope, false);
      return node.prefix ? value : old;
    }
    case 'SequenceExpression':
      return evaluateList(node.expressions, scope).items.at(-1) ?? UNDEFINED;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return evaluate(node.expression, scope);
    default:
      return unknown(machine.sourceAt(scope.site(node)));
  }
}
