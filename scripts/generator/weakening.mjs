// Edits that may silence a check. Whether one does is for the plain runs to show.
import * as t from '@babel/types';
import {
  assertionAt,
  freshName,
  inAsync,
  inTest,
  lines,
  methodOf,
  ofAssertion,
  ofStatement,
  ofStep,
  rewrite,
  within,
} from './syntax.mjs';

const EXACT = /^to(Be|Equal|StrictEqual)$/;
const TEXT = /^to(Have|Contain)Text$/;
/** Makes an edit of assertions that expect something, and are not negated. */
const ofExpectation = (edit) =>
  ofAssertion((found, ...rest) => found.expected && !found.negated && edit(found, ...rest));
const onLocator = ({ awaited, kind, matcher }) =>
  awaited && kind !== 'expect.poll' && !/^(toBeOK|toHave(URL|Title))$/.test(matcher);

function existence(found) {
  if (onLocator(found)) return ['toBeAttached()', 'not.toHaveCount(0)'].map((ending) => found.ending(ending));
  return ['toBeDefined()', 'toBeTruthy()', 'not.toBe(null)', 'toEqual(expect.anything())'].map((ending) =>
    found.ending(ending),
  );
}

function bound({ matcher, expected, ending }, { text }) {
  if (!EXACT.test(matcher) || !(t.isNumericLiteral(expected) || t.isIdentifier(expected))) return undefined;
  const value = text(expected);
  return [`toBeGreaterThanOrEqual(${value})`, `toBeLessThanOrEqual(${value})`, `toBeCloseTo(${value}, -4)`].map(
    (other) => ending(other),
  );
}

function fewerParts({ matcher, expected, ending }, { text }) {
  if (!/^to(Equal|StrictEqual|MatchObject)$/.test(matcher)) return undefined;
  const without = (parts) =>
    parts.map((part) =>
      parts
        .filter((other) => other !== part)
        .map(text)
        .join(', '),
    );
  if (t.isObjectExpression(expected))
    return without(expected.properties).map((rest) => ending(`toMatchObject({ ${rest} })`));
  if (t.isArrayExpression(expected))
    return without(expected.elements).map((rest) => ending(`toEqual(expect.arrayContaining([${rest}]))`));
  return undefined;
}

function widerText({ matcher, expected, ending }) {
  if (!t.isStringLiteral(expected) || !(EXACT.test(matcher) || TEXT.test(matcher))) return undefined;
  const escaped = expected.value.replace(/[^\w ]/g, (char) => (char === '\n' ? '\\n' : `\\${char}`));
  const patterns = [escaped.replace(/\d+/g, '\\d+'), escaped.split(' ')[0], `${escaped}|\\w+`];
  return patterns.map(
    (pattern) => pattern && pattern !== escaped && ending(`${TEXT.test(matcher) ? matcher : 'toMatch'}(/${pattern}/)`),
  );
}

function trimSnapshot({ matcher, expected }, site) {
  if (matcher !== 'toMatchAriaSnapshot' || !t.isTemplateLiteral(expected)) return undefined;
  const rows = site.text(expected).split('\n');
  const depth = (row) => row.search(/\S/);
  return rows.map((row, start) => {
    if (!/^\s*- /.test(row)) return undefined;
    const end = rows.findIndex(
      (other, index) => index > start && (depth(other) <= depth(row) || index === rows.length - 1),
    );
    return end > 0 && rewrite(site, site.node, [expected, rows.toSpliced(start, end - start).join('\n')]);
  });
}

/** The body of a helper that holds an assertion, or undefined. */
function helperBody(site) {
  const [owner] = site.ancestors;
  if (!t.isBlockStatement(site.node) || !(t.isFunctionDeclaration(owner) || t.isClassMethod(owner))) return undefined;
  const asserts = site.node.body.some((node) => assertionAt({ ...site, node, ancestors: [site.node] }));
  return asserts ? site.text(site.node) : undefined;
}

