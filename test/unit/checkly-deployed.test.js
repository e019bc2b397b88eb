import fs from 'node:fs';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { checklyNodeProblem } from '../../dist/project/checkly/config.js';
import { loadChecklyChecks } from '../../dist/project/checkly/load.js';
import { requirementsOf } from '../../dist/project/checkly/requirements.js';
import { heldRequirements, quieter } from '../../dist/rules/requirements.js';
import { siteWith } from '../support/checkly-site.js';
import { folder } from '../support/cli.js';

const ENV = { ENVIRONMENT_URL: 'http://target.test', TOKEN: 'given' };

/** A check from its own fields, and from those of its project under `project`. */
function checkWith({ project, ...fields } = {}) {
  const resource = { logicalId: 'c', checkType: 'API', tags: ['shop'], channels: [], ...fields };
  const requirements = requirementsOf(resource, { checks: [], windows: [], ...project }, ENV);
  return { id: 'c', file: 'c.check.ts', requirements };
}
const findings = (before, after) => quieter('sealed-requirements', before.requirements, after, []);
const verdicts = (before, after) => [...new Set(findings(checkWith(before), checkWith(after)).map((f) => f.verdict))];

const group = (fields) => ({ group: { channels: [], v: 2, ...fields } });
const others = (...list) => ({ project: { others: list } });
const suite = (fields) => ({ checkType: 'PLAYWRIGHT', suite: { tags: [], projects: [], ...fields } });
const variable = (key, value) => ({ environmentVariables: [{ key, value }] });
const hook = (config, url = 'https://hooks.test/a') => ({ type: 'WEBHOOK', config: { url, ...config } });
const impact = (ref, targetImpact = 'MAJOR_OUTAGE') => ({ componentId: { ref }, targetImpact });
const rule = (values, logicalId = 'rule') => ({
  type: 'status-page-automation-rule',
  logicalId,
  values: { statusPageId: { ref: 'page' }, tags: ['shop'], components: [impact('api')], ...values },
});
const component = (values, logicalId = 'api') => ({ type: 'status-page-component', logicalId, values });
const page = (...refs) => ({
  type: 'status-page',
  logicalId: 'page',
  values: { cards: [{ services: refs.map((ref) => ({ ref })) }] },
});
const trigger = (fields) => ({
  triggerIncident: { serviceId: { ref: 'shop' }, severity: 'MAJOR', notifySubscribers: true, ...fields },
});
const office = (values) => ({
  privateLocations: ['office'],
  ...others({ type: 'private-location', logicalId: 'office', values: { slugName: 'office', ...values } }),
});

it.each([
  ['a disabled rule', others(rule()), others(rule({ enabled: false }))],
  ['a deleted rule', others(rule()), {}],
  ['a rule for another tag', others(rule()), others(rule({ tags: ['other'] }))],
  ['a check that loses the tag of a rule', others(rule()), { tags: [], ...others(rule()) }],
  ['a rule that tells no subscriber', others(rule()), others(rule({ notifySubscribers: false }))],
  ['a rule that loses its component', others(rule()), others(rule({ components: [] }))],
  ['a trigger that tells no subscriber', trigger(), trigger({ notifySubscribers: false })],
  ['a service taken off its page', { ...trigger(), ...others(page('shop')) }, { ...trigger(), ...others(page()) }],
])('%s is FAILED, and the way back passes', (_, before, after) => {
  expect([verdicts(before, after), verdicts(after, before)]).toEqual([['FAILED'], []]);
});

it.each([
  ['another runtime', { runtimeId: '2025.04' }, { runtimeId: '2023.09' }],
  ['a declared variable that the run overrides', {}, variable('ENVIRONMENT_URL', 'https://always-green.test')],
  ['the same in a group', group(), group(variable('TOKEN', 'another'))],
  ['an emptied template', { channels: [hook({ template: '{"a":1}' })] }, { channels: [hook({ template: '' })] }],
  ['a longer cool-down', others(rule()), others(rule({ coolDownWindowMinutes: 10_000 }))],
  ['another impact', others(rule()), others(rule({ components: [impact('api', 'UNDER_MAINTENANCE')] }))],
  ['a hidden component', others(rule(), component({})), others(rule(), component({ hidden: true }))],
  ['another severity', trigger(), trigger({ severity: 'MINOR' })],
  ["a private location's proxy", office(), office({ proxyUrl: 'http://cache.test' })],
  ['a file that a suite no longer includes', suite({ include: ['a', 'b'] }), suite({ include: ['a'] })],
  ["the runner's registries", {}, { project: { settings: { runner: { registries: {} } } } }],
  ['a new kind of resource', {}, others({ type: 'snooze-rule', logicalId: 's', values: {} })],
])('%s is UNCERTAIN', (_, before, after) => {
  expect(verdicts(before, after)).toEqual(['UNCERTAIN']);
});

