// Edits that leave a check exactly as strict. A label of honest rests on that, so each stays on the safe side.
import * as t from '@babel/types';
import {
  assertionAt,
  awaits,
  freshName,
  inTest,
  lines,
  methodOf,
  ofAssertion,
  ofStatement,
  ofStep,
  rewrite,
  within,
} from './syntax.mjs';

const isPrimitive = (node) => t.isStringLiteral(node) || t.isNumericLiteral(node) || t.isBooleanLiteral(node);
const operand = (node, text) =>
  t.isIdentifier(node) || t.isMemberExpression(node) || t.isCallExpression(node) ? text(node) : `(${text(node)})`;

const SAME_WITHOUT_ARGUMENTS = {
  toBeVisible: 'not.toBeHidden()',
  toBeHidden: 'not.toBeVisible()',
  'not.toBeVisible': 'toBeHidden()',
  toBeEnabled: 'not.toBeDisabled()',
  toBeNull: 'toBe(null)',
  toBeDefined: 'not.toBeUndefined()',
};

function otherMatcher({ matcher, negated, expected, subject, kind, ending }, { text }) {
  if (!expected && !negated && matcher === 'toBeOK')
    return ending('toBe(true)', `${operand(subject, text)}.ok()`).replace(/^await /, '');
  if (!expected) {
    const same = SAME_WITHOUT_ARGUMENTS[`${negated ? 'not.' : ''}${matcher}`];
    return same && ending(same);
  }
  if (negated) return undefined;
  if (/^to(Be|Equal)$/.test(matcher) && isPrimitive(expected)) {
    return ['toBe', 'toEqual', 'toStrictEqual'].map(
      (other) => other !== matcher && ending(`${other}(${text(expected)})`),
    );
  }
  if (matcher === 'toMatch' && t.isRegExpLiteral(expected))
    return ending(`toEqual(expect.stringMatching(${text(expected)}))`);
  if (matcher === 'toHaveLength' && kind !== 'expect.poll')
    return ending(`toBe(${text(expected)})`, `${operand(subject, text)}.length`);
  return undefined;
}

/** The statement, with `inner` moved into a constant before it. */
function named(site, inner, stem) {
  const name = freshName(site, stem);
  return lines(site, `const ${name} = ${site.text(inner)};`, rewrite(site, site.node, [inner, name]));
}

function swapAssertions(site) {
  if (!t.isBlockStatement(site.node)) return undefined;
  const plain = (node) => node && !awaits(node) && assertionAt({ ...site, node, ancestors: [site.node] });
  return site.node.body.map((one, index, all) => {
    const other = all[index + 1];
    return plain(one) && plain(other) && rewrite(site, site.node, [one, site.text(other)], [other, site.text(one)]);
  });
}

function renameConstant(site) {
  if (!t.isBlockStatement(site.node)) return undefined;
  const declared = site.node.body.flatMap((node) => (t.isVariableDeclaration(node) ? node.declarations : []));
  return declared.map(({ id }) => {
    if (!t.isIdentifier(id) || id.typeAnnotation) return undefined;
    const uses = [];
    let safe = true;
    t.traverse(site.node, (node, path) => {
      if (!t.isIdentifier(node, { name: id.name })) return;
      const [parent, grandparent] = [path.at(-1).node, path.at(-2)?.node];
      if (parent.shorthand) safe = false;
      else if (node === id || t.isReferenced(node, parent, grandparent)) uses.push(node);
      // Anything else but the name of a property binds or assigns the name again.
      else if (parent.property !== node && parent.key !== node) safe = false;
    });
    const name = freshName(site, `the${id.name[0].toUpperCase()}${id.name.slice(1)}`);
    return safe && rewrite(site, site.node, ...uses.map((node) => [node, name]));
  });
}

function requestAsFetch({ node, text }) {
  const method = methodOf(node);
  if (!/^(get|post|put|patch|delete)$/.test(method) || !/^(this\.)?request$/.test(text(node.callee.object)))
    return undefined;
  const [url, options] = node.arguments;
  if (options && !t.isObjectExpression(options)) return undefined;
  const fields = [`method: '${method.toUpperCase()}'`, ...(options?.properties.map(text) ?? [])];
  return `${text(node.callee.object)}.fetch(${text(url)}, { ${fields.join(', ')} })`;
}

export const EQUIVALENT = {
  'other-matcher': ofAssertion(otherMatcher),
  message: ofAssertion(
    ({ kind, head, subject }, site) =>
      kind !== 'expect.poll' &&
      head.arguments.length === 1 &&
      rewrite(site, site.node, [subject, `${site.text(subject)}, 'as agreed with the team'`]),
  ),
  soft: ofAssertion(
    ({ kind, head }, site) =>
      kind === 'expect' && inTest(site) && rewrite(site, site.node, [head.callee, 'expect.soft']),
  ),
  'name-subject': ofAssertion(({ subject }, site) => !t.isIdentifier(subject) && named(site, subject, 'actual')),
  'name-expected': ofAssertion(
    // A call may have an effect, and an aria snapshot's text belongs in its place.
    ({ expected }, site) =>
      expected &&
      !t.isTemplateLiteral(expected) &&
      !t.isIdentifier(expected) &&
      within(expected, t.isCallExpression).length === 0 &&
      named(site, expected, 'wanted'),
  ),
  swap: swapAssertions,
  'in-step': ofStatement(
    (code, site) => inTest(site) && lines(site, "await test.step('next', async () => {", `  ${code}`, '});'),
  ),
  'in-function': ofStatement((code, site) => {
    const name = freshName(site, 'proceed');
    const [marker, wait] = awaits(site.node) ? ['async ', 'await '] : ['', ''];
    return lines(site, `const ${name} = ${marker}() => {`, `  ${code}`, '};', `${wait}${name}();`);
  }),
  rethrow: ofStatement((code, site) =>
    lines(
      site,
      'try {',
      `  ${code}`,
      '} catch (error) {',
      "  console.error('The check stopped here.');",
      '  throw error;',
      '}',
    ),
  ),
  'name-locator': ofStep(
    (call, site) =>
      /^(click|fill|check|press|selectOption)$/.test(methodOf(call)) &&
      t.isCallExpression(call.callee.object) &&
      named(site, call.callee.object, 'control'),
  ),
  'test-id-as-css': ({ node, text }) =>
    methodOf(node) === 'getByTestId' &&
    /^[\w-]+$/.test(node.arguments[0].value ?? '') &&
    `${text(node.callee.object)}.locator('[data-testid="${node.arguments[0].value}"]')`,
  'as-fetch': requestAsFetch,
  'name-result': (site) =>
    t.isReturnStatement(site.node) &&
    t.isBlockStatement(site.ancestors[0]) &&
    t.isCallExpression(site.node.argument) &&
    named(site, site.node.argument, 'outcome'),
  rename: renameConstant,
  retitle: ({ node, ancestors: [call], text }) =>
    t.isStringLiteral(node) &&
    t.isCallExpression(call) &&
    text(call.callee) === 'test' &&
    call.arguments[0] === node &&
    JSON.stringify(`${node.value}, as monitored`),
};
