import { expect, test } from '../lib/fixtures.js';
import { downloadLines, figure, startExport } from '../lib/ui.js';

test('the weekly report shows its figures and exports them', async ({ page, desk }) => {
  await page.goto('/#/reports');
  await page.getByLabel('Period').selectOption('last-week');
  await expect(page).toHaveURL(/#\/reports\?range=last-week$/);
  await expect(figure(page, 'solved')).toHaveText('42');
  await expect(figure(page, 'first-reply')).toHaveText('1h 35m');

  const job = await startExport(page);
  await expect.poll(() => desk.exportState(job)).toBe('done');
  expect(await downloadLines(page)).toEqual(['agent,solved', 'Priya Nair,25', 'Tomas Berg,17']);
});
