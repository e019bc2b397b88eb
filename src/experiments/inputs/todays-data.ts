// A release may reshape an answer and change its data. The original then stops before it reads that data, and a patch
// can work the old result out of the new data. So the original is given the target's data in the shape that it knows.

import { on } from '../../faults/find/routes.js';
import type { Found } from '../../faults/ground.js';
import type { Json } from '../../model/common.js';
import { asksTheSame } from '../../model/comparison.js';
import type { Fault, JsonPath } from '../../model/fault.js';
import { isObject, pathText, typedPlacesOf, valueAt, withValue } from '../../model/json.js';
import { assertionThatFailed } from '../../model/run.js';
import { distinct, groupBy, same } from '../../support/collections.js';
import { withJson } from '../../traffic/answer-json.js';
import type { Call } from '../../traffic/calls.js';
import { headerOf } from '../../traffic/route.js';
import type { Original } from '../challenge.js';
import type { Comparison } from '../compare.js';
import type { RefusedValue } from './own-comparisons.js';

type Sides = Pick<Comparison, 'faults' | 'code' | 'traffic' | 'pairing' | 'changes'>;

/** A watched list, or a watched value outside any list, that is another on the target. */
interface Difference {
  route: string;
  path: JsonPath;
  from: Json;
  to: Json;
  assertion?: number;
}

function placeOf(fault: Fault): { route: string; path: JsonPath } | undefined {
  if (fault.kind === 'collection') return fault;
  if (fault.kind !== 'value' || fault.volatile || fault.field.in !== 'json') return undefined;
  const { path } = fault.field;
  const item = path.findIndex((key) => typeof key === 'number');
  return { route: fault.route, path: item < 0 ? path : path.slice(0, item) };
}

/** The answer on a route that has only one, and that no write of the run can have had a part in. */
function steadyAnswer(calls: Call[], route: string): Json | undefined {
  const [first, ...others] = on(calls, route);
  const isSteady =
    first &&
    others.every(({ json }) => same(json, first.json)) &&
    !calls.slice(0, calls.indexOf(first) + 1).some(({ write }) => write);
  return isSteady ? first.json : undefined;
}

function differenceAt({ required, fault }: Found, { traffic }: Sides): Difference[] {
  const [was, is] = [placeOf(required.fault), placeOf(fault)];
  if (!was || !is || required.tentative) return [];
  const from = valueAt(steadyAnswer(traffic.sealed, was.route), was.path);
  const to = valueAt(steadyAnswer(traffic.patched, is.route), is.path);
  if (from === undefined || to === undefined || isObject(from) || same(from, to)) return [];
  return [{ route: was.route, path: was.path, from, to, assertion: required.assertion }];
}

const hasOneShape = ({ from, to }: Difference) => same(typedPlacesOf(from), typedPlacesOf(to));

export async function refusedData(sides: Sides, { onRecording }: Original): Promise<RefusedValue[]> {
  const { faults, code, traffic, pairing, changes } = sides;
  if (traffic.originalGreen || code.files.length === 0 || changes.length > 0) return [];
  const all = faults.flatMap((each) => (each.state === 'found' ? differenceAt(each, sides) : []));
  // A changed assertion answers for itself. A part of the data might not fit the rest, so it is all or none.
  const suspects = all.filter(({ assertion = -1 }) => asksTheSame(pairing.pairs[assertion]));
  const original = suspects.length > 0 && all.every(hasOneShape) ? await onRecording() : undefined;
  if (!original) return [];

  const edits = [...groupBy(all, ({ route }) => route)].map(([route, differences]) => {
    const json = differences.reduce(
      (result, { path, to }) => withValue(result ?? null, path, to),
      steadyAnswer(traffic.sealed, route),
    );
    const { status, responseHeaders: headers = [], responseBody } = on(traffic.sealed, route)[0] ?? {};
    const { body } = withJson({ headers, body: responseBody ?? Buffer.alloc(0) }, json);
    return { on: route, put: String(body), type: headerOf(headers, 'content-type'), status };
  });
  const label = { purpose: 'original', title: "The original, with the target's data", expected: 'any' } as const;
  const run = await original.play({ fault: { kind: 'incident', edits } }, label);
  const failed = run.outcome === 'red' && run.delivered ? assertionThatFailed(run) : undefined;
  const refused = suspects.filter(({ assertion = -1 }) => same(pairing.pairs[assertion]?.sealed.stack, failed?.stack));
  return distinct(refused, ({ route, path }) => route + pathText(path)).map(({ route, path, from, to }) => ({
    ...{ field: `\`${pathText(path)}\` in ${route}`, from, to },
    ...{ location: run.failure?.location, run: run.id },
  }));
}
