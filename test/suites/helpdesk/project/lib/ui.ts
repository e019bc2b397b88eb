import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';

export const ticketRow = (page: Page, subject: string) => page.getByRole('row').filter({ hasText: subject });

export const toast = (page: Page) => page.getByRole('status');

export const figure = (page: Page, name: string) => page.getByTestId(name);

export async function assignTo(page: Page, ticket: Locator, agent: string) {
  await ticket.getByRole('button', { name: 'Assign' }).click();
  const dialog = page.getByRole('dialog', { name: 'Assign ticket' });
  await dialog.getByLabel('Agent').selectOption({ label: agent });
  const saved = page.waitForResponse((response) => response.url().endsWith('/assignee'));
  await dialog.getByRole('button', { name: 'Save' }).click();
  return saved;
}

export async function startExport(page: Page): Promise<string> {
  const started = page.waitForResponse('**/api/exports');
  await page.getByRole('button', { name: 'Export' }).click();
  return (await (await started).json()).id;
}

export async function downloadLines(page: Page): Promise<string[]> {
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download CSV' }).click();
  const text = await readFile(await (await download).path(), 'utf8');
  return text.trim().split('\n');
}
