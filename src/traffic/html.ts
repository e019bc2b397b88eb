import { createRequire } from 'node:module';
import type { DefaultTreeAdapterTypes } from 'parse5';

function placesOfText(node: DefaultTreeAdapterTypes.Node): { startOffset: number; endOffset: number }[] {
  if ('childNodes' in node) return node.childNodes.flatMap(placesOfText);
  return node.nodeName === '#text' && node.sourceCodeLocation ? [node.sourceCodeLocation] : [];
}

/** The texts between the tags of some markup, as they are spelled there. Plain text is one such text. */
export function textsIn(markup: string): string[] {
  if (!markup.includes('<')) return [markup];
  const { parseFragment } = createRequire(import.meta.url)('parse5') as typeof import('parse5');
  const places = placesOfText(parseFragment(markup, { sourceCodeLocationInfo: true }));
  return places.map(({ startOffset, endOffset }) => markup.slice(startOffset, endOffset));
}
