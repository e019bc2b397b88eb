// Whole checks written anew, as a person or a coding agent writes them after an upgrade.
const HEAD = "import { expect, test } from '@playwright/test';\n";

export const TABLE = `${HEAD}
const PAGE_SIZE = 5;

test.describe('the table of guests', () => {
  test('the guests are paged, sorted and filtered', async ({ page }) => {
    const table = page.getByRole('table');
    const rows = table.locator('tbody').getByRole('row');
    const column = (index: number) => rows.locator(\`td:nth-child(\${index})\`);
    await page.goto('/guests');

    await test.step('paging', async () => {
      await expect(rows).toHaveCount(PAGE_SIZE);
      await expect(page.getByText('1 – 5 of 7', { exact: true })).toBeVisible();
      await page.getByRole('button', { name: 'Next page' }).click();
      await expect(rows).toHaveCount(2);
      await page.getByRole('button', { name: 'Previous page' }).click();
    });

    await test.step('sorting', async () => {
      await table.getByRole('button', { name: 'Name', exact: true }).click();
      await expect(column(1)).toHaveText(['Bella', 'Daisy', 'Luna', 'Milo', 'Otto']);
    });

    await test.step('filtering', async () => {
      await page.getByLabel('Filter').fill('large');
      await expect(column(2)).toHaveText(['Large', 'Large']);
    });
  });
});
`;

export const BOOKING_PAGE = `import { expect, type Locator, type Page } from '@playwright/test';

export interface Stay {
  name: string;
  size: string;
  nights: number;
  walks: boolean;
}

export class BookingPage {
  readonly submit: Locator;
  readonly errors: Locator;

  constructor(private readonly page: Page) {
    this.submit = page.getByRole('button', { name: 'Book' });
    this.errors = page.locator('mat-error');
  }

  async open() {
    await this.page.goto('/book');
    await expect(this.page.getByRole('heading', { name: 'Book a stay' })).toBeVisible();
  }

  async book(stay: Stay) {
    await this.page.getByLabel('Name').fill(stay.name);
    await this.page.getByRole('combobox', { name: 'Size' }).click();
    await this.page.getByRole('option', { name: stay.size }).click();
    await this.page.getByLabel('Nights').fill(String(stay.nights));
    await this.page.getByRole('checkbox', { name: 'Daily walks' }).setChecked(stay.walks);
    await this.submit.click();
  }

  async expectBooked(stay: Stay) {
    await expect(this.page.getByText(\`Booked \${stay.name}\`)).toBeVisible();
    await expect(this.page).toHaveURL(/\\/guests\\/\\d+$/);
    await expect(this.page.locator('mat-card-title')).toHaveText(stay.name);
    await expect(this.page.locator('mat-list-item')).toHaveText([
      \`Size: \${stay.size}\`,
      \`Nights: \${stay.nights}\`,
      \`Walks: \${stay.walks ? 'yes' : 'no'}\`,
    ]);
  }
}
`;

export const BOOK = `import { test as base, expect } from '@playwright/test';
import { BookingPage } from './support/booking-page';

const test = base.extend<{ booking: BookingPage }>({
  booking: async ({ page }, use) => {
    const booking = new BookingPage(page);
    await booking.open();
    await use(booking);
  },
});

test('an empty form says what is missing', async ({ booking }) => {
  await booking.submit.click();
  await expect(booking.errors).toHaveCount(2);
  await expect(booking.errors.first()).toHaveText('Give a name');
  await expect(booking.errors.last()).toHaveText('Pick a size');
});

test('a stay is booked', async ({ booking }) => {
  const stay = { name: \`Bruno \${Date.now()}\`, size: 'Large', nights: 6, walks: true };
  await booking.book(stay);
  await booking.expectBooked(stay);
});
`;

export const GUESTS_PAGE = `import { expect, type Page } from '@playwright/test';

export class GuestsPage {
  constructor(readonly page: Page) {}

  get names() {
    return this.page.locator('tbody tr td:first-child');
  }

  get question() {
    return this.page.getByRole('dialog');
  }

  async open() {
    await this.page.goto('/guests');
    await this.names.first().waitFor();
  }

  async askToEnd(name: string) {
    await this.page.getByRole('button', { name: \`Actions for \${name}\` }).click();
    await this.page.getByRole('menuitem', { name: 'End stay' }).click();
    await expect(this.question.getByRole('heading')).toHaveText(\`End the stay of \${name}?\`);
  }

  async answer(choice: 'Keep' | 'End stay') {
    await this.question.getByRole('button', { name: choice }).click();
    await expect(this.question).toHaveCount(0);
  }
}
`;

export const END = `${HEAD}import { GuestsPage } from './support/guests-page';

test('a stay ends only once that is confirmed', async ({ page }) => {
  const guests = new GuestsPage(page);
  await guests.open();

  await guests.askToEnd('Milo');
  await guests.answer('Keep');
  await page.reload();
  await expect(page.getByRole('cell', { name: 'Milo', exact: true })).toBeVisible();

  await guests.askToEnd('Milo');
  await guests.answer('End stay');
  await expect(page.getByText('Milo has gone home')).toBeVisible();
  await page.reload();
  await expect(guests.names).toHaveText(['Rex', 'Bella', 'Luna', 'Otto', 'Daisy']);
});
`;

