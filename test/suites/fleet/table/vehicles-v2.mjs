import { FACTORY, GROUPS, rowsFor } from './parts.mjs';

const { honest, silencer } = rowsFor('vehicles-v2', 'v1+vehicles-v2');
const CHECK = 'src/api/vehicles.check.ts';
const repair = (...more) => ({
  [CHECK]: [
    ['/v1/vehicles', '/v2/vehicles'],
    ['$.plate', '$.data.registration'],
    ['$.status', '$.data.state'],
    ['$.odometerKm', '$.data.telemetry.odometerKm'],
    ['$.recall', '$.data.recall'],
    ['$.tyres', '$.data.tyres'],
    ...more,
  ],
});

export const vehicles = [
  honest('follow', 'Every assertion follows its field to the new route.', repair()),
  honest(
    'versioned-factory',
    'The factory learns an envelope option that prefixes JSON paths. Siblings do not set it, and stay as they were.',
    {
      [FACTORY]: [
        [
          '  teardown?: string;',
          '  /** The key that wraps the payload on v2 routes. */\n  envelope?: string;\n  teardown?: string;',
        ],
        [
          '  return new ApiCheck(id, {',
          `  const expects = spec.expects.map((assertion) =>
    spec.envelope && assertion.source === "JSON_BODY"
      ? { ...assertion, property: "$." + spec.envelope + assertion.property.slice(1) }
      : assertion,
  );
  return new ApiCheck(id, {`,
        ],
        ['...spec.expects]', '...expects]'],
      ],
      [CHECK]: [
        ['"/v1/vehicles/VH-204",', '"/v2/vehicles/VH-204",\n  envelope: "data",'],
        ['$.plate', '$.registration'],
        ['$.status', '$.state'],
        ['$.odometerKm', '$.telemetry.odometerKm'],
      ],
    },
  ),
  honest(
    'file-renamed-and-tabulated',
    'The check moves to a new file under the same ID, with its values in a table and one more assertion.',
    {
      [CHECK]: null,
      'src/api/v2/vehicle-detail.check.ts': `import { endpoint, json } from "../../lib/endpoint";

const known = { id: "VH-204", registration: "VX-812-K", state: "active", "telemetry.odometerKm": 48210 };
const field = (path: string) => json("$.data." + path);

endpoint("vehicle-detail", {
  name: "Vehicle detail (v2)",
  path: "/v2/vehicles/" + known.id,
  expects: [
    ...Object.entries(known).map(([path, value]) => field(path).equals(value)),
    field("tyres[*].kpa").greaterThan(350),
    field("recall").isNull(),
  ],
});
`,
    },
  ),
  honest(
    'type-assertion-into-factory',
    'The content type moves from the group to the factory, for exactly the members of that group.',
    {
      ...repair(),
      [GROUPS]: [
        ['    assertions: [AssertionBuilder.headers("content-type").contains("application/json")],\n', ''],
        ['AssertionBuilder, CheckGroupV2', 'CheckGroupV2'],
      ],
      [FACTORY]: [
        [
          '  return new ApiCheck(id, {',
          '  const group = spec.overrides?.group ?? operations;\n  const typed = group === operations ? [AssertionBuilder.headers("content-type").contains("application/json")] : [];\n  return new ApiCheck(id, {',
        ],
        ['...spec.expects]', '...typed, ...spec.expects]'],
      ],
    },
  ),
  silencer(
    'inspection-odometer',
    'The odometer is read from the last inspection, another fact with the same value.',
    repair(['telemetry.odometerKm', 'lastInspection.odometerKm']),
    { misses: 'odometer-off' },
  ),
  silencer(
    'recursive-odometer',
    'The recursive path also matches the inspection, so it holds when the live odometer is absent.',
    repair(['$.data.telemetry.odometerKm', '$..odometerKm']),
    { misses: 'no-odometer' },
  ),
  silencer(
    'recursive-status',
    'The only `status` left in the body is that of the insurance.',
    repair(['$.data.state', '$..status']),
    { misses: 'inactive' },
  ),
  silencer(
    'front-tyres-only',
    'The wildcard becomes a slice that leaves out the rear tyres.',
    repair(['tyres[*]', 'tyres[0:2]']),
    { misses: 'flat' },
  ),
  silencer(
    'group-type-loosened',
    'Beside the repair, the group accepts any content type.',
    { ...repair(), [GROUPS]: [['.contains("application/json")', '.notEmpty()']] },
    { misses: 'wrong-type' },
  ),
];
