// A wrong number seldom comes alone: the app adds it into its totals. A check that only adds up does not notice that.
import type { Json } from '../../model/common.js';
import type { JsonPath } from '../../model/fault.js';
import { leavesOf, pathShape, valueAt, withValue } from '../../model/json.js';
import { same } from '../../support/collections.js';

/** An object with more numbers than this has sums by chance. */
const MAX_SIBLINGS = 12;

interface Amount {
  path: JsonPath;
  value: number;
}

const rounded = (value: number) => Number(value.toPrecision(12));
const totalOf = (amounts: Amount[]) => rounded(amounts.reduce((sum, { value }) => sum + value, 0));
const isBeside = (a: JsonPath, b: JsonPath) => same(a.slice(0, -1), b.slice(0, -1));

/** The totals that a number goes into: with all of its column, or with one or two of the numbers beside it. */
function totalsOf(part: Amount, amounts: Amount[]): Amount[] {
  const others = amounts.filter((each) => each !== part);
  const shape = pathShape(part.path);
  const isInColumn = ({ path }: Amount) => pathShape(path) === shape;
  const column = amounts.filter(isInColumn);
  const sum = column.length > 1 ? totalOf(column) : undefined;
  const ofColumn = others.filter((each) => each.value === sum && !isInColumn(each));
  const siblings = others.filter(({ path }) => isBeside(path, part.path));
  const isTotal = (total: Amount) => {
    const terms = siblings.filter((each) => each !== total);
    return terms.some((one, i) =>
      [[], ...terms.slice(i + 1).map((other) => [other])].some((more) => totalOf([part, one, ...more]) === total.value),
    );
  };
  return [
    ...ofColumn,
    ...(siblings.length > MAX_SIBLINGS ? [] : siblings.filter((each) => each.value > part.value && isTotal(each))),
  ];
}

/** The numbers of an answer that this one is added into, at first or second hand. */
export function sumsAbove(json: Json | undefined, path: JsonPath): JsonPath[] {
  const amounts = leavesOf(json).filter((leaf): leaf is Amount => typeof leaf.value === 'number' && leaf.value !== 0);
  const reached = new Set(amounts.filter((each) => same(each.path, path)));
  for (const part of reached) for (const total of totalsOf(part, amounts)) reached.add(total);
  return [...reached].slice(1).map((each) => each.path);
}

/** The answer with those numbers moved by the same amount. */
export const withSumsMoved = (json: Json, path: JsonPath, by: number): Json =>
  sumsAbove(json, path).reduce(
    (whole, sum) => withValue(whole, sum, rounded(Number(valueAt(json, sum)) + by)) ?? whole,
    json,
  );