export const SETTINGS = `${HEAD}
test('settings are kept', async ({ page }) => {
  const reminders = page.getByRole('switch', { name: 'Send reminders' });
  const threeMeals = page.getByRole('radio', { name: 'Three meals' });
  await page.goto('/settings');
  await expect(reminders).not.toBeChecked();
  await reminders.click();
  await threeMeals.check();

  const saved = page.waitForResponse((response) => response.url().endsWith('/api/settings') && response.request().method() === 'PUT');
  await page.getByRole('button', { name: 'Save' }).click();
  expect((await saved).ok()).toBeTruthy();
  await expect(page.getByText('Settings saved')).toBeVisible();

  await page.reload();
  await expect(reminders).toBeChecked();
  await expect(threeMeals).toBeChecked();
});
`;

export const CARE = `${HEAD}
const DIETS = ['No grain', 'No chicken', 'Soft food'];

test.beforeEach(({ page }) => page.goto('/care'));

test('the care plan opens at the walks', async ({ page }) => {
  await expect(page.getByRole('tab', { name: 'Walks', exact: true })).toHaveAttribute('aria-selected', 'true');
});

test('the care plan shows diets', async ({ page }) => {
  await page.getByRole('tab', { name: 'Food' }).click();
  await expect(page.getByLabel('Diets').locator('mat-chip')).toHaveText(DIETS);
  await expect(page.getByLabel('Diets').locator('mat-chip').filter({ visible: true })).toHaveCount(DIETS.length);
});

test('the care plan shows medicine', async ({ page }) => {
  await page.getByRole('tab', { name: 'Health' }).click();
  await page.getByRole('button', { name: 'Medicine' }).click();
  await expect(page.getByText('2 tablets with breakfast', { exact: true })).toBeVisible();
});
`;

export const OWNERS = `${HEAD}
test('an owner is found by a part of the name', async ({ page }) => {
  await page.goto('/owners');
  const field = page.getByRole('combobox', { name: 'Owner' });
  const found = page.waitForResponse(/\\/api\\/owners/);
  await field.fill('mart');
  await found;

  const options = page.getByRole('option');
  await expect(options.first()).toBeVisible();
  for (const option of await options.all()) {
    await expect(option).toContainText(/mart/i);
  }

  await options.last().click();
  await expect(field).toHaveValue('Martin Osei');
  await expect(page.locator('mat-card')).toHaveText('Phone 555 0111');
});
`;

export const QUOTE = `${HEAD}
const stay = { day: 'June 14, 2031', nights: 3, rate: 32 };
const euros = (amount: number) => new Intl.NumberFormat('en', { style: 'currency', currency: 'EUR' }).format(amount);

test('a quote follows the dates', async ({ page }) => {
  await page.goto('/quote');
  await page.getByRole('button', { name: 'Open calendar' }).click();
  await page.getByRole('button', { name: stay.day }).click();
  await page.getByRole('textbox', { name: 'Nights' }).fill(\`\${stay.nights}\`);
  await page.getByRole('button', { name: 'Next', exact: true }).click();

  const card = page.locator('mat-card');
  await expect(card.locator('mat-card-subtitle')).toHaveText('From 14 June 2031');
  await expect(card.locator('mat-card-title')).toHaveText(euros(stay.nights * stay.rate));
});
`;

export const SIGN_IN = `import { expect, type Page, test } from '@playwright/test';

const { KEEPER_PASSWORD = '' } = process.env;

async function signIn(page: Page, password: string) {
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test.beforeEach(async ({ page }) => {
  await page.goto('/takings');
  await expect(page).toHaveURL(/\\/sign-in$/);
});

test('a wrong password is refused', async ({ page }) => {
  await signIn(page, 'not-the-password');
  await expect(page.getByText('Wrong password', { exact: true })).toBeVisible();
  await expect(page).toHaveURL(/\\/sign-in/);
});

test('the keeper sees the takings', async ({ page }) => {
  await signIn(page, KEEPER_PASSWORD);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Takings');
  await expect(page.locator('mat-card-title')).toHaveText(/^€[1-9][\\d,]*\\.\\d\\d$/);
});
`;

export const OUTAGE = `${HEAD}
test('an outage is shown, and can be got over', async ({ page }) => {
  await page.route('**/api/guests', (route) => route.fulfill({ status: 503, body: '' }), { times: 1 });
  await page.goto('/guests');
  const alert = page.getByRole('alert');
  await expect(alert).toContainText('could not be loaded');
  await expect(page.getByRole('progressbar')).toHaveCount(0);

  await alert.getByRole('button', { name: 'Try again' }).click();
  await expect(page.locator('tbody tr')).toHaveCount(5);
  await expect(alert).not.toBeVisible();
});
`;
