/** A text as the source of a regular expression that matches just it. CommonJS, so that the harness can load it. */
export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
