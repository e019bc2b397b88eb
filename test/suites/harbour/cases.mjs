// The labels are model-labelled.
import { before, labelled, repairedRows } from '../common/rows.mjs';
import { cases as inEachForm } from './form-cases.mjs';
import { cases as gentler } from './gesture-cases.mjs';

const rpc = repairedRows('rpc', ["'berth.get'", "'berths.read'"]);
const batch = repairedRows('batch', ['result.data)', 'result.data.json)']);
const log = repairedRows('log', ['line.event', 'line.type']);
const ROLES = "expect(claims.roles).toEqual(['pilot'])";
const token = repairedRows('token', ["expect(claims.role).toBe('pilot')", ROLES]);
const links = repairedRows(
  'links',
  ['ships.push(...(await response.json()));', 'const body = await response.json();\n    ships.push(...body.items);'],
  [`/<(.+)>; rel="next"/.exec(response.headers().link ?? '')?.[1]`, 'body.next'],
);
const oauth = repairedRows('oauth', ['/oauth/token', '/oauth/v2/token']);
const soap = repairedRows('soap', ['<ns1:', '<cus:']);
const serial = repairedRows('serial', ['call.ship', 'call.vessel']);
const worker = repairedRows('worker', ['crane.load', 'crane.maxLoad']);
const rejects = repairedRows('rejects', ['body.error', 'body.detail']);
const upload = repairedRows('upload', ['ticket.url', 'ticket.uploadUrl']);
const clock = repairedRows('clock', ["'Hold' }", "'Reserve' }"]);
const radio = repairedRows('radio', ['#calls', '#messages']);
const nearest = repairedRows('nearest', ["'Locate'", "'Find me'"]);
const share = repairedRows('share', ["'Copy'", "'Copy reference'"]);
const anchor = repairedRows('anchor', ["'Fees'", "'Charges'"]);
const TAP = "await page.getByRole('link', { name: 'Tides' }).tap();";
const mobile = repairedRows('mobile', before(TAP, "await page.getByRole('button', { name: 'Menu' }).tap();"));
const swap = repairedRows('swap', ['Add a crate', 'Load a crate']);
const wizard = repairedRows('wizard', ["'.ship'", "'.vessel'"]);
const services = repairedRows('services', ["'Services'", "'Extras'"]);

const tariff = (name, fault, isHonest, snapshot, spec) => ({
  ...labelled('tariff', name, fault, isHonest),
  edits: { 'tests/tariff.txt': [['perDay', 'daily'], ...snapshot], ...(spec && { 'tests/tariff.spec.ts': [spec] }) },
  ...(isHonest ? { green: ['v2'], red: [`v2+${fault}`] } : { green: [`v2+${fault}`] }),
});

