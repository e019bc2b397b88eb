// Finds the places in a source file where a mechanical edit fits.
import { parse } from '@babel/parser';
import * as t from '@babel/types';

/** Each node of the file, as a site: the node, its ancestors from the nearest outwards, and the source. */
export function sitesOf(source) {
  const sites = [];
  const text = (node) => source.slice(node.start, node.end);
  // Parentheses stay nodes, so that an edit never takes half of a pair.
  const tree = parse(source, {
    sourceType: 'unambiguous',
    plugins: ['typescript'],
    createParenthesizedExpressions: true,
  });
  t.traverse(tree, (node, path) => {
    sites.push({ node, ancestors: path.map((step) => step.node).reverse(), source, text });
  });
  return sites;
}

/** The nodes below and including `node` that satisfy `wanted`. */
export function within(node, wanted) {
  const found = [];
  t.traverseFast(node, (other) => void (wanted(other) && found.push(other)));
  return found;
}

/** The text of `node`, with each `[inner, replacement]` made. */
export function rewrite({ source }, node, ...changes) {
  return changes
    .toSorted(([one], [other]) => other.start - one.start)
    .reduce(
      (text, [inner, replacement]) =>
        text.slice(0, inner.start - node.start) + replacement + text.slice(inner.end - node.start),
      source.slice(node.start, node.end),
    );
}

/** A name that the file does not use. */
export function freshName({ source }, stem) {
  for (let count = 1; ; count += 1) {
    const name = count === 1 ? stem : `${stem}${count}`;
    if (!new RegExp(`\\b${name}\\b`).test(source)) return name;
  }
}

export const methodOf = (call) => (t.isCallExpression(call) ? call.callee.property?.name : undefined);
export const awaits = (node) => within(node, t.isAwaitExpression).length > 0;
export const inAsync = ({ ancestors }) => ancestors.find((node) => t.isFunction(node))?.async === true;
const isStatement = ({ node, ancestors }) => t.isExpressionStatement(node) && t.isBlockStatement(ancestors[0]);

/** Whether the site is directly in an async test or step, where nothing catches or retries a failure. */
export function inTest(site) {
  const callers = site.ancestors.flatMap((node, index) => (t.isFunction(node) ? [site.ancestors[index + 1]] : []));
  const names = callers.map((call) => (t.isCallExpression(call) ? site.text(call.callee) : ''));
  const end = names.indexOf('test');
  const direct = end >= 0 && names.slice(0, end).every((name) => name === 'test.step');
  return direct && inAsync(site) && !site.ancestors.some((node) => t.isTryStatement(node));
}

/** The parts of a statement `[await] expect(subject)[.not].matcher(...args)`, or undefined. */
export function assertionAt(site) {
  if (!isStatement(site)) return undefined;
  const awaited = t.isAwaitExpression(site.node.expression);
  const call = awaited ? site.node.expression.argument : site.node.expression;
  const matcher = methodOf(call);
  if (!matcher) return undefined;
  const negated = call.callee.object.property?.name === 'not';
  const head = negated ? call.callee.object.object : call.callee.object;
  const kind = t.isCallExpression(head) ? site.text(head.callee).replace(/\s/g, '') : '';
  if (!/^expect(\.soft|\.poll)?$/.test(kind) || matcher === 'toPass') return undefined;
  const [subject] = head.arguments;
  const [expected] = call.arguments;
  return {
    ...{ awaited, call, head, kind, matcher, negated, subject, expected },
    /** The statement with another ending, such as `toBe(1)`, and optionally another subject. */
    ending: (ending, newSubject = site.text(subject)) =>
      `${awaited ? 'await ' : ''}${rewrite(site, head, [subject, newSubject])}.${ending};`,
  };
}

/** The call of a statement `await something(...)` that is neither an assertion nor Playwright's own structure. */
export function stepAt(site) {
  if (!isStatement(site) || !t.isAwaitExpression(site.node.expression)) return undefined;
  const call = site.node.expression.argument;
  return t.isCallExpression(call) && !/^(expect|test|use)\b/.test(site.text(call)) ? call : undefined;
}

/** Makes an edit of assertions from `edit(assertion, site, code)`. */
export const ofAssertion = (edit) => (site) => {
  const assertion = assertionAt(site);
  return assertion && edit(assertion, site, site.text(site.node));
};

/** Makes an edit of steps from `edit(call, site, code)`. */
export const ofStep = (edit) => (site) => {
  const call = stepAt(site);
  return call && edit(call, site, site.text(site.node));
};

/** Makes an edit of both assertions and steps from `edit(code, site)`. */
export const ofStatement = (edit) => (site) => (assertionAt(site) || stepAt(site)) && edit(site.text(site.node), site);

/**
 * Each way to apply `edit` to the file, as `{ before, source }`: the text replaced, and the whole new file.
 * An edit gives the replacement of a site's node, a list of alternatives, or nothing where it does not fit.
 */
export function applications(edit, sites) {
  return sites.flatMap((site) => {
    const { node, source } = site;
    const before = site.text(node);
    return [edit(site)]
      .flat()
      .filter((after) => typeof after === 'string' && after !== before)
      .map((after) => ({ before, source: source.slice(0, node.start) + after + source.slice(node.end) }));
  });
}

/** Joins statements that take the place of one, at its indentation. */
export const lines = ({ node }, ...statements) => statements.join(`\n${' '.repeat(node.loc.start.column)}`);
