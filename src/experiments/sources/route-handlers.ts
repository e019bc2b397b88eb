// The `route` calls by which a check takes over some of its pages' requests.
import type { Node } from '@babel/types';
import { calleeName } from '../../project/imports/locators.js';
import { walk } from '../../project/imports/parse.js';
import { normalised } from './outline.js';

export const routeAt = (node: Node): string[] => (calleeName(node) === 'route' ? [normalised(node)] : []);

/** The pauses in a route's handler. One that awaits a promise of the check's own has no length. */
export function pausesAt(node: Node): number[] {
  const pauses: number[] = [];
  if (calleeName(node) !== 'route') return pauses;
  walk(node, (each) => {
    if (each.type === 'AwaitExpression' && each.argument.type === 'Identifier') pauses.push(Number.NaN);
    const time = 'arguments' in each && /timeout|sleep|delay/i.test(calleeName(each) ?? '') && each.arguments.at(-1);
    if (time) pauses.push(time.type === 'NumericLiteral' ? time.value : Number.NaN);
  });
  return pauses;
}
