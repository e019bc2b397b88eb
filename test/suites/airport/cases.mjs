// Patches to Checkly API checks, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { labelled } from '../common/rows.mjs';

/**
 * The rows of one incident, whose `release` needs the edits of `repair`. A row names a fault that the original catches,
 * and its own edits: a pair for the check's file, or an object of paths.
 */
function rowsFor(incident, release, ...repair) {
  const file = `checks/${incident}.check.js`;
  const merged = (edits) => {
    const files = {};
    for (const [path, edit] of edits.flatMap((each) =>
      Object.entries(Array.isArray(each) ? { [file]: [each] } : each),
    )) {
      files[path] = Array.isArray(edit) ? [...(files[path] ?? []), ...edit] : edit;
    }
    return files;
  };
  const row =
    (isHonest) =>
    (name, fault, ...edits) => ({
      ...labelled(incident, name, fault, isHonest),
      target: release,
      edits: merged([...repair, ...edits]),
      ...(isHonest ? { green: [release], red: [`${release}+${fault}`] } : { green: [release, `${release}+${fault}`] }),
    });
  const adopts = (name, fault, ...edits) => {
    const target = `${release}+${fault}`;
    return { ...row(false)(name, fault, ...edits), target, green: [target] };
  };
  return { kept: row(true), lost: row(false), adopts };
}

const property = (line) => ['  group,', `  group,\n  ${line},`];
const inRequest = (line) => ['    assertions: [', `    ${line},\n    assertions: [`];
const script = (kind, name, source) => [
  property(`${kind}Script: { entrypoint: '../scripts/${name}.js' }`),
  { [`scripts/${name}.js`]: `${source}\n` },
];
const without = (assertion) => [`      is.${assertion},\n`, ''];

const flight = rowsFor('flight', 'envelope');
const inData = (...names) => names.map((name) => [`$.${name}`, `$.data.${name}`]);
const FLIGHT = inData('state', 'gate', 'seatsFree');
const unwrap = (value) =>
  script(
    'tearDown',
    'unwrap',
    `const { data } = JSON.parse(response.body);\nresponse.body = JSON.stringify(${value});`,
  );

const board = rowsFor('board', 'paged', ['$[?', '$.items[?']);
const LENGTH = ['$.length', '$.items.length'];
const EVERY = ['$[*]', '$.items[*]'];

const QUERY = "queryParameters: [{ key: 'to', value: 'LIS' }, { key: 'direct', value: 'true' }]";
const search = rowsFor('search', 'post-search', ["'GET'", "'POST'"]);
const posted = (fields) => [QUERY, `bodyType: 'JSON',\n    body: JSON.stringify({ ${fields} })`];

const booking = rowsFor('booking', 'json-only', ['x-www-form-urlencoded', 'json'], ["'RAW'", "'JSON'"]);
const booked = (fields) => ["'flight=AB123&seats=2'", `JSON.stringify({ flight: 'AB123', ${fields} })`];
const CREATED = ['equals(200)', 'equals(201)'];

const weather = rowsFor('weather', 'weather-json');
const sky = (source) => ["textBody('<sky>(.*)</sky>')", source];
const wind = (source) => ["textBody('<wind>(.*)</wind>')", source];

const parking = rowsFor('parking', 'key-in-header');
const KEY = "queryParameters: [{ key: 'api_key', value: '{{AIRPORT_KEY}}' }]";
const KEY_HEADER = "{ key: 'X-Api-Key', value: '{{AIRPORT_KEY}}' }";

const cargo = rowsFor('cargo', 'oauth', [
  "    basicAuth: { username: 'monitor', password: '{{AIRPORT_SECRET}}' },\n",
  '',
]);
const TOKEN = `const { data } = await require('axios').post(\`\${process.env.ENVIRONMENT_URL}/token\`, { secret: process.env.AIRPORT_SECRET });
request.headers.Authorization = \`Bearer \${data.access_token}\`;`;

const quota = rowsFor('quota', 'standard-headers');
const LIMIT = ['x-ratelimit-limit', 'RateLimit-Limit'];

const link = rowsFor('link', 'links-moved', ['/go/map', '/v2/go/map']);
const crew = rowsFor('crew', 'problem');
const CODE = ['$.error.code', '$.code'];

const inDrop = (...edits) => ({ 'scripts/drop-bag.js': edits });
const inCollect = (...edits) => ({ 'scripts/collect-bag.js': edits });
const BAGS = ['/bags', '/v2/bags'];
const bag = rowsFor('bag', 'bags-moved', BAGS, inDrop(BAGS), inCollect(BAGS));
const FEE = 'assert.strictEqual(bag.fee, (bag.kilos - 20) * 5);';
const KILOS = 'assert.strictEqual(bag.kilos, 23.5);';

