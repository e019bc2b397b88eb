import { X509Certificate } from 'node:crypto';
import { expect, test } from './vault';

test('a certificate is issued for the names that were asked for', async ({ vault }) => {
  const saved = await vault.post('pki/roles/web', { allowed_domains: 'shop.test', allow_subdomains: true });
  expect(saved.status()).toBe(204);

  const { data } = await vault.write('pki/issue/web', {
    common_name: 'www.shop.test',
    alt_names: 'cdn.shop.test',
    ttl: '72h',
  });
  const certificate = new X509Certificate(data.certificate);
  expect(certificate.subject).toBe('CN=www.shop.test');
  expect(certificate.subjectAltName).toContain('DNS:cdn.shop.test');
  const hoursLeft = (Date.parse(certificate.validTo) - Date.now()) / 3_600_000;
  expect(hoursLeft).toBeGreaterThan(48);
});
