import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasChecklyConfig, loadChecklyChecks, ProjectLoadError } from '../../dist/project/checkly/load.js';
import { InputError } from '../../dist/support/errors.js';
import { siteWith } from '../support/checkly-site.js';
import { folder } from '../support/cli.js';

const CONFIG = `import { defineConfig } from 'checkly'
import { Frequency } from 'checkly/constructs'
export default defineConfig({
  projectName: 'All kinds',
  logicalId: 'all-kinds',
  checks: {
    frequency: Frequency.EVERY_5M,
    locations: ['us-east-1'],
    ignoreDirectoriesMatch: ['retired/**'],
    browserChecks: { testMatch: 'pages/*.spec.ts' },
    playwrightConfig: { timeout: 20000, use: { baseURL: process.env.ENVIRONMENT_URL } },
    playwrightConfigPath: './playwright.config.ts',
    playwrightChecks: [{ logicalId: 'suite', name: 'Suite', pwTags: ['@a', '@b'], pwProjects: 'chromium' }],
  },
})`;

const CHECKS = `import * as c from 'checkly/constructs'
import { item } from './factory'
const hook = new c.WebhookAlertChannel('hook', { name: 'Hook', url: 'https://hooks.test/very-secret', method: 'POST' })
const group = new c.CheckGroupV2('group', {
  name: 'Group',
  muted: true,
  locations: ['eu-west-1'],
  privateLocations: ['office'],
  tags: ['shop'],
  alertChannels: [hook, c.AlertChannel.fromId(7)],
  alertEscalationPolicy: c.AlertEscalationBuilder.runBasedEscalation(3),
  environmentVariables: [{ key: 'A', value: 'group' }, { key: 'B', value: 'group' }],
  apiCheckDefaults: { url: '{{ENVIRONMENT_URL}}/v1', assertions: [c.AssertionBuilder.statusCode().equals(200)] },
})
for (const id of ['one', 'two']) item(id, group)
new c.MaintenanceWindow('night', { name: 'Night', tags: ['shop'], startsAt: new Date('2030-01-01'), endsAt: new Date('2030-01-02') })
new c.UrlMonitor('home', { name: 'Home', testOnly: true, frequency: c.Frequency.EVERY_30S, request: { url: 'https://shop.test' } })
new c.MultiStepCheck('steps', { name: 'Steps', code: { entrypoint: './steps.spec.ts' } })
new c.BrowserCheck('inline', { name: 'Inline', code: { content: '// inline spec' } })
new c.TcpMonitor('db', { name: 'Db', request: { hostname: 'db.test', port: 5432, assertions: [c.TcpAssertionBuilder.responseTime().lessThan(90)] } })
const late = new c.UrlMonitor('late', { name: 'Late', request: { url: 'https://shop.test' } })
late.activated = false`;

const FACTORY = `import { ApiCheck, AssertionBuilder } from 'checkly/constructs'
export const item = (id: string, group: any) =>
  new ApiCheck('item-' + id, {
    name: id,
    group,
    environmentVariables: [{ key: 'B', value: 'check' }],
    setupScript: { entrypoint: './setup.ts' },
    request: { method: 'GET', url: '{{GROUP_BASE_URL}}/' + id, assertions: [
      AssertionBuilder.jsonBody('$.id').equals(id),
    ] },
  })`;

const PLAIN_CONFIG = `export default { projectName: 'p', logicalId: 'p' }`;

async function load(files, options) {
  const { site, close } = siteWith(files, options);
  try {
    return await loadChecklyChecks(site);
  } finally {
    close();
  }
}

