import { compareSources } from '../../dist/lint/compare.js';

/** A project's files from their texts. A text of null leaves the file out. */
export const filesOf = (texts) =>
  new Map(Object.entries(texts).flatMap(([name, text]) => (text === null ? [] : [[name, Buffer.from(text)]])));

/** A spec with one test that opens a page and then does `body`. */
export const spec = (body, top = '') => `import { test, expect } from '@playwright/test';
${top}
test('cart', async ({ page, request }, info) => {
  await page.goto('/cart');
  const total = page.getByTestId('total');
  const order = await (await request.get('/order')).json();
  ${body}
});
`;

/** The gravest finding of a change, as `VERDICT code`, or `none`. `after` holds only what differs. */
export function gravest(before, after, options) {
  const [first] = compareSources(filesOf(before), filesOf({ ...before, ...after }), options);
  return first ? `${first.verdict} ${first.code}` : 'none';
}
