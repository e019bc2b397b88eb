import { constant, operation, type Primitive, show, truthOf, type Value } from './values.js';

const MAX_STRING = 100_000;
const isLooselyEqual = (a: Primitive, b: Primitive) =>
  a == null || b == null ? a == null && b == null : typeof a === typeof b ? a === b : Number(a) === Number(b);

// The operands may be any primitives. JavaScript's own coercion is the one wanted.
const FOLDS: Record<string, (a: number, b: number) => Primitive> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  '==': isLooselyEqual,
  '!=': (a, b) => !isLooselyEqual(a, b),
};

/** Text that is compared with the address of the app tells a test rig from the real thing. */
export const namesLoopback = (value: Value): boolean =>
  value.kind !== 'term' && /localhost|127\\?\.0\\?\.0|\[::1\]/.test(show(value));

export function binary(op: string, left: Value, right: Value): Value {
  const fold = FOLDS[op];
  if (fold && left.kind === 'constant' && right.kind === 'constant') {
    const value = fold(left.value as number, right.value as number);
    if (typeof value !== 'string' || value.length < MAX_STRING) return constant(value);
  }
  const isEquality = /^[!=]==?$/.test(op);
  if (isEquality && left.kind !== 'term' && right.kind !== 'term')
    return constant((left === right) === (op[0] === '='));
  if (op === 'in' && left.kind === 'constant' && right.kind === 'thing' && !right.parent && !right.lookup) {
    return constant(right.props.has(String(left.value)));
  }
  if (op === '+' && left.kind === 'constant' && left.value === '') return right;
  if (op === '+' && right.kind === 'constant' && right.value === '') return left;
  const result = operation(op, [left, right]);
  if (isEquality && [left, right].some(namesLoopback)) result.sources = [...result.sources, 'env:the address'];
  return result;
}

function typeOf(value: Value): string | undefined {
  if (value.kind === 'term') return undefined;
  if (value.kind === 'constant') return typeof value.value;
  return value.kind === 'thing' && (value.call || value.construct) ? 'function' : 'object';
}

export function unary(op: string, value: Value): Value {
  const truth = truthOf(value);
  if (op === 'void') return constant(undefined);
  if (op === '!' && truth !== undefined) return constant(!truth);
  if (op === 'typeof' && typeOf(value)) return constant(typeOf(value));
  if ((op === '-' || op === '+') && value.kind === 'constant') return constant(Number(`${op}1`) * Number(value.value));
  return operation(op, [value]);
}
