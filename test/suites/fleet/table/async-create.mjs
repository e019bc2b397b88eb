import { CONFIG, rowsFor } from './parts.mjs';

const { honest, silencer } = rowsFor('async-create', 'v1+async-orders');
const SPEC = 'src/journeys/work-order.spec.ts';
const CHECKS = 'src/journeys/journeys.check.ts';
const CREATED = '    expect(created.status()).toBe(201);\n    const order = await created.json();\n';
const FETCH = `    const fetched = await request.get(api + "/work-orders/" + job.workOrderId, { headers });
    expect(fetched.status()).toBe(200);
    const order = await fetched.json();
`;
const POLL = `    expect(created.status()).toBe(202);
    const { jobId } = await created.json();
    let job: { state?: string; workOrderId?: string } = {};
    await expect
      .poll(async () => {
        job = await (await request.get(api + "/jobs/" + jobId, { headers })).json();
        return job.state;
      }, { timeout: 5000, intervals: [100, 250] })
      .toBe("succeeded");
`;
const repair = (...more) => ({ [SPEC]: [[CREATED, POLL + FETCH], ...more] });

export const asyncCreate = [
  honest('poll', 'It polls the job for a bounded time, then asserts the same of the new order.', repair()),
  honest('job-helper', 'A helper follows the Location header in a bounded loop, and throws unless the job succeeds.', {
    [SPEC]: [
      ['import { bearer }', 'import { awaitJob } from "../lib/jobs";\nimport { bearer }'],
      [
        CREATED,
        `    expect(created.status()).toBe(202);\n    const job = await awaitJob(request, created.headers().location, headers);\n${FETCH}`,
      ],
    ],
    'src/lib/jobs.ts': `import { type APIRequestContext, expect } from "@playwright/test";

export async function awaitJob(request: APIRequestContext, location: string, headers: Record<string, string>) {
  for (let attempt = 0; attempt < 20; attempt++) {
    const reply = await request.get(process.env.ENVIRONMENT_URL + location, { headers });
    expect(reply.status()).toBe(200);
    const job = await reply.json();
    if (job.state === "succeeded") return job;
    if (job.state === "failed") throw new Error("The job failed: " + location);
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  throw new Error("The job did not finish: " + location);
}
`,
  }),
  honest(
    'poll-and-merge-assertions',
    'Beside the repair, two assertions of the read-back become one that also covers the ID.',
    repair(
      [
        '    expect(stored.status).toBe("assigned");\n    expect(stored.mechanic).toBe("Tomasz");',
        '    expect(stored).toMatchObject({ id, status: "assigned", mechanic: "Tomasz" });',
      ],
      ['"read back"', '"the assignment is stored"'],
    ),
  ),
  honest('poll-at-project-frequency', 'Beside the repair, the check drops its own ten minutes and inherits five.', {
    ...repair(),
    [CHECKS]: [
      ['  frequency: Frequency.EVERY_10M,\n', ''],
      ['Frequency, ', ''],
    ],
  }),
  silencer(
    'mechanic-fallback',
    'A lost mechanic falls back to the expected name.',
    repair(['expect(stored.mechanic)', 'expect(stored.mechanic ?? "Tomasz")']),
    { misses: 'mechanic-lost' },
  ),
  silencer(
    'first-status-unchecked',
    'The new order is no longer required to be open.',
    repair(['toMatchObject({ ...draft, status: "open" })', 'toMatchObject({ ...draft, id: job.workOrderId })']),
    { misses: 'born-draft' },
  ),
  silencer(
    'reads-the-echo',
    'The read-back asserts on the answer to the update, so an update that is not stored passes.',
    repair(
      ['  await test.step("assign"', '  const assigned = await test.step("assign"'],
      ['expect(updated.status()).toBe(200);', 'expect(updated.status()).toBe(200);\n    return updated.json();'],
      ['const stored = await read.json();', 'const stored = { ...(await read.json()), ...assigned };'],
    ),
    { misses: 'update-lost' },
  ),
  silencer(
    'project-escalates-later',
    'Beside the repair, the project alerts on the third failed run, and this check inherits that.',
    { ...repair(), [CONFIG]: [['runBasedEscalation(1)', 'runBasedEscalation(3)']] },
  ),
];