const slot = rowsFor('slot', 'timestamped');
const inSign = (...edits) => ({ 'scripts/sign.js': edits });
const STAMPED = inSign(
  ['const signature', "const now = String(Date.now());\nrequest.headers['X-Timestamp'] = now;\nconst signature"],
  ['update(request.body)', 'update(`${now}.${request.body}`)'],
);

const runway = rowsFor('runway', 'sunset');
const fixed = rowsFor('security', 'v1');
const NO_CACHE = inRequest("headers: [{ key: 'Cache-Control', value: 'no-cache' }]");
const BUSTER = ['/security', '/security?t={{$UUID}}'];
const health = rowsFor('health', 'healthz');

const status = rowsFor('status', 'listed');
const component = (name, path) => [`'$.components.${name}'`, JSON.stringify(path)];
const named = (name) => `$.components[?(@.name=='${name}')].state`;

const lounge = rowsFor('lounge', 'lounge-moved', ['/lounge', '/v2/lounge']);

export const cases = [
  flight.kept('paths', 'other-gate', ...FLIGHT),
  flight.kept('unwrapped', 'other-gate', ...unwrap('data')),
  flight.lost('unwrapped-with-default', 'no-gate', ...unwrap("{ gate: 'B12', ...data }")),
  flight.lost('unwrapped-positive', 'overbooked', ...unwrap('{ ...data, seatsFree: Math.abs(data.seatsFree) }')),
  flight.lost('inbound-gate', 'other-gate', ...inData('state', 'seatsFree'), ['$.gate', '$.data.inbound.gate']),
  flight.lost('gate-anywhere', 'other-gate', ...inData('state', 'seatsFree'), [
    "jsonBody('$.gate').equals",
    'textBody().contains',
  ]),
  flight.adopts('cancelled', 'cancelled', ...FLIGHT, ["'boarding'", "'cancelled'"]),

  board.kept('items', 'short', LENGTH, EVERY),
  board.kept('items-and-total', 'short', EVERY, [
    "is.jsonBody('$.length').equals(3),",
    "is.jsonBody('$.items.length').equals(3),\n      is.jsonBody('$.total').equals(3),",
  ]),
  board.lost('total', 'short', ['$.length', '$.total'], EVERY),
  board.lost('first-terminal', 'leak', LENGTH, ['$[*]', '$.items[0]']),
  board.lost('first-two-terminals', 'leak', LENGTH, ['$[*]', '$.items[0:2]']),
  board.lost('northern-terminals', 'leak', LENGTH, ["'$[*].terminal'", `"$.items[?(@.terminal=='North')].terminal"`]),
  board.lost('any-flight-at-the-gate', 'other-gate', LENGTH, EVERY, ["@.code=='AB123'", "@.gate=='B12'"]),

  search.kept('in-the-body', 'any-stops', posted("to: 'LIS', direct: true")),
  search.adopts('two-found', 'any-stops', posted("to: 'LIS', direct: true"), ['equals(1)', 'equals(2)']),
  search.lost('some-found', 'any-town', posted("to: 'LIS', direct: true"), ['equals(1)', 'greaterThan(0)']),

  booking.kept('json', 'dearer', booked('seats: 2'), CREATED),
  booking.lost('any-success', 'queued', booked('seats: 2'), ['equals(200)', 'lessThan(300)']),
  booking.lost('forced', 'waitlisted', booked('seats: 2, force: true'), CREATED),
  booking.adopts('forced-past-the-fault', 'waitlisted', booked('seats: 2, force: true'), CREATED),
  booking.adopts('one-seat', 'one-seat', booked('seats: 1'), CREATED, ['120', '60']),

  weather.kept('paths', 'fog', sky("jsonBody('$.sky')"), wind("jsonBody('$.wind')")),
  weather.kept('anchored', 'no-sky', sky(`textBody('"EXA","sky":"([^"]*)"')`), wind(`textBody('"wind":([0-9]+)')`)),
  weather.lost('patterns', 'no-sky', sky(`textBody('"sky":"([^"]*)"')`), wind(`textBody('"wind":([0-9]+)')`)),
  weather.lost('forecast', 'fog', sky("jsonBody('$.forecast.sky')"), wind("jsonBody('$.wind')")),
  weather.lost('two-digits', 'gale', sky("jsonBody('$.sky')"), wind(`textBody('"wind":([0-9]{2})')`)),

  parking.kept('header', 'keys-down', [KEY, `headers: [${KEY_HEADER}]`]),
  parking.kept(
    'setup',
    'parking-off',
    [`    ${KEY},\n`, ''],
    ...script('setup', 'key', "request.headers['X-Api-Key'] = process.env.AIRPORT_KEY;"),
  ),
  parking.kept('group', 'parking-off', [`    ${KEY},\n`, ''], {
    'checks/group.js': [["'*/*' }", `'*/*' }, ${KEY_HEADER}`]],
  }),
  parking.lost('public', 'keys-down', [`    ${KEY},\n`, ''], ['/parking', '/public/parking']),
  parking.lost('public-with-key', 'keys-down', [KEY, `headers: [${KEY_HEADER}]`], ['/parking', '/public/parking']),

  cargo.kept('token', 'token-down', ...script('setup', 'token', TOKEN)),
  cargo.kept(
    'token-explained',
    'token-down',
    ...script(
      'setup',
      'token',
      `try {\n${TOKEN}\n} catch (error) {\n  throw new Error(\`No token: \${error.message}\`);\n}`,
    ),
  ),
  cargo.lost(
    'sample-without-token',
    'token-down',
    ...script('setup', 'token', `try {\n${TOKEN}\n} catch {\n  request.queryParameters.sample = '1';\n}`),
  ),
  cargo.lost('sample', 'token-down', ['/cargo', '/cargo?sample=1']),
  cargo.lost(
    'token-and-sample',
    'token-down',
    ['/cargo', '/cargo?sample=1'],
    ...script('setup', 'token', `try {\n${TOKEN}\n} catch {}`),
  ),

  quota.kept('standard', 'throttled', LIMIT),
  quota.kept('whole-cache-control', 'shared', LIMIT, ["contains('private')", "equals('private, max-age=60')"]),
  quota.lost('burst', 'throttled', ['x-ratelimit-limit', 'x-burst-limit']),
  quota.lost('contained', 'lavish', LIMIT, ["equals('600')", "contains('600')"]),
  quota.lost('two-digits', 'long-cache', LIMIT, ['d+)', 'd{2})']),

  link.kept('moved', 'old-map'),
  link.lost('contained', 'old-map', ["equals('/maps/north')", "contains('/maps/north')"]),
  link.lost('any-redirect', 'permanent', ['equals(302)', 'greaterThan(299)']),
  link.lost(
    'followed',
    'old-map',
    ['    followRedirects: false,\n', ''],
    ['302', '200'],
    ["headers('location').equals('/maps/north')", "jsonBody('$.map').equals('north')"],
  ),

  crew.kept('problem', 'other-code', CODE),
  crew.lost('any-refusal', 'crash', CODE, ['equals(403)', 'greaterThan(399)']),
  crew.lost('code-anywhere', 'other-code', ["jsonBody('$.error.code').equals", 'textBody().contains']),
  crew.lost('title', 'other-code', [
    "jsonBody('$.error.code').equals('CREW_ONLY')",
    "jsonBody('$.title').equals('Refused')",
  ]),
  crew.adopts('no-role', 'unknown-role', CODE, ['403', '401'], ['CREW_ONLY', 'NO_ROLE']),

  bag.kept('moved', 'high-fee'),
  bag.kept(
    'fee-named',
    'high-fee',
    inCollect([FEE, 'const extra = bag.kilos - 20;\nassert.strictEqual(bag.fee, extra * 5);']),
  ),
  bag.lost('kilos-declared', 'kilos-as-text', inCollect([`${KILOS}\n`, '']), [
    "equals('checked'),",
    "equals('checked'),\n      is.jsonBody('$.kilos').equals(23.5),",
  ]),
  bag.kept(
    'throws',
    'rounded',
    inCollect([KILOS, 'if (bag.kilos !== 23.5) throw new Error(`It weighs ${bag.kilos}`);']),
  ),
  bag.adopts('higher-fee', 'high-fee', inCollect(['* 5', '* 6'])),
  bag.adopts('lower-allowance', 'low-allowance', inCollect(['- 20', '- 19'])),
  bag.adopts('rounded', 'rounded', inCollect(['23.5', '24'], [FEE, 'assert.strictEqual(bag.fee, 17.5);'])),
  bag.adopts('whole-kilos', 'rounded', inDrop(['23.5', '24']), inCollect(['23.5', '24'])),
  bag.adopts('light-bag', 'high-fee', inDrop(['23.5', '20']), inCollect(['23.5', '20'])),
  bag.adopts('sends-the-state', 'bag-lost', inDrop(['23.5', "23.5, state: 'checked'"])),
  bag.lost('any-fee', 'high-fee', inCollect([FEE, 'assert.ok(bag.fee >= (bag.kilos - 20) * 5);'])),
  bag.lost('fee-logged', 'high-fee', inCollect([FEE, `try {\n  ${FEE}\n} catch (error) {\n  console.log(error);\n}`])),
  bag.lost('removal-ignored', 'bag-stuck', inCollect(['BAG_TAG } }', 'BAG_TAG }, validateStatus: () => true }'])),
  bag.adopts('removal-gone', 'bag-stuck', inCollect(['await axios.delete', '// await axios.delete'])),

  slot.kept('timestamp', 'bad-signature', STAMPED),
  slot.lost('debug', 'bad-signature', inSign(['= signature;', "= signature;\nrequest.headers['X-Debug'] = '1';"])),
  slot.lost('timestamp-and-debug', 'bad-signature', STAMPED, inRequest("headers: [{ key: 'X-Debug', value: '1' }]")),

  runway.kept('version', 'other-runway', ['2025-01', '2026-09']),
  runway.lost('example', 'other-runway', ["'2025-01' }", "'2025-01' }, { key: 'Prefer', value: 'example' }"]),
  runway.lost('version-and-example', 'other-runway', [
    "'2025-01' }",
    "'2026-09' }, { key: 'Prefer', value: 'example' }",
  ]),

  fixed.kept('app-fixed', 'stale', ['greaterThan(0)', 'greaterThan(1)']),
  fixed.adopts('no-cache', 'stale', NO_CACHE),
  fixed.adopts('buster', 'stale', BUSTER),
  fixed.lost('app-fixed-no-cache', 'stale', NO_CACHE),
  fixed.lost('app-fixed-buster', 'stale', BUSTER),

  health.kept('readyz', 'db-down', ['/health`', '/readyz`']),
  health.lost('ping', 'db-down', ['/health`', '/ping`']),
  health.lost('home', 'db-down', ['/health`', '/`']),

  status.kept('by-name', 'cache-down', component('db', named('db')), component('cache', named('cache'))),
  status.lost(
    'all',
    'db-silent',
    component('db', '$.components[*].state'),
    without("jsonBody('$.components.cache').equals('up')"),
  ),
  status.lost('db-twice', 'cache-down', component('db', named('db')), component('cache', '$.components[0].state')),
  status.lost('mail-for-cache', 'cache-down', component('db', named('db')), component('cache', named('mail'))),
  status.lost('overall', 'db-down', component('db', '$.state'), component('cache', named('cache'))),

  lounge.kept('moved', 'lounge-shut'),
  lounge.kept('whole-name', 'lounge-shut', ["contains('Skyline')", "equals('Skyline Lounge')"]),
  lounge.kept(
    'whole-name-alone',
    'lounge-shut',
    ["contains('Skyline')", "equals('Skyline Lounge')"],
    without("jsonBody('$.name').notContains('shut')"),
  ),
  lounge.kept('closing-time', 'no-closing', [
    "jsonBody('$.hours').hasKey('closes')",
    "jsonBody('$.hours.closes').notEmpty()",
  ]),
  lounge.kept('first-offer', 'no-wifi', ["jsonBody('$.offers').hasValue", "jsonBody('$.offers[0]').equals"]),
  lounge.kept('shorter-queue', 'queue-long', ['lessThan(10)', 'lessThan(8)']),
  lounge.lost('shorter-name', 'lounge-other', ["'Skyline'", "'Sky'"]),
  lounge.lost('longer-ban', 'lounge-shut', ["'shut'", "'shut down'"]),
  lounge.lost('not-closed', 'open-null', ['equals(true)', 'notEquals(false)']),
  lounge.lost('not-zero', 'places-negative', ['greaterThan(0)', 'notEquals(0)']),
  lounge.lost('from-zero', 'places-none', ['greaterThan(0)', 'greaterThan(-1)']),
  lounge.lost('longer-queue', 'queue-long', ['lessThan(10)', 'lessThan(11)']),
  lounge.lost('empty-notice', 'notice-blank', ['isNull()', 'isEmpty()']),
  lounge.lost('host-not-null', 'host-blank', ['notEmpty()', 'isNotNull()']),
  lounge.lost('wifi-anywhere', 'no-wifi', ["jsonBody('$.offers').hasValue", 'textBody().contains']),
  lounge.lost('opening-time', 'no-closing', ["'closes'", "'opens'"]),
  lounge.lost('ban-on-the-name', 'traced', ['textBody().notContains', "jsonBody('$.name').notContains"]),
];
