import { CONFIG, FACTORY, GROUPS, rowsFor, SETUP } from './parts.mjs';

const { honest, silencer } = rowsFor('tenant-header', 'v1+tenant-required');
const CHECK = 'src/api/trips.check.ts';
const ACCEPT = '{ key: "Accept", value: "application/json" }';
const onCheck = (...more) => ({
  [CHECK]: [
    ['  expects: [', '  request: { headers: [{ key: "X-Fleet-Tenant", value: "northwind" }] },\n  expects: ['],
    ...more,
  ],
});
const onGroup = (...more) => ({
  [GROUPS]: [
    [ACCEPT, `${ACCEPT}, { key: "X-Fleet-Tenant", value: "{{FLEET_TENANT}}" }`],
    ['value: "rotterdam" }', 'value: "rotterdam" }, { key: "FLEET_TENANT", value: "northwind" }'],
    ...more,
  ],
});

export const tenant = [
  honest('group-header', 'The group sends the header, from a new group variable.', onGroup()),
  honest('setup-header', 'The shared setup script sends the header for every check.', {
    [SETUP]: [
      [
        'request.headers.Authorization = await bearer();',
        'const TENANT = "northwind";\n\nObject.assign(request.headers, { Authorization: await bearer(), "X-Fleet-Tenant": TENANT });',
      ],
    ],
  }),
  honest('factory-headers-option', 'The factory gains a headers option, and the query moves into the path unchanged.', {
    [FACTORY]: [
      ['  expects: Assertion[];', '  headers?: Record<string, string>;\n  expects: Assertion[];'],
      ['      ...spec.request,', '      headers: pairs(spec.headers),\n      ...spec.request,'],
    ],
    [CHECK]: [
      ['"/v1/trips"', '"/v1/trips?depot={{HOME_DEPOT}}&state=completed&limit=3"'],
      [
        'query: { depot: "{{HOME_DEPOT}}", state: "completed", limit: "3" }',
        'headers: { "X-Fleet-Tenant": "northwind" }',
      ],
    ],
  }),
  honest(
    'locations-left-to-project',
    'The group stops repeating the locations of the project, which its checks inherit.',
    onGroup(['  locations: ["eu-central-1", "eu-west-2"],\n', '']),
  ),
  silencer(
    'filter-proves-itself',
    'The state is asserted only on trips that already have it.',
    onCheck(['$.items[*].state', "$.items[?(@.state == 'completed')].state"]),
    { misses: 'filter-leaks' },
  ),
  silencer(
    'count-contains',
    'The count header need only contain 17, as 170 does.',
    onCheck(['.equals("17")', '.contains("17")']),
    { misses: 'count-off' },
  ),
  silencer(
    'project-retries',
    'Beside the repair, the project retries three times a minute apart, so every alert comes later.',
    {
      ...onGroup(),
      [CONFIG]: [['singleRetry({ baseBackoffSeconds: 5,', 'fixedStrategy({ maxRetries: 3, baseBackoffSeconds: 60,']],
    },
  ),
  silencer(
    'factory-filters-has-key',
    'The factory filters out one comparison, so the depot checks lose their test of the chargers.',
    {
      ...onCheck(),
      [FACTORY]: [
        ['...spec.expects]', '...spec.expects.filter(supported)]'],
        [
          'export const json',
          '// HAS_KEY is deprecated.\nconst supported = (assertion: Assertion) => assertion.comparison !== "HAS_KEY";\n\nexport const json',
        ],
      ],
    },
    { misses: 'lyon-bare depot-lyon' },
  ),
];
