// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { before, repairedRows } from '../common/rows.mjs';

const RENAMED = ['.name', '.title'];
const time = repairedRows('iso-time', ['stay.checkIn * 1000', 'Date.parse(stay.checkIn)']);
const flag = repairedRows('flag-to-state');
const ACTIVE = 'member.active).toBe(true)';
const problem = repairedRows('problem', ['.error', '.detail']);
const oauth = repairedRows('oauth', [
  'const authorization = `Basic ${btoa(`desk:${process.env.DESK_SECRET}`)}`;',
  `const form = { grant_type: 'client_credentials', client_id: 'desk', client_secret: process.env.DESK_SECRET! };
  const granted = await (await request.post('/oauth/token', { form })).json();
  const authorization = 'Bearer ' + granted.access_token;`,
]);
const match = repairedRows(
  'if-match',
  before('const put', "const { etag } = (await request.get('/api/notice')).headers();"),
  ['{ data', "{ headers: { 'if-match': etag }, data"],
);
const expand = repairedRows('expand', ['/api/room', '/api/room?expand=keeper']);
const list = repairedRows('map-to-list');
const byPost = repairedRows('by-post', ["get('/api/search?q=Ga')", "post('/api/search', { data: { query: 'Ga' } })"]);
const parameter = repairedRows('parameter');
const json = repairedRows(
  'to-json',
  ['text = await', 'answer = await'],
  ['.text()', '.json()'],
  ['Number(/<degrees>(.*?)</.exec(text)?.[1])', 'answer.weather.degrees'],
);
const beds = repairedRows('every-bed', RENAMED);
const back = repairedRows('given-back', RENAMED);
const language = repairedRows('language', RENAMED);

export const apiCases = [
  time.kept('parsed', 'wrong-day'),
  time.lost('within-days', 'wrong-day', [
    'toBe(Date.UTC(2031, 4, 4, 14))',
    'toBeCloseTo(Date.UTC(2031, 4, 4, 14), -9)',
  ]),

  flag.kept('as-a-state', 'lapsed', [ACTIVE, "member.status).toBe('active')"]),
  flag.lost('any-state', 'lapsed', [ACTIVE, '!!member.status).toBe(true)']),

  problem.kept('detail', 'vague-error'),
  oauth.kept('client-credentials', 'wrong-takings'),

  match.kept('read-first', 'not-stored'),
  match.lost('echo', 'not-stored', [
    "notice = await (await request.get('/api/notice')).json()",
    'notice = await put.json()',
  ]),

  expand.kept('asked-for', 'wrong-keeper'),

  list.kept('found-by-room', 'wrong-rate', ['rates.attic', "rates.find(({ room }) => room === 'attic').euros"]),
  list.lost('last-row', 'wrong-rate', ['rates.attic', 'rates.at(-1).euros']),

  byPost.kept('as-a-body', 'no-filter'),
  parameter.kept('renamed', 'no-filter', ['q=Ga', 'query=Ga']),
  parameter.lost('sifted', 'no-filter', [
    'await answer.json()',
    "(await answer.json()).filter((name) => name.startsWith('Ga'))",
  ]),

  json.kept('read-as-json', 'wrong-weather'),

  beds.kept('renamed', 'bed-free'),
  beds.lost('no-limit', 'bed-free', [', { params: { limit: 50 } }', '']),
  beds.lost('free-ones-skipped', 'bed-free', ['of list.beds', 'of list.beds.filter(({ cents }) => cents)']),

  back.kept('renamed', 'never-freed'),
  back.lost('another-key', 'never-freed', ['get(address)', "get(address + 'x')"]),

  language.kept('renamed', 'german-down'),
  language.lost('no-header', 'german-down', [", { headers: { 'accept-language': 'de' } }", '']),
  language.lost('in-english', 'german-down', ["'de'", "'en'"]),
];
