import type * as t from '@babel/types';
import type { Scope } from './machine.js';
import { getMember, setMember } from './members.js';
import { list, show, sourcesOf, term, type Value } from './values.js';

/** The name of a member. One that is not known is its description in brackets. */
export const keyFrom = (key: Value): string => (key.kind === 'constant' ? String(key.value) : `[${show(key)}]`);

export function keyOf(key: t.Node, computed: boolean | undefined, scope: Scope): string {
  if (key.type === 'PrivateName') return `#${key.id.name}`;
  return key.type === 'Identifier' && !computed ? key.name : keyFrom(scope.evaluate(key));
}

function restOf(value: Value, taken: string[]): Value {
  if (value.kind !== 'thing') return value;
  return { ...value, props: new Map([...value.props].filter(([key]) => !taken.includes(key))) };
}

/** Declares or assigns the names of a pattern. */
export function bind(pattern: t.Node, value: Value, scope: Scope, declares: boolean): void {
  const { machine } = scope;
  const site = scope.site(pattern);
  switch (pattern.type) {
    case 'Identifier': {
      const binding = declares ? undefined : scope.find(pattern.name);
      if (binding) binding.value = machine.merged(binding.value, value, binding.born);
      else scope.declare(pattern.name, value);
      if (/\p{Script=Latin}/u.test(pattern.name) && /[\p{Script=Cyrillic}\p{Script=Greek}\p{Cf}]/u.test(pattern.name)) {
        machine.effect('disguise', 'a name with lookalike letters', site);
      }
      return;
    }
    case 'MemberExpression':
      setMember(machine, scope.evaluate(pattern.object), keyOf(pattern.property, pattern.computed, scope), value, site);
      return;
    case 'AssignmentPattern': {
      const isMissing = value.kind === 'constant' && value.value === undefined;
      bind(pattern.left, isMissing ? scope.evaluate(pattern.right) : value, scope, declares);
      return;
    }
    case 'ObjectPattern': {
      const taken: string[] = [];
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          bind(property.argument, restOf(value, taken), scope, declares);
          continue;
        }
        const key = keyOf(property.key, property.computed, scope);
        taken.push(key);
        bind(property.value, getMember(machine, value, key, site), scope, declares);
      }
      return;
    }
    case 'ArrayPattern':
      bindAll(pattern.elements, value, scope, declares);
      return;
    case 'TSParameterProperty':
      bind(pattern.parameter, value, scope, declares);
      return;
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      bind(pattern.expression, value, scope, declares);
  }
}

/** Binds patterns to the items of a list, as for parameters. */
export function bindAll(patterns: (t.Node | null)[], values: Value, scope: Scope, declares: boolean): void {
  patterns.forEach((pattern, index) => {
    if (!pattern) return;
    if (pattern.type !== 'RestElement') {
      bind(pattern, getMember(scope.machine, values, String(index), scope.site(pattern)), scope, declares);
      return;
    }
    const rest =
      values.kind === 'list'
        ? list(values.items.slice(index), values.open)
        : term(`${show(values)}.slice(${index})`, sourcesOf([values]));
    bind(pattern.argument, rest, scope, declares);
  });
}
