import type { APIRequestContext } from '@playwright/test';
import { expect, test } from './fixtures';

async function ignore(rest: APIRequestContext, patterns: string[]) {
  await expect(await rest.post('/rest/db/ignores?folder=invoices', { data: { ignore: patterns } })).toBeOK();
  await expect(await rest.post('/rest/db/scan?folder=invoices')).toBeOK();
}

test.afterEach(({ rest }) => ignore(rest, []));

test('an ignored file is not counted', async ({ rest }) => {
  const status = async () => (await rest.get('/rest/db/status?folder=invoices')).json();
  await ignore(rest, ['march.txt']);
  await expect.poll(async () => (await status()).localFiles).toBe(2);
});
