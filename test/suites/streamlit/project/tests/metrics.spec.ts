import { expect, test } from './orchard';

test('each region has its own figures', async ({ orchard }) => {
  const crates = orchard.metric('Crates');
  await expect(crates.getByTestId('stMetricValue')).toHaveText('825');
  await orchard.choose('South');
  await expect(crates.getByTestId('stMetricValue')).toHaveText('820');
  await expect(crates.getByTestId('stMetricDelta')).toHaveText('-50');
});
