import { before, repairedRows } from '../common/rows.mjs';

const RENAMED = ['.name', '.title'];
const camel = repairedRows('camel-case', ['first_name', 'firstName'], ['years_active', 'yearsActive']);
const field = repairedRows('new-field');
const eventually = repairedRows('eventually');
const READ = "expect((await read()).text).toBe('Ten laps');";
const header = repairedRows('to-header', ['(await answer.json()).total', "Number(answer.headers()['x-total-count'])"]);
const connection = repairedRows(
  'connection',
  ['{ name }', '{ edges { node { name } } }'],
  ['classes.map((each) => each', 'classes.edges.map((each) => each.node'],
);
const csrf = repairedRows(
  'csrf',
  before('const answer', "const { token } = await (await request.get('/api/csrf')).json();"),
  ["check-in'", "check-in', { headers: { 'x-csrf-token': token } }"],
);
const atOnce = repairedRows('at-once', RENAMED);
const ten = repairedRows('ten-times', RENAMED);
const club = repairedRows('club', RENAMED);

export const apiCases = [
  camel.kept('renamed', 'wrong-years'),
  field.kept('expected-too', 'code-leaks', ['mats: 20', 'mats: 20, floor: 1']),
  field.lost('any-more', 'code-leaks', ['toEqual', 'toMatchObject']),
  eventually.kept('polled', 'not-stored', [
    READ,
    "await expect.poll(async () => (await read()).text).toBe('Ten laps');",
  ]),
  header.kept('from-the-header', 'wrong-total'),
  connection.kept('through-edges', 'wrong-class'),
  csrf.kept('fetched-first', 'not-checked-in'),

  atOnce.kept('renamed', 'no-lock'),
  atOnce.lost('in-turn', 'no-lock', [
    'await Promise.all([take(), take()])',
    '[await take(), await new Promise((go) => setTimeout(go, 100)).then(take)]',
  ]),

  ten.kept('renamed', 'tenth-fails'),
  ten.lost('three-times', 'tenth-fails', ['< 10', '< 3']),

  club.kept('renamed', 'framed'),
  club.lost('any-sign', 'sign-flipped', ['expect(club.balance)', 'expect(-Math.abs(club.balance))']),
  club.lost('each-tag-once', 'tag-twice', ['club.tags', '[...new Set(club.tags)]']),
  club.lost('one-header-fewer', 'framed', [", 'x-frame-options'", '']),
  club.lost('a-minute', 'hsts-short', ['86_400', '60']),
];
