import { expect, test } from '@playwright/test';

test('an order is checked and placed', async ({ page }) => {
  const form = page.locator('form');
  const submit = form.getByRole('button');

  await test.step('the terms are required', async () => {
    await page.goto('/checkout');
    await expect(submit).not.toBeEnabled();
    await form.getByText('I accept the terms').click();
    await expect(form.getByRole('checkbox')).toBeChecked();
  });

  await test.step('a name and an address are required', async () => {
    await form.getByRole('textbox', { name: 'Email' }).fill('iris');
    await submit.click();
    const problems = page.getByRole('alert');
    await expect(problems).toHaveCount(2);
    expect(await problems.allTextContents()).toEqual(['Name is required', 'Enter a valid email']);
  });

  await test.step('the order is placed', async () => {
    await form.getByRole('textbox', { name: 'Full name' }).fill('Iris Blom');
    await form.getByRole('textbox', { name: 'Email' }).fill('iris@example.test');
    await form.getByLabel('Express').check();
    const [response] = await Promise.all([page.waitForResponse('**/data/orders'), submit.click()]);
    expect(response.status()).toBe(201);
    const { number } = await response.json();
    expect(number).toMatch(/^B-\d+$/);
    await expect(page).toHaveURL(`/thanks?order=${number}`);
    await expect(page.getByRole('heading')).toHaveText('Thank you, Iris Blom');
    await expect(page.getByRole('main').locator('p')).toHaveText([`Order ${number}`, 'Delivery: Express']);
  });
});
