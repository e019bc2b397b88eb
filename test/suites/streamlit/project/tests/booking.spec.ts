import { expect, test } from './orchard';

test('a booking is held to its limit', async ({ page, orchard }) => {
  const buyer = `Grocer ${Date.now()}`;
  const book = async (crates: number) => {
    await page.getByRole('spinbutton', { name: 'Crates wanted' }).fill(String(crates));
    await page.locator('button[kind=secondaryFormSubmit]:has(> div > p)').click();
  };
  await orchard.open('Booking');
  await page.getByLabel('Buyer').fill(buyer);
  await book(51);
  await expect(page.getByRole('alert')).toHaveText('At most 50 crates');
  await book(50);
  await expect(page.getByRole('alert')).toHaveText(`Booked 50 crates for ${buyer}`);
});
