// What a check does to a value between reading it and asserting on it. Where no fault reaches that value, only the
// sources can show that it is now cut, filtered or added to.
import type { Node } from '@babel/types';
import type { Ground } from '../../faults/ground.js';
import type { Files } from '../../model/common.js';
import type { CodeChange, Pairing } from '../../model/comparison.js';
import type { SealedAssertion } from '../../model/incident.js';
import { isObject, lastKey, nodesOf } from '../../model/json.js';
import { predicateKey, siteKey } from '../../model/predicate.js';
import type { Run } from '../../model/run.js';
import { calleeName, FINDS } from '../../project/imports/locators.js';
import { walk } from '../../project/imports/parse.js';
import { distinct } from '../../support/collections.js';
import { overlap, wordsOf } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';
import type { Call } from '../../traffic/calls.js';
import { type Site, sitesIn } from './declarations.js';
import { normalised } from './outline.js';

function resultsOf(body: Node): Node[] {
  const results: Node[] = [];
  walk(body, (node) => {
    if (node.type === 'ReturnStatement' && node.argument) results.push(node.argument);
    return !/Function|Method/.test(node.type);
  });
  return results;
}

/** The parts of an expression that its value comes from. What is awaited comes from the app, whatever is asked. */
function sourcesOf(node: Node, site: Site): Node[] | undefined {
  const definition = site.definitionOf(node);
  if (definition) return [definition];
  if (node.type === 'BlockStatement') return resultsOf(node);
  if (node.type === 'AwaitExpression') return 'callee' in node.argument ? [node.argument.callee] : undefined;
  if (node.type === 'ObjectProperty') return [node.value];
  return 'object' in node && 'computed' in node && !node.computed ? [node.object] : undefined;
}

const LOSES_NOTHING = /^(decodeURI|decodeURIComponent|atob)$/;

/** The name of what works on a value there. A function of the project's own counts for what it does. */
function operationAt(node: Node, site: Site): string | undefined {
  if (node.type === 'BinaryExpression' || node.type === 'LogicalExpression') return node.operator;
  if (node.type === 'ConditionalExpression') return '?';
  if (node.type === 'UnaryExpression' && node.operator === '!') return node.argument.type === node.type ? '!!' : '!';
  const name = 'callee' in node && !site.definitionOf(node.callee) ? calleeName(node) : undefined;
  return FINDS.test(name ?? '') || LOSES_NOTHING.test(name ?? '') ? undefined : name;
}

/** All the code that some expressions get their values from. */
export function feeding(roots: (Node | undefined)[], site: Site): Node[] {
  const found: Node[] = [];
  const pending = new Set(roots.flatMap((root) => root ?? []));
  for (const root of pending) {
    walk(root, (node) => {
      const sources = sourcesOf(node, site);
      found.push(node);
      for (const source of sources ?? []) pending.add(source);
      return !sources;
    });
  }
  return found;
}

const SIDES = [({ subject }: Site) => [subject], ({ given }: Site) => given];

const operationsAt = (sites: Site[], side: (typeof SIDES)[number]): string[] =>
  sites.flatMap((site) => feeding(side(site), site).flatMap((node) => operationAt(node, site) ?? []));

/**
 * An original that stops early does not show that a later expected value follows the app's data. Where both versions
 * work theirs out from something awaited, another value on the target is no other expectation.
 */
export function followingData<T extends SealedAssertion>(
  assertions: T[],
  run: Run,
  sources: [before: Files, after: Files],
): T[] {
  const formulasOf = (files: Files, all: Pick<T, 'matcher' | 'stack'>[]) => {
    const sitesOf = sitesIn(files);
    return new Map(
      distinct(all, siteKey).flatMap((each) => {
        const nodes = sitesOf(each.stack.slice(0, 1)).flatMap((site) => feeding(site.given, site));
        return nodes.some(({ type }) => type === 'AwaitExpression') ? [[siteKey(each), normalised(nodes)]] : [];
      }),
    );
  };
  const asks = new Set(run.assertions.map(predicateKey));
  const unasked = new Set(assertions.filter((old) => !asks.has(predicateKey(old))));
  const before = formulasOf(sources[0], [...unasked]);
  const after = formulasOf(sources[1], before.size > 0 ? run.assertions : []);
  const following = distinct(run.assertions, siteKey).filter((now) => after.has(siteKey(now)));
  return assertions.map((old) => {
    const formula = unasked.has(old) && before.get(siteKey(old));
    const likes = following.filter((now) => formula && now.test === old.test && now.matcher === old.matcher);
    // The same code may come to a list of another length.
    const list = likes.find((now) => Array.isArray(now.args[0]) && after.get(siteKey(now)) === formula);
    return likes.length > 0 ? { ...old, volatile: true, args: list?.args ?? old.args } : old;
  });
}

/** The numbers and patterns with which a subject is worked out, as the source spells them. */
const constantsAt = (site: Site): string[] =>
  feeding([site.subject], site).flatMap((node) =>
    node.type === 'RegExpLiteral'
      ? `/${node.pattern}/${node.flags}`
      : node.type === 'NumericLiteral'
        ? String(node.value)
        : [],
  );

/** The names by which a subject is read out of something else. A variable may be a field that was taken apart. */
const namesAt = (site: Site): string[] =>
  feeding([site.subject], site).flatMap((node) => {
    const name = 'property' in node ? node.property : node;
    return name.type === 'Identifier' ? name.name : name.type === 'StringLiteral' ? name.value : [];
  });