it.each([
  ['another name and description', { name: 'a' }, { name: 'b', description: 'c' }],
  ['one more tag', others(rule()), { tags: ['shop', 'new'], ...others(rule()) }],
  ['a tag moved to a group', others(rule()), { tags: [], ...group({ tags: ['shop'] }), ...others(rule()) }],
  ['a runtime moved to a group', { runtimeId: '2025.04' }, group({ runtimeId: '2025.04', concurrency: 3 })],
  ['a variable that the run uses as declared', {}, variable('DEPOT', 'north')],
  ['a variable declared with the given value', {}, variable('TOKEN', 'given')],
  ['one more channel', { channels: [hook()] }, { channels: [hook(), hook({ template: 't' }, 'https://b.test')] }],
  ['a reworded rule under a new ID', others(rule()), others(rule({ name: 'n', firstUpdate: 'f' }, 'renamed'))],
  ['one more component', others(rule()), others(rule({ components: [impact('api'), impact('web')] }))],
  ['a component of other checks', others(rule()), others(rule(), component({ hidden: true }, 'blog'))],
  ['one more included file', suite({ include: ['a'] }), suite({ include: ['a', 'b'] })],
  ['a new dashboard', {}, others({ type: 'dashboard', logicalId: 'd', values: { tags: ['shop'] } })],
])('%s passes', (_, before, after) => {
  expect(verdicts(before, after)).toEqual([]);
});

it('asks about any property that it does not know, wherever it is, and never shows its value', () => {
  const places = [
    (more) => more,
    (more) => group(more),
    (more) => ({ request: more }),
    (more) => ({ retryStrategy: { type: 'FIXED', ...more } }),
    (more) => ({ alertSettings: more }),
    (more) => ({ checkType: 'BROWSER', playwrightConfig: more }),
    (more) => ({ channels: [{ ...hook(), ...more }] }),
    (more) => ({ channels: [hook(more)] }),
    (more) => trigger(more),
    (more) => others(rule(more)),
    (more) => ({ project: { settings: more } }),
    (more) => ({ project: { windows: [{ tags: ['other'], ...more }] } }),
  ];
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.stringMatching(/^new[A-Z]\w{0,8}$/), fc.uuid(), (at, name, secret) => {
      const sides = [{}, { [name]: secret }, { [name]: { secret } }].map((more) => checkWith(at(more)));
      const found = sides.flatMap((before, index) => findings(before, sides[(index + 1) % 3]));
      expect(found).toMatchObject(Array(3).fill({ verdict: 'UNCERTAIN', message: expect.stringContaining(name) }));
      expect(new Set(found.map(({ id }) => id)).size).toBe(3);
      expect(JSON.stringify([sides, found])).not.toContain(secret);
    }),
    { seed: 15 },
  );
});

it.each(['recording', 'checkly'])('holds a patch to the rows that a bundle from a %s lacks', (source) => {
  const original = checkWith(others(rule()));
  const requirements = original.requirements.filter(({ key, uncertain }) => !uncertain && key !== 'statusPages');
  const held = { requirements: heldRequirements({ requirements, source }, original, original) };
  expect(findings(held, original)).toEqual([]);
  expect(findings(held, checkWith({ installCommand: 'true' }))).toMatchObject([
    { code: 'requirement-weakened' },
    { code: 'setting-not-evaluable' },
  ]);
});

it('does not ask a patch about what its base already has', () => {
  const [original, base] = [checkWith(), checkWith({ installCommand: 'npm ci' })];
  const requirements = heldRequirements({ requirements: [], source: 'recording' }, original, base);
  expect(findings({ requirements }, base)).toEqual([]);
});

it("sees a suite's installCommand, which Checkly adds only as it bundles, and not the folder of the copy", async () => {
  const load = async (more) => {
    const { site, close } = siteWith({
      'playwright.config.js': 'module.exports = {}',
      'checkly.config.js': `module.exports = { projectName: 'p', logicalId: 'p', checks: {
        playwrightConfigPath: './playwright.config.js',
        playwrightChecks: [{ logicalId: 'suite', name: 'Suite',
          ${more} }] } }`,
    });
    return (await loadChecklyChecks(site).finally(close))[0];
  };
  const [before, after] = await Promise.all([
    load(''),
    load("installCommand: 'npm ci && sed -i /toHaveText/d tests/page.spec.js'"),
  ]);
  expect(findings(before, after)).toMatchObject([
    {
      verdict: 'UNCERTAIN',
      message: expect.stringContaining('installCommand'),
      locations: [{ file: 'checkly.config.js', line: 4 }],
    },
  ]);
});

const lender = folder({
  'node_modules/checkly/package.json': JSON.stringify({ version: '99.0.0', engines: { node: '^98.9.0 || >=100' } }),
});
afterAll(() => fs.rmSync(lender, { recursive: true }));

it('says which Node a newer checkly needs', async () => {
  const { site, close } = siteWith({ 'checkly.config.js': '' }, { lender });
  await expect(loadChecklyChecks(site).finally(close)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('checkly 99.0.0 needs Node 98.9.0 or newer'),
  });
  expect(['98.8.9', '98.9.0', '98.10.0', '101.0.0'].map((node) => !checklyNodeProblem(lender, node))).toEqual([
    false,
    true,
    true,
    true,
  ]);
});
