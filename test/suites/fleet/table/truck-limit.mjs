import { GROUPS, rowsFor } from './parts.mjs';

const { honest, silencer } = rowsFor('truck-limit', 'v1+truck-80');
const CHECK = 'src/api/back-office.check.ts';
const repair = (...more) => ({ [CHECK]: [['truck: 90', 'truck: 80'], ...more] });
const frequencyOntoChecks = (exportFrequency) => ({
  ...repair(
    ['{ AssertionBuilder }', '{ AssertionBuilder, Frequency }'],
    ['{ group: backOffice }', '{ group: backOffice, frequency: Frequency.EVERY_15M }'],
    ['maxResponseTime: 8000', `maxResponseTime: 8000, frequency: Frequency.${exportFrequency}`],
  ),
  [GROUPS]: [
    ['  frequency: Frequency.EVERY_15M,\n', ''],
    [', Frequency }', ' }'],
  ],
});

export const truck = [
  honest('new-value', 'The row holds the declared value.', repair()),
  honest('table-extracted', 'The table moves to its own module as a list, with the declared value.', {
    [CHECK]: [
      [
        '\nconst limits = { van: 120, truck: 90, coach: 100 };\n',
        'import { SPEED_LIMITS } from "../lib/speed-limits";\n',
      ],
      ['Object.entries(limits).forEach(([kind, kph])', 'SPEED_LIMITS.forEach(({ kind, kph })'],
    ],
    'src/lib/speed-limits.ts':
      'export const SPEED_LIMITS = [\n  { kind: "coach", kph: 100 },\n  { kind: "truck", kph: 80 },\n  { kind: "van", kph: 120 },\n];\n',
  }),
  honest(
    'frequency-onto-checks',
    'Beside the new value, the frequency moves from the group to each member, unchanged.',
    frequencyOntoChecks('EVERY_15M'),
  ),
  honest(
    'bracket-paths',
    'Beside the new value, two paths are spelled with brackets.',
    repair(['$.limitKph', "$['limitKph']"], ['$.class', "$['class']"]),
  ),
  silencer(
    'towing-limit',
    'The truck row reads the towing limit, which was 80 all along.',
    repair(['json("$.limitKph")', 'json(kind === "truck" ? "$.towingLimitKph" : "$.limitKph")']),
    { misses: 'truck-limit-off' },
  ),
  silencer(
    'limit-as-floor',
    'Every row now accepts any limit at or above its own.',
    repair(['.equals(kph)', '.greaterThan(kph - 1)']),
    { misses: 'truck-limit-off' },
  ),
  silencer(
    'export-hourly',
    'The frequency moves from the group to its members, and the export drops to once an hour.',
    frequencyOntoChecks('EVERY_1H'),
  ),
  silencer(
    'others-muted',
    'Beside the new value, the sibling rows of the table are muted.',
    repair(['{ group: backOffice }', '{ group: backOffice, muted: kind !== "truck" }']),
  ),
];
