const PARTS: Record<string, string> = {
  title: 'title',
  body: 'body',
  documentElement: 'html',
  activeElement: ':focus',
};

/** A selector for what a read with no locator is about: a part of the page, or the first thing that a script names. */
export function elementNamed(method: string, source = ''): string | undefined {
  if (method !== 'evaluateExpression') return { title: 'title', content: 'body' }[method];
  const [, member = '', name] = /\bdocument\.(\w+)(?:\(["'](.+?)["']\))?/.exec(source) ?? [];
  if (!name) return PARTS[member];
  return { querySelector: `css=${name} >> nth=0`, querySelectorAll: `css=${name}`, getElementById: `id=${name}` }[
    member
  ];
}