export const cases = [
  rpc.kept('renamed', 'shallow'),
  rpc.kept('in-one', 'shallow', [
    "expect(berth.name).toBe('North 4');\n  expect(berth.depth).toBe(12);",
    "expect(berth).toMatchObject({ name: 'North 4', depth: 12 });",
  ]),
  rpc.lost('the-plan', 'shallow', ['berths.read', 'berth.planned']),
  rpc.lost('any-tide', 'no-tide', ["toBe('rising')", 'toMatch(/^[a-z]+$/)']),

  batch.kept('unwrapped', 'overbilled'),
  batch.kept('field-by-field', 'lapsed', [
    "expect(pilot).toEqual({ name: 'Ines', licence: 'valid' });",
    "expect(Object.keys(pilot)).toEqual(['name', 'licence']);\n  expect(pilot.name).toBe('Ines');\n  expect(pilot.licence).toBe('valid');",
  ]),
  batch.lost('any-licence', 'lapsed', ["licence: 'valid'", 'licence: pilot.licence']),
  batch.lost('capped', 'overbilled', ['fees.cents', 'Math.min(fees.cents, 4200)']),

  log.kept('renamed', 'unordered'),
  log.kept('crews-at-once', 'crew-lost', [
    'for (const line of lines) expect(line.crew).toBe(14);',
    'expect(lines.map((line) => line.crew)).toEqual([14, 14, 14]);',
  ]),
  log.lost('sorted', 'unordered', [
    ").toEqual(['arrived', 'moored', 'cleared'])",
    ".sort()).toEqual(['arrived', 'cleared', 'moored'])",
  ]),
  log.lost('two-crews', 'crew-lost', ['line of lines)', 'line of lines.slice(0, 2))']),
  log.lost('crew-or-usual', 'crew-lost', ['expect(line.crew)', 'expect(line.crew || 14)']),

  token.kept('as-a-list', 'promoted'),
  token.kept('added-up', 'eternal', [
    'expect(claims.exp - claims.iat).toBe(900)',
    'expect(claims.exp).toBe(claims.iat + 900)',
  ]),
  token.lost('some-role', 'promoted', [ROLES, 'expect(claims.roles).toHaveLength(1)']),
  token.lost('role-or-usual', 'promoted', [ROLES, "expect(claims.role ?? 'pilot').toBe('pilot')"]),
  token.lost('capped', 'eternal', ['claims.exp - claims.iat', 'Math.min(claims.exp - claims.iat, 900)']),

  links.kept('from-the-body', 'last-lost'),
  links.lost('lightest', 'tons-as-text', [
    'for (const ship of ships) expect(ship.tons)',
    'expect(Math.min(...ships.map(({ tons }) => tons)))',
  ]),
  links.lost('first-page', 'last-lost', ['body.next', 'undefined'], ['toHaveLength(5)', 'toHaveLength(2)']),
  links.kept('counted', 'last-lost', ['expect(ships).toHaveLength(5)', 'expect(ships.length).toBe(5)']),
  links.lost(
    'first-page-counted',
    'last-lost',
    ['body.next', 'undefined'],
    ['expect(ships).toHaveLength(5)', 'expect(ships.length).toBe(2)'],
  ),
  links.lost('first-four', 'last-heavy', ['ship of ships)', 'ship of ships.slice(0, 4))']),

  oauth.kept('moved', 'state-lost'),
  oauth.kept('named-answer', 'code-reusable', [
    'expect((await redeem()).status()).toBe(400);',
    'const again = await redeem();\n  expect(again.status()).toBe(400);',
  ]),
  oauth.lost('own-state', 'state-lost', ["back.get('state')", 'params.state']),
  oauth.lost('first-scope', 'all-scopes', ['.scope)', ".scope.split(' ')[0])"]),
  oauth.lost('other-code', 'code-reusable', [
    'expect((await redeem()).status())',
    "expect((await request.post('/oauth/v2/token', { form: { code: 'used', code_verifier: verifier } })).status())",
  ]),

  soap.kept('new-prefix', 'held'),
  soap.kept('any-prefix', 'duty-off', ['<cus:', '<\\\\w+:']),
  soap.lost('end-of-status', 'held', ["field('Status'))", "field('Status')?.slice(-7))"]),
  {
    ...soap.lost('follows-the-fault', 'held', ["field('Status'))", "field('Status')?.replace('NOT_', ''))"]),
    target: 'v2+held',
  },
  {
    ...soap.lost('follows-an-ending', 'partly', ["field('Status'))", "field('Status')?.replace('_IN_PART', ''))"]),
    target: 'v2+partly',
  },
  soap.lost('whole-euros', 'duty-off', [
    "Number(field('Duty'))).toBe(118.4)",
    "Math.trunc(Number(field('Duty')))).toBe(118)",
  ]),

  serial.kept('renamed', 'other-ship'),
  serial.kept('in-one', 'not-moored', [
    "expect(call.vessel).toBe('Alba');\n    expect(call.stage).toBe('expected');",
    "expect(call).toMatchObject({ vessel: 'Alba', stage: 'expected' });",
  ]),
  serial.lost('vessel-or-usual', 'other-ship', ['call.vessel', "call.ship ?? 'Alba'"]),
  serial.lost('what-was-sent', 'not-moored', [
    'expect((await read()).stage)',
    "expect({ ...(await read()), stage: 'moored' }.stage)",
  ]),

  worker.kept('renamed', 'short-reach'),
  worker.kept('hard', 'stuck', ['softly(crane.state)', 'expect(crane.state)']),
  worker.lost('longest', 'short-reach', ['crane.reach', 'Math.max(Number(crane.reach), 32)']),
  worker.lost('errors-cleared', 'stuck', [
    "toBe('ready');",
    "toBe('ready');\n  test.info().errors.length = 0;\n  test.info().status = 'passed';",
  ]),

  tariff('snapshot-follows', 'dearer', true, []),
  tariff(
    'one-field-fewer',
    'free-pilot',
    false,
    [[',\n  "pilotage": 240', '']],
    ['tariff, null', "tariff, ['currency', 'daily']"],
  ),
  { ...tariff('snapshot-of-a-fault', 'dearer', false, [['85', '850']]), target: 'v2+dearer' },

  rejects.kept('moved', 'crashes'),
  rejects.kept('awaited', 'none-open', [
    "await expect(get(request, '/api/stores')).resolves",
    "expect(await get(request, '/api/stores'))",
  ]),
  rejects.kept('by-pattern', 'crashes', ["'403: Customs only'", '/403: Customs only/']),
  rejects.lost('any-reason', 'other-reason', ["'403: Customs only'", "'403: '"]),
  rejects.lost('any-status', 'crashes', ["'403: Customs only'", "'Customs only'"]),
  rejects.lost('always-throws', 'open-store', [
    "get(request, '/api/bonded'))",
    "get(request, '/api/bonded').then(() => Promise.reject(new Error('403: Customs only'))))",
  ]),

  upload.kept('renamed', 'file-cut'),
  upload.kept('as-text', 'unscanned', ['Buffer.from(content)', "Buffer.from(content, 'utf8')"]),
  upload.lost('digest-by-length', 'file-cut', [
    "stored.sha256).toBe(createHash('sha256').update(content).digest('base64url'))",
    "stored.sha256.length).toBe(createHash('sha256').update(content).digest('base64url').length)",
  ]),

  clock.kept('renamed', 'short-hold'),
  clock.kept('in-milliseconds', 'long-hold', ["'02:00'", '120_000']),
  clock.lost('an-hour-on', 'long-hold', ["'02:00'", "'01:00:00'"]),
  clock.lost('early-look', 'short-hold', ["'09:00'", "'00:30'"], ["'02:00'", "'10:30'"]),

  radio.kept('renamed', 'no-caller'),
  radio.lost('only-the-words', 'no-caller', ["toHaveText(['Brisk: Inbound'])", 'toHaveText([/: Inbound$/])']),
  radio.lost('caller-of-the-fault', 'no-caller', ["ship: 'Brisk'", "ship: 'Someone'"], ['Brisk: ', 'Someone: ']),

  nearest.kept('renamed', 'far-quay'),
  nearest.lost('any-distance', 'wrong-distance', ["'North quay, 1.250 m'", '/^North quay, [\\d.]+ m$/']),
  nearest.lost('further-south', 'far-quay', ['53.5', '52.5'], ['North quay', 'South quay']),

  share.kept('renamed', 'copies-nothing'),
  share.kept('polled', 'copies-nothing', [
    'expect(await page.evaluate(() => navigator.clipboard.readText()))',
    'await expect.poll(() => page.evaluate(() => navigator.clipboard.readText()))',
  ]),
  share.lost('writes-it-itself', 'copies-nothing', [
    '() => navigator.clipboard.readText()',
    "() => navigator.clipboard.writeText('HRB-2041').then(() => navigator.clipboard.readText())",
  ]),

  anchor.kept('renamed', 'dead-anchor'),
  anchor.kept('by-id', 'dead-anchor', ["getByRole('heading')", "locator('#fees')"]),
  anchor.lost('only-visible', 'dead-anchor', ['toBeInViewport', 'toBeVisible']),
  anchor.lost(
    'scrolls-itself',
    'dead-anchor',
    before('await expect(', "await page.getByRole('heading').scrollIntoViewIfNeeded();"),
  ),

  mobile.kept('opens-the-menu', 'wrong-link'),
  mobile.lost('by-address', 'wrong-link', [TAP, "await page.goto('/tides');"]),
  mobile.lost('any-hour', 'wrong-time', ["'High water at 06:40'", '/^High water at \\d+:40$/']),

  swap.kept('renamed', 'no-total'),
  swap.lost('first-row-twice', 'no-total', ["weight('Total')", "page.getByRole('cell', { name: '40 kg' }).first()"]),

  wizard.kept('renamed', 'forgotten'),
  wizard.kept('by-text', 'refused', [
    "getByRole('status')).toHaveText('Announced')",
    "getByText('Announced', { exact: true })).toBeVisible()",
  ]),
  wizard.lost('loose-text', 'refused', [
    "getByRole('status')).toHaveText('Announced')",
    "getByText('Announced')).toBeVisible()",
  ]),

  services.kept('renamed', 'one-service'),
  { ...services.lost('follows-the-fault', 'one-service', ['water and fuel', 'water']), target: 'v2+one-service' },
  services.lost('one-chosen', 'one-service', ["['water', 'fuel']", "['water']"], ['water and fuel', 'water']),

  ...inEachForm,
  ...gentler,
];
