// Expressions that only say which element is meant, and do nothing.
import type { Node } from '@babel/types';
import { walk } from './parse.js';

export const FINDS = /^(locator|frameLocator|getBy(AltText|Label|Placeholder|Role|TestId|Text|Title))$/;
const NARROWS = /^(first|last|nth|or|and|filter|contentFrame|visible)$/;

/** These take a selector first where they are called on a page, as in `page.click('#pay')`. */
const TAKES_SELECTOR =
  /^(click|dblclick|tap|hover|focus|check|uncheck|setChecked|fill|type|press|selectOption|setInputFiles|waitForSelector)$/;

/** The name of the method or function that a call calls. */
export function calleeName(node: Node): string | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression' && node.type !== 'NewExpression')
    return undefined;
  const name = 'property' in node.callee ? node.callee.property : node.callee;
  return name.type === 'Identifier' ? name.name : undefined;
}

/** True for an expression that only names or builds a value. */
export function isPlainValue(node: Node): boolean {
  let inert = true;
  walk(node, (each) => {
    if (/Call|New|Await|Yield|Assignment|Update|Function|Method|Tagged|Sequence/.test(each.type))
      inert &&= isLocator(each);
    return each.type !== 'CallExpression';
  });
  return inert;
}

export function isLocator(node: Node): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  const name = calleeName(node) ?? '';
  const onLocator = FINDS.test(name)
    ? isPlainValue(node.callee.object)
    : NARROWS.test(name) && isLocator(node.callee.object);
  return onLocator && node.arguments.every(isPlainValue);
}

/** The selector of an action in the older form. A locator's own `fill` takes a text there, so it must be a page's. */
export function selectorOf(node: Node): Node | undefined {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { object } = node.callee;
  const owner = object.type === 'MemberExpression' ? object.property : object;
  const [first] = node.arguments;
  const isOfPage = owner.type === 'Identifier' && owner.name === 'page' && TAKES_SELECTOR.test(calleeName(node) ?? '');
  return isOfPage && first && isPlainValue(first) ? first : undefined;
}
