import { expect, test } from '../support/fixtures';

const releases = (packages: { name: string; version: string }[]) =>
  packages.map(({ name, version }) => `${name}@${version}`).sort();

test('a visitor is listed the public packages only', async ({ webApi }) => {
  expect(releases(await webApi.get('packages'))).toEqual(['acme-http@2.1.0', 'acme-logger@1.4.0']);
});

test('a member is listed the private packages too', async ({ webApi }) => {
  const session = await webApi.signIn(process.env.REGISTRY_USER!, process.env.REGISTRY_PASSWORD!);
  expect(session.username).toBe(process.env.REGISTRY_USER);
  expect(releases(await webApi.get('packages'))).toContain('@acme/billing@3.2.1');
});

test('the sidebar describes the latest release', async ({ webApi }) => {
  const sidebar = await webApi.get('sidebar/acme-http');
  expect(sidebar.latest.version).toBe('2.1.0');
  expect(sidebar.latest.dependencies).toEqual({ 'acme-logger': '^1.4.0' });
  expect(Object.keys(sidebar.versions)).toEqual(['2.0.0', '2.1.0']);
});
