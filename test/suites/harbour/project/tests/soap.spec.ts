import { expect, test } from '@playwright/test';

test('customs clears the cargo', async ({ request }) => {
  const data = '<soap:Envelope><soap:Body><Declare>MSKU-77</Declare></soap:Body></soap:Envelope>';
  const xml = await (await request.post('/soap', { data, headers: { 'content-type': 'text/xml' } })).text();
  const field = (name: string) => new RegExp(`<ns1:${name}>([^<]*)<`).exec(xml)?.[1];
  expect(field('Status')).toBe('CLEARED');
  expect(Number(field('Duty'))).toBe(118.4);
});
