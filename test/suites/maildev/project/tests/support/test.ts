import { test as base } from '@playwright/test';
import { Inbox } from './inbox';
import { mailboxOf } from './mailbox';

export const test = base.extend<{ inbox: Inbox; mailbox: ReturnType<typeof mailboxOf> }>({
  inbox: async ({ page }, use) => {
    await page.goto('/');
    await use(new Inbox(page));
  },
  mailbox: ({ request }, use) => use(mailboxOf(request)),
});

export { expect } from '@playwright/test';
