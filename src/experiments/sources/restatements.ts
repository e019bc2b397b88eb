// `expect(a > b).toBe(true)` and `expect(a).toBeGreaterThan(b)` make one claim. A run shows two unlike values.
import type { Node } from '@babel/types';
import type { Files } from '../../model/common.js';
import type { Pairing } from '../../model/comparison.js';
import { canonical, type Predicate } from '../../model/predicate.js';
import { calleeName } from '../../project/imports/locators.js';
import { type Site, sitesIn } from './declarations.js';
import { normalised } from './outline.js';
import { feeding } from './readings.js';

type Claim = [relation: string, left: Node | undefined, right: Node | undefined, holds: boolean];

const RELATIONS: Record<string, string> = {
  ...{ toBe: '===', toContain: 'includes', toHaveLength: 'length' },
  ...{ toBeGreaterThan: '>', toBeGreaterThanOrEqual: '>=', toBeLessThan: '<', toBeLessThanOrEqual: '<=' },
};

function claimAt(asked: Predicate, site: Site): Claim | undefined {
  const { matcher, negated, args } = canonical(asked);
  const subject = site.subject && (site.definitionOf(site.subject) ?? site.subject);
  const truth = matcher === 'toBeTruthy' || (matcher === 'toBe' && typeof args[0] === 'boolean' ? args[0] : undefined);
  const holds = truth !== negated;
  if (truth !== undefined && subject?.type === 'BinaryExpression')
    return subject.operator === '!=='
      ? ['===', subject.left, subject.right, !holds]
      : [subject.operator, subject.left, subject.right, holds];
  if (truth !== undefined && subject?.type === 'CallExpression' && calleeName(subject) === 'includes')
    return 'object' in subject.callee && subject.arguments.length === 1
      ? ['includes', subject.callee.object, subject.arguments[0], holds]
      : undefined;
  const relation = RELATIONS[matcher];
  return relation ? [relation, site.subject, site.given[0], !negated] : undefined;
}

/** What an expression takes the length of. */
const listOf = (node: Node): Node | undefined =>
  node.type === 'MemberExpression' && node.property.type === 'Identifier' && node.property.name === 'length'
    ? node.object
    : undefined;

/** A claim as text, with all the code that its two sides come from. */
function textOf(asked: Predicate, site: Site | undefined): string | undefined {
  const [relation, left, right, holds] = (site && claimAt(asked, site)) ?? [];
  if (!site || !left || !right) return undefined;
  const list = relation === '===' ? listOf(site.definitionOf(left) ?? left) : undefined;
  const sides = [list ?? left, right];
  return JSON.stringify([list ? 'length' : relation, holds, ...sides.map((side) => normalised(feeding([side], site)))]);
}

/** The indexes of the assertions on a value that have another matcher, and claim the same of the same code. */
export function restatedClaims({ pairs }: Pairing, sources: [before: Files, after: Files]): number[] {
  const [before, after] = [sitesIn(sources[0]), sitesIn(sources[1])];
  return pairs.flatMap(({ sealed, now, match }, index) => {
    if (match !== 'changed' || sealed.subject !== 'value' || now?.subject !== 'value') return [];
    // What a caller hands to a helper is not in that helper's source.
    if (sealed.stack.length > 1 || now.stack.length > 1) return [];
    const claim = textOf(sealed, before(sealed.stack)[0]);
    return claim && claim === textOf(now, after(now.stack)[0]) ? index : [];
  });
}
