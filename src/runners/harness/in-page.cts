// These functions are sent to the browser as source text, so each may use only its arguments and the DOM.
import type { PageElement, PageSnapshot } from '../../model/page.js';

/** Describes the frame's elements, and says which of them are the `subjects`. */
export function snapshotPage(subjects: Element[]): { snapshot: PageSnapshot; subjects: number[] } {
  const MAX_ELEMENTS = 2500;
  const fold = (text: string | null | undefined, length: number) =>
    (text ?? '').replace(/\s+/g, ' ').trim().slice(0, length);
  const elements: PageElement[] = [];
  const indexes = new Map<Element, number>();
  const wanted = new Set<Node>();
  for (const subject of subjects) {
    for (let node: Node | null = subject; node; node = node.parentNode ?? (node as ShadowRoot).host) wanted.add(node);
  }
  const labelOf = (element: Element) => {
    let before = element.previousSibling;
    while (before && (before.nodeType === Node.COMMENT_NODE || !before.textContent?.trim()))
      before = before.previousSibling;
    const named = document.getElementById(element.getAttribute('aria-labelledby') ?? '');
    const label = named ?? (element as HTMLInputElement).labels?.[0] ?? before;
    return fold(element.getAttribute('aria-label') ?? label?.textContent, 60);
  };
  const visit = (root: ParentNode, parent: number, prefix: string) => {
    const counts = new Map<string, number>();
    for (const element of Array.from(root.children)) {
      const tag = element.localName;
      counts.set(tag, (counts.get(tag) ?? 0) + 1);
      const dull = /^(script|style|link|meta|noscript|template|path|br)$/.test(tag) || elements.length >= MAX_ELEMENTS;
      if (dull && !wanted.has(element)) continue;
      const path = `${prefix}${tag}:${counts.get(tag)}`;
      const box = element.getBoundingClientRect();
      const { visibility, clip, clipPath } = getComputedStyle(element);
      const control = /^(input|select|textarea)$/.test(tag) && element.getAttribute('type') !== 'password';
      const index = elements.length;
      indexes.set(element, index);
      elements.push({
        tag,
        parent,
        path,
        attributes: Object.fromEntries(
          Array.from(element.attributes)
            .filter(({ name }) => !/^(style|srcset|d|nonce|value|on.*)$/.test(name))
            .map(({ name, value }) => [name, value.slice(0, subjects.includes(element) ? 4000 : 200)]),
        ),
        text: fold(element.textContent, 400),
        label: labelOf(element),
        ...(control && element.getAttribute('type') !== 'hidden'
          ? { value: (element as HTMLInputElement).value.slice(0, 400) }
          : {}),
        visible: box.width > 0 && box.height > 0 && visibility !== 'hidden',
        ...(/^rect\((\d+px), \1, \1, \1\)$/.test(clip) || clipPath === 'inset(50%)' ? { clipped: true } : {}),
      });
      if (element.shadowRoot) visit(element.shadowRoot, index, `${path}/#shadow/`);
      visit(element, index, `${path}/`);
    }
  };
  visit(document, -1, '');
  return { snapshot: { url: location.href, elements }, subjects: subjects.flatMap((each) => indexes.get(each) ?? []) };
}