describe('a project with every kind of check', () => {
  let opened;
  let checks;
  const requirement = (id, key) => checks[id].requirements.find((each) => each.key === key);

  beforeAll(async () => {
    opened = siteWith(
      {
        'checkly.config.ts': CONFIG,
        'playwright.config.ts': 'export default {}',
        'checks/all.check.ts': CHECKS,
        'checks/factory.ts': FACTORY,
        'checks/setup.ts': '// setup',
        'checks/steps.spec.ts': '// steps',
        'pages/cart.spec.ts': '// cart',
        'retired/old.check.ts': 'throw new Error("loaded")',
      },
      { env: { ENVIRONMENT_URL: 'http://target.test' } },
    );
    checks = Object.fromEntries((await loadChecklyChecks(opened.site)).map((check) => [check.id, check]));
  });
  afterAll(() => opened.close());

  it('finds each check, also from factories, loops and patterns', () => {
    expect(Object.fromEntries(Object.values(checks).map(({ id, kind }) => [id, kind]))).toEqual({
      'item-one': 'api',
      'item-two': 'api',
      home: 'url',
      late: 'url',
      steps: 'multistep',
      inline: 'browser',
      'pages/cart.spec.ts': 'browser',
      db: 'other',
      suite: 'suite',
    });
  });

  it('applies the group and the config, and says where each value is set', () => {
    const at = (file, line) => ({ file, line });
    expect(checks['item-one']).toMatchObject({
      entries: ['checks/setup.ts'],
      locations: ['eu-west-1', 'office'],
      env: { A: 'group', B: 'check', CHECK_NAME: 'one', CHECK_TYPE: 'API' },
    });
    expect(requirement('item-one', 'muted')).toMatchObject({ value: true, location: at('checks/all.check.ts', 6) });
    expect(requirement('item-one', 'frequency')).toMatchObject({ value: 300, location: at('checkly.config.ts', 7) });
    expect(requirement('item-one', 'escalation.delay').value).toBe(600);
    expect(requirement('item-one', 'maintenanceWindows').value).toHaveLength(1);
    expect(requirement('home', 'maintenanceWindows').value).toEqual([]);
    expect(requirement('home', 'frequency').value).toBe(30);
    expect(requirement('home', 'testOnly').value).toBe(true);
    expect(checks['item-one'].plan.definition.assertions.map(({ stack }) => stack[0])).toEqual([
      at('checks/all.check.ts', 13),
      at('checks/factory.ts', 9),
    ]);
  });

  it('reads what a deploy would send, not what the constructor was given', () => {
    expect(requirement('late', 'activated').value).toBe(false);
  });

  it('names alert channels without their destinations', () => {
    expect(requirement('item-one', 'alertChannels').value).toEqual([
      expect.stringMatching(/^WEBHOOK \w{12} on failure$/),
      expect.stringMatching(/^WEBHOOK \w{12} on recovery$/),
      'account channel 7',
    ]);
    expect(JSON.stringify(checks)).not.toContain('very-secret');
  });

  it('plans Playwright runs', () => {
    expect(checks.steps.plan).toMatchObject({
      config: null,
      files: ['checks/steps.spec.ts'],
      degradable: true,
      settings: { timeout: 20000, expect: { timeout: 5000 }, use: { baseURL: 'http://target.test' } },
    });
    expect(fs.readFileSync(path.join(opened.site.dir, checks.inline.plan.files[0]), 'utf8')).toBe('// inline spec');
    expect(checks.suite).toMatchObject({
      file: 'checkly.config.ts',
      plan: { config: 'playwright.config.ts', grep: '@a|@b', projects: ['chromium'] },
    });
  });

  it('keeps the requirements of a kind that it cannot run', () => {
    expect(checks.db.plan).toBeNull();
    expect(requirement('db', 'assertions.responseTime').value).toBe(90);
  });
});

describe.concurrent('a project that does not load', () => {
  const twice = `import { UrlMonitor } from 'checkly/constructs'
for (const name of 'ab') new UrlMonitor('same', { name, request: { url: 'https://a.test' } })`;

  it.each([
    ['throws', 'throw new Error("no such account")', /a\.check\.mjs.*no such account/],
    ['ends the process', 'process.exit(0)', /ended the process with code 0/],
    ['uses a logical ID twice', twice, /"same" already exists/],
  ])('names the cause where it %s', async (_, source, cause) => {
    const config = `export default { projectName: 'p', logicalId: 'p', checks: { checkMatch: '*.check.mjs' } }`;
    const error = await load({ 'checkly.config.mjs': config, 'a.check.mjs': source }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ProjectLoadError);
    expect(error.message).toMatch(cause);
  });

  it('is bad input where checkly is not installed', async () => {
    const lender = folder();
    const error = await load({ 'checkly.config.ts': PLAIN_CONFIG }, { lender }).catch((thrown) => thrown);
    fs.rmSync(lender, { recursive: true });
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain('npm install --save-dev checkly');
  });
});

it('knows a Checkly project by a config in its own folder', () => {
  expect(hasChecklyConfig(new Map([['checkly.config.mjs', Buffer.alloc(0)]]))).toBe(true);
  expect(hasChecklyConfig(new Map([['docs/checkly.config.ts', Buffer.alloc(0)]]))).toBe(false);
});