/** The fields and texts that a subject's code compares. */
const comparedAt = (site: Site): string[] =>
  feeding([site.subject], site)
    .flatMap((node) =>
      node.type === 'BinaryExpression' && /^[=!]==?$/.test(node.operator) ? [node.left, node.right] : [],
    )
    .map((side) => site.definitionOf(side) ?? side)
    .flatMap((side) =>
      side.type === 'StringLiteral'
        ? side.value
        : 'property' in side && side.property.type === 'Identifier'
          ? side.property.name
          : [],
    );

const BOX = /^(x|y|width|height)$/;

const traded = (was: string[], is: string[]) =>
  was.some((each) => !is.includes(each)) ? is.find((each) => !was.includes(each)) : undefined;

/**
 * For each assertion on a value, by its index, an operation or a constant that the patch has brought to that value.
 * So is another field of a box or of the sealed `answers`: one that was there already is no field's new name. Where the original
 * `isGreen`, nothing has a new name.
 */
export function newOperations(
  { pairs }: Pick<Pairing, 'pairs'>,
  { words }: CodeChange,
  sources: [before: Files, after: Files],
  answers: Pick<Call, 'json'>[] = [],
  isGreen = false,
) {
  const fields = new Set(answers.flatMap(({ json }) => nodesOf(json).map(({ path }) => lastKey(path))));
  const fieldsAt = (site: Site) => {
    const names = namesAt(site);
    return names.filter((name) => name && (fields.has(name) || (BOX.test(name) && names.includes('boundingBox'))));
  };
  const [before, after] = [sitesIn(sources[0]), sitesIn(sources[1])];
  const bySite = new Map<string, string | undefined>();
  return pairs.flatMap(({ sealed, now }, index) => {
    if (sealed.subject !== 'value' || now?.subject !== 'value' || words.gained.length + words.lost.length === 0)
      return [];
    const key = siteKey(sealed) + siteKey(now);
    if (!bySite.has(key)) {
      const [operation] = SIDES.flatMap((side) => {
        const known = operationsAt(before(sealed.stack), side);
        return operationsAt(after(now.stack), side).filter(
          (each) => words.gained.includes(each) && !known.includes(each),
        );
      });
      const [constant, field, compared] = [constantsAt, fieldsAt, isGreen ? comparedAt : () => []].map((partsAt) =>
        traded(before(sealed.stack).flatMap(partsAt), after(now.stack).flatMap(partsAt)),
      );
      bySite.set(key, operation ?? constant ?? field ?? compared);
    }
    const operation = bySite.get(key);
    return operation ? { index, operation } : [];
  });
}

export function rewritingIn(sources: [before: Files, after: Files]): NonNullable<Ground['isRewritten']> {
  const [before, after] = [sitesIn(sources[0]), sitesIn(sources[1])];
  const codeAt = (sites: Site[]) => normalised(sites.slice(0, 1).flatMap((site) => feeding([site.subject], site)));
  return (sealed, now) =>
    predicateKey(sealed) !== predicateKey(now) || codeAt(before(sealed.stack)) !== codeAt(after(now.stack));
}

function namesIn(files: Files) {
  const sitesAt = sitesIn(files);
  return memo(({ stack }: SealedAssertion) => {
    const [names, site] = [new Set<string>(), sitesAt(stack)[0]];
    for (const root of site?.subject ? [site.subject, ...site.given] : [])
      walk(root, (node) => void (node.type === 'Identifier' && names.add(node.name)));
    return wordsOf([...names].join(' '));
  });
}

/** How many words the names in two assertions' code share, from 0 to 1. */
export function subjectsAlikeIn(sources: [before: Files, after: Files]) {
  const [before, after] = [namesIn(sources[0]), namesIn(sources[1])];
  return (sealed: SealedAssertion, now: SealedAssertion): number => overlap(before(sealed), after(now));
}

/** The code behind each field of the objects that a subject's page scripts return. */
function scriptFieldsAt(site: Site): [name: string, code: string][] {
  return feeding([site.subject], site)
    .flatMap((node) => (node.type === 'AwaitExpression' && 'arguments' in node.argument ? node.argument.arguments : []))
    .flatMap((node) => (node.type === 'ArrowFunctionExpression' ? (sourcesOf(node.body, site) ?? node.body) : []))
    .flatMap((node) => (node.type === 'ObjectExpression' ? node.properties : []))
    .flatMap((node) =>
      node.type === 'ObjectProperty' && node.key.type === 'Identifier'
        ? [[node.key.name, normalised([node.value])]]
        : [],
    );
}

/** For each assertion on an object that a page script returns, by its index, the fields that the patch has rewritten. */
export function rewrittenFields({ pairs }: Pick<Pairing, 'pairs'>, sources: [before: Files, after: Files]) {
  const [before, after] = [sitesIn(sources[0]), sitesIn(sources[1])];
  return distinct([...pairs.entries()], ([, { sealed }]) => siteKey(sealed)).flatMap(([index, { sealed, now }]) => {
    const [expected] = sealed.args;
    if (sealed.subject !== 'value' || !now || !isObject(expected)) return [];
    const old = new Map(before(sealed.stack).flatMap(scriptFieldsAt));
    return after(now.stack)
      .flatMap(scriptFieldsAt)
      .flatMap(([name, code]) => (name in expected && old.has(name) && old.get(name) !== code ? { index, name } : []));
  });
}
