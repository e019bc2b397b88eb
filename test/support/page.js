import { parse } from 'parse5';

const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');

/** A page as the harness would describe it. */
export function pageOf(html) {
  const elements = [];
  const visit = (root, parent, prefix) => {
    const children = root.childNodes.filter(({ tagName }) => tagName);
    for (const [i, node] of children.entries()) {
      const tag = node.tagName;
      const path = `${prefix}${tag}:${children.slice(0, i + 1).filter(({ tagName }) => tagName === tag).length}`;
      const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
      const label = i > 0 ? textOf(children[i - 1]).slice(0, 60) : '';
      visit(
        node,
        elements.push({ tag, parent, path, attributes, text: textOf(node), label, visible: true }) - 1,
        `${path}/`,
      );
    }
  };
  visit(parse(`<h1>Orders</h1>${html}`), -1, '');
  return { url: 'http://app.test/', elements };
}
