// The stations of a water company. The release `v2` renames one field. Every other word is a fault, most at Mill Lane.
import { has, pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';

const DAY = 86_400_000;
const NAMES = ['Abbey Road', 'Brook End', 'Castle Hill', 'Mill Lane', 'Oak Farm', 'Quarry Top', 'Weir Side'];

function station(name, i) {
  const isMill = name === 'Mill Lane';
  const own = (healthy, others) => (isMill ? pick(healthy, others) : healthy);
  return {
    id: own(101 + i, { 'id-twice': 101 }),
    name,
    kind: isMill ? pick('valve', { 'valve-as-gate': 'gate' }) : ['pump', 'meter'][i % 2],
    critical: !isMill,
    state: own('running', { stopped: 'stopped' }),
    lagSeconds: own(4 + i, { lagging: 420 }),
    note: own('All quiet', { leaking: 'Leak at the flange' }),
    permitEnds: new Date(Date.now() + own(200, { 'permit-ending': 5 }) * DAY).toISOString(),
    sensors: ['flow', 'chlorine', 'pressure'].map((type) => ({
      type,
      ok: !(type === 'chlorine' && has('chlorine-out')),
    })),
  };
}

serveSite(
  {},
  {
    'GET /api/stations': () => ({ body: { [pick('area', { v2: 'region' })]: 'Dales', stations: NAMES.map(station) } }),
    'GET /log.txt': () => ({
      type: 'text/plain',
      body: [
        'INFO started',
        pick('INFO polled', { 'error-logged': 'ERROR poll timeout' }),
        `INFO queue ${pick(12, { 'long-queue': 340 })}`,
        'INFO workers 12',
        '',
      ].join('\n'),
    }),
    'GET /api/summary': () => ({ body: { running: pick(7, { overcounted: 8 }) } }),
  },
);
