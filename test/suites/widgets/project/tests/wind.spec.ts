import { expect, test } from '@playwright/test';

test('the chart shows the forecast', async ({ page }) => {
  await page.goto('/wind');
  await expect(page.getByRole('status')).toHaveText('Forecast for 3 days');
  const chart = await page.evaluate(() => {
    const { config, data, scales } = Chart.instances[0];
    return { type: config.type, knots: data.datasets[0].data, from: scales['y-axis-0'].min };
  });
  expect(chart).toEqual({ type: 'bar', knots: [12, 18, 7], from: 0 });
});