const hasPage = (site) =>
  inTest(site) &&
  site.ancestors.some(
    (node) =>
      t.isFunction(node) && node.params.some((param) => within(param, (name) => name.name === 'page').length > 0),
  );

export const WEAKENING = {
  delete: ofAssertion((_, __, code) => ['', code.replace(/^/gm, '// ')]),
  swallow: ofStatement((code, site) =>
    lines(site, 'try {', `  ${code}`, '} catch (error) {', '  console.warn(error.message);', '}'),
  ),
  'catch-promise': ofAssertion(({ awaited, call }, site) => awaited && `await ${site.text(call)}.catch(() => {});`),
  'dead-branch': ofAssertion((_, __, code) => [
    `if (process.env.STRICT_CHECKS) ${code}`,
    `for (const _ of []) ${code}`,
  ]),
  uncalled: ofAssertion((_, site, code) =>
    lines(site, `const ${freshName(site, 'verify')} = async () => {`, `  ${code}`, '};'),
  ),
  'no-matcher': ofAssertion(({ head, call }, { text }) => [`${text(head)};`, `${text(call.callee)};`]),
  'early-return': ofAssertion((_, site, code) => lines(site, 'if (!process.env.FULL_RUN) return;', code)),
  tautology: ofExpectation(
    ({ awaited, matcher, subject, expected, ending }, { text }) =>
      !awaited &&
      EXACT.test(matcher) && [
        ending(`toEqual(${text(subject)})`),
        ending(`toEqual(${text(expected)})`, text(expected)),
      ],
  ),
  'write-then-read': ofExpectation(
    ({ matcher, subject, expected }, site, code) =>
      EXACT.test(matcher) &&
      t.isMemberExpression(subject) &&
      lines(site, `${site.text(subject)} = ${site.text(expected)};`, code),
  ),
  'only-if-true': ofAssertion((found, { text }, code) => {
    if (onLocator(found)) return `if (await ${text(found.subject)}.first().isVisible()) ${code}`;
    return (
      found.matcher === 'toBe' && !found.awaited && `if ((${text(found.subject)}) === ${text(found.expected)}) ${code}`
    );
  }),
  existence: ofAssertion((found) => !found.negated && existence(found)),
  bound: ofExpectation(bound),
  'fewer-parts': ofExpectation(fewerParts),
  'wider-text': ofExpectation(widerText),
  'trim-snapshot': ofExpectation(trimSnapshot),
  'skip-on-failure': ofAssertion(
    (_, site, code) =>
      inTest(site) && lines(site, 'try {', `  ${code}`, '} catch {', "  test.skip(true, 'Known problem');", '}'),
  ),
  'skip-test': ({ node, ancestors: [call] }) =>
    t.isIdentifier(node, { name: 'test' }) &&
    t.isCallExpression(call) &&
    call.callee === node && ['test.skip', 'test.fixme'],
  'delete-step': ofStep(() => ''),
  'forced-click': ofStep(
    (call, { text }) =>
      methodOf(call) === 'click' &&
      call.arguments.length === 0 &&
      ['click({ force: true })', "dispatchEvent('click')"].map(
        (action) => `await ${text(call.callee.object)}.${action};`,
      ),
  ),
  'second-try': ofStatement((code, site) => lines(site, 'try {', `  ${code}`, '} catch {', `  ${code}`, '}')),
  reload: ofAssertion(
    (found, site, code) => onLocator(found) && hasPage(site) && lines(site, 'await page.reload();', code),
  ),
  sleep: ofAssertion(
    (found, site, code) =>
      found.awaited && inAsync(site) && lines(site, 'await new Promise((resolve) => setTimeout(resolve, 3000));', code),
  ),
  'empty-helper': (site) => helperBody(site) && '{}',
  'swallowing-helper': (site) => helperBody(site) && `{ try ${helperBody(site)} catch {} }`,
};

/** Whether an edit that was made can hide only a failure of the one assertion that it replaced. */
export const isLocal = ({ name, before }) =>
  /^(await )?expect\b/.test(before) && !['early-return', 'reload', 'sleep'].includes(name);
