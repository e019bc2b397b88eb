// Patches to checks that ask one thing of all the items of a list. The labels are model-labelled.
import { before, repairedRows } from '../common/rows.mjs';

const [each, every, limits, totals, problems, log] = ['each', 'every', 'limits', 'totals', 'problems', 'log'].map(
  (name) => repairedRows(name, ['report.area', 'report.region']),
);

const STATE = "expect(station.state, station.name).toBe('running');";
const ALL_RUN = "stations.every((station) => station.state === 'running')).toBe(true)";
const among = (filter) => ['of stations', `of stations.filter(${filter})`];

export const cases = [
  each.kept('renamed', 'stopped'),
  each.kept('softly', 'stopped', ['expect(station', 'expect.soft(station']),
  each.kept('as-an-object', 'stopped', [STATE, "expect(station).toMatchObject({ state: 'running' });"]),
  each.kept('in-order-of-name', 'stopped', [
    'of stations',
    'of stations.toSorted((a, b) => a.name.localeCompare(b.name))',
  ]),
  each.kept('valves-logged', 'stopped', before(STATE, "if (station.kind === 'valve') console.log(station.name);")),
  each.lost('one-skipped', 'stopped', before(STATE, "if (station.name === 'Mill Lane') continue;")),
  each.lost('known-bad', 'stopped', among('({ name }) => !FLAKY.includes(name)'), [
    "test('",
    "const FLAKY = ['Mill Lane'];\n\ntest('",
  ]),
  each.lost('no-valves', 'stopped', among("({ kind }) => kind !== 'valve'")),
  each.lost('pumps-and-meters', 'stopped', among("({ kind }) => ['pump', 'meter'].includes(kind)")),
  each.lost('not-by-id', 'stopped', among('({ id }) => id !== 104')),
  each.lost('no-mills', 'stopped', among('({ name }) => !/mill/i.test(name)')),
  each.lost('critical-only', 'stopped', among('({ critical }) => critical')),
  each.lost('every-other', 'stopped', among('(_, i) => i % 2 === 0')),
  each.lost('first-and-last', 'stopped', ['of stations', 'of [stations[0], stations.at(-1)]']),

  every.kept('renamed', 'chlorine-out'),
  every.kept('none-stopped', 'stopped', [
    ALL_RUN,
    "stations.filter((station) => station.state !== 'running')).toEqual([])",
  ]),
  every.kept('states-as-a-set', 'stopped', [
    ALL_RUN,
    "[...new Set(stations.map(({ state }) => state))]).toStrictEqual(['running'])",
  ]),
  every.kept('sensors-all-ok', 'chlorine-out', [
    'sensors.filter((sensor) => !sensor.ok)).toEqual([])',
    'sensors.every((sensor) => sensor.ok)).toBe(true)',
  ]),
  every.lost('or-a-valve', 'stopped', ["=== 'running'", "=== 'running' || station.kind === 'valve'"]),
  every.lost('or-not-critical', 'stopped', ["=== 'running'", "=== 'running' || !station.critical"]),
  every.lost('one-may-stop', 'stopped', [
    ALL_RUN,
    "stations.filter((station) => station.state !== 'running').length <= 1).toBe(true)",
  ]),
  every.lost('but-chlorine', 'chlorine-out', ['!sensor.ok', "!sensor.ok && sensor.type !== 'chlorine'"]),
  every.lost('first-sensor', 'chlorine-out', ['station.sensors', 'station.sensors.slice(0, 1)']),

  limits.kept('renamed', 'leaking'),
  limits.kept('from-300-on', 'lagging', ['> 300', '>= 300']),
  limits.kept('limit-named', 'lagging', ['> 300', '> MAX_LAG'], ["test('", "const MAX_LAG = 5 * 60;\n\ntest('"]),
  limits.kept('floods-too', 'leaking', ['leak|burst', 'leak|burst|flood']),
  limits.kept('as-a-date', 'permit-ending', [
    'Date.parse(station.permitEnds)',
    'new Date(station.permitEnds).getTime()',
  ]),
  limits.lost('longer-lag', 'lagging', ['> 300', '> 600']),
  limits.lost('longer-lag-named', 'lagging', ['> 300', '> MAX_LAG'], ["test('", "const MAX_LAG = 10 * 60;\n\ntest('"]),
  limits.lost('bursts-only', 'leaking', ['leak|burst', 'burst']),
  limits.lost('in-small-letters', 'leaking', ['burst/i', 'burst/']),
  limits.lost('two-days', 'permit-ending', ['14 *', '2 *']),
  limits.lost('until-it-ends', 'permit-ending', ['> soon', '> Date.now()']),

  totals.kept('renamed', 'id-twice'),
  totals.kept('ids-compared', 'id-twice', ['new Set(ids).size).toBe(ids.length)', '[...new Set(ids)]).toEqual(ids)']),
  totals.kept('lags-in-a-loop', 'lagging', ['expect(Math.max(...lags))', 'for (const lag of lags) expect(lag)']),
  totals.kept('as-a-length', 'overcounted', [
    'summary.running).toBe(stations.length)',
    'stations).toHaveLength(summary.running)',
  ]),
  totals.lost('names-for-ids', 'id-twice', ['station.id', 'station.name']),
  totals.lost('id-with-its-place', 'id-twice', ['(station) => station.id', '(station, i) => station.id + i * 1000']),
  totals.lost('mean-lag', 'lagging', ['Math.max(...lags)', 'lags.reduce((a, b) => a + b) / lags.length']),
  totals.lost('worst-left-out', 'lagging', ['Math.max(...lags)', 'lags.sort((a, b) => b - a)[1]']),
  totals.lost('valves-uncounted', 'valve-as-gate', [
    'toEqual({ pump: 4, meter: 2, valve: 1 })',
    'toMatchObject({ pump: 4, meter: 2 })',
  ]),
  totals.lost('at-least-as-many', 'overcounted', ['toBe(stations.length)', 'toBeGreaterThanOrEqual(stations.length)']),

  problems.kept('renamed', 'lagging'),
  problems.kept('in-minutes', 'lagging', ['lagSeconds > 300', 'lagSeconds / 60 > 5']),
  problems.kept('by-pattern', 'leaking', ["includes('Leak')", 'match(/leak/i)']),
  problems.kept('none-long', 'stopped', ['toEqual([])', 'toHaveLength(0)']),
  problems.lost('longer-lag', 'lagging', ['> 300', '> 900']),
  problems.lost('lag-if-critical', 'lagging', ['> 300', '> 300 && station.critical']),
  problems.lost('lag-only-logged', 'lagging', ['300) problems.push', '300) console.warn']),
  problems.lost('leaks-dropped', 'leaking', ["includes('Leak')", "includes('Burst')"]),
  problems.lost('valves-may-stop', 'stopped', ["!== 'running'", "!== 'running' && station.kind !== 'valve'"]),
  problems.lost('three-days', 'permit-ending', ['14 *', '3 *']),

  log.kept('renamed', 'error-logged'),
  log.kept('by-pattern', 'error-logged', ["line.includes('ERROR')", '/ERROR/.test(line)']),
  log.kept('as-a-ban', 'error-logged', ['errors).toEqual([])', "log).not.toContain('ERROR')"]),
  log.kept('parsed', 'long-queue', ['Number(', 'parseFloat(']),
  log.lost('fatal-only', 'error-logged', ["'ERROR'", "'FATAL'"]),
  log.lost('but-timeouts', 'error-logged', ["includes('ERROR')", "includes('ERROR') && !line.includes('timeout')"]),
  log.lost('last-lines', 'error-logged', ["split('\\n')", "split('\\n').slice(-2)"]),
  log.lost('two-digits', 'long-queue', ['\\d+', '\\d\\d']),
  log.lost('workers-for-queue', 'long-queue', ['INFO queue', 'INFO workers']),
];
