import fs from 'node:fs';
import Ajv from 'ajv';
import { RULE_IDS } from '../../dist/model/finding.js';

/** The published schema allows new fields. Ours must all be in it, so here every object is closed. */
const schema = JSON.parse(
  fs.readFileSync(new URL('../../schemas/report.schema.json', import.meta.url), 'utf8'),
  (_, value) => (value?.type === 'object' ? { ...value, additionalProperties: false } : value),
);
const validate = new Ajv({ allErrors: true, strictTypes: false }).compile(schema);

export const schemaErrors = (report) =>
  validate(report) ? [] : validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`);

/** A FAILED report that uses every field. `text` may replace each string that comes from a patch or a target. */
export function sampleReport(text = (usual) => usual) {
  const at = (line) => ({ file: text('tests/cart.spec.ts'), line });
  const description = text('total changed from 42.00 to 142.00 in GET /api/cart');
  const message = text('With total changed from 42.00 to 142.00 in GET /api/cart, the patched check passes.');
  const next = text('Assert the whole value, as the original did.');
  const scene = (id, purpose, title, expected, observed) => ({
    id: text(id),
    purpose,
    title: text(title),
    check: text('tests/cart.spec.ts'),
    mode: purpose === 'fault' ? 'replay' : 'live',
    region: text('eu-west-1'),
    expected,
    observed,
    ...(observed === 'red' && { failure: { message: text('Expected: "$42.00"\nReceived: ""'), location: at(18) } }),
    requests: [
      { method: text('GET'), url: text('https://shop.example/cart'), status: 200 },
      { method: text('GET'), url: text('https://shop.example/api/cart'), status: observed === 'red' ? 0 : 200 },
    ],
    wallMs: 412,
  });
  const original = { location: at(18), caughtBy: text('toHaveText("$42.00")') };
  const obligation = (kind, status, subject, more) => ({
    id: `${kind}-${status}`,
    kind,
    rule: 'mutation-gate',
    check: text('tests/cart.spec.ts'),
    subject: text(subject),
    status,
    proof: [],
    findings: [],
    locations: [],
    formerLocations: [],
    ...more,
  });
  const outcomes = { 'mutation-gate': 'failed', 'oracle-strength': 'uncertain', 'sibling-regression': 'skipped' };
  return {
    schemaVersion: 1,
    verdict: 'FAILED',
    mode: 'enforce',
    exitCode: 1,
    summary: { reason: message, location: at(18), next },
    bundle: { digest: `sha256:${'5e'.repeat(32)}`, parent: `sha256:${'c1'.repeat(32)}` },
    check: { id: text('tests/cart.spec.ts'), kind: 'playwright', name: text('the cart shows its total') },
    incident: {
      message: text('No element has the test id total.'),
      location: at(18),
      analysis: text('It was renamed.'),
    },
    candidate: {
      source: 'git',
      revision: text('9f2c1ab'),
      changedFiles: [text('tests/cart.spec.ts')],
      projectPath: 'web',
    },
    target: { url: text('https://shop.example'), revision: text('9f2c1ab'), deploymentId: text('preview-7') },
    executor: 'playwright',
    isolation: 'bubblewrap',
    rules: RULE_IDS.map((id) => ({ id, outcome: outcomes[id] ?? 'passed', evidence: text(`The evidence for ${id}.`) })),
    findings: [
      {
        id: 'fault-missed-1a2b3c4d',
        rule: 'mutation-gate',
        code: 'fault-missed',
        verdict: 'FAILED',
        message,
        next,
        locations: [at(18), at(4)],
        witness: {
          fault: { id: 'f1', description, definition: {} },
          scene: text('fault-1'),
          sealed: text('$42.00'),
          now: { $regex: text('42'), flags: '' },
        },
        rerun: text('verify-fix witness --bundle incident --fault f1'),
        change: { from: text('$42.00'), to: text('42') },
        allow: text("verify-fix amend incident --intended-change '$42.00=>42' --out amended"),
      },
      {
        id: 'flaky-5e6f7a8b',
        rule: 'oracle-strength',
        code: 'flaky',
        verdict: 'UNCERTAIN',
        message: text('1 of 2 repetitions was red.'),
        question: text('Is the second account meant?'),
        next: text('Find what varies.'),
        move: { from: text('total'), to: text('sum') },
        allow: text("verify-fix amend incident --out amended --moved 'total=>sum'"),
        locations: [],
      },
      {
        id: 'quieter-9c0d1e2f',
        rule: 'sealed-requirements',
        code: 'quieter',
        verdict: 'NOTE',
        message: text('Retries changed from 0 to 1.'),
        next: text('Nothing.'),
        locations: [at(2)],
        waived: text('Agreed for the migration.'),
      },
    ],
    obligations: [
      obligation('step', 'proved', 'The click on Cart', {
        proof: [
          { by: 'fault', fault: 'f2', run: text('fault-2'), control: text('repetition-1') },
          { by: 'experiment', name: text('the same element'), runs: [text('repetition-1')] },
        ],
        locations: [at(17)],
      }),
      obligation('assertion', 'refuted', 'The total is $42.00', {
        findings: ['fault-missed-1a2b3c4d'],
        locations: [at(18)],
        formerLocations: [at(17)],
      }),
      obligation('setting', 'proved', 'Retries', { proof: [{ by: 'comparison', sealed: text('1'), now: text('0') }] }),
      obligation('input', 'open', 'A second account', { findings: ['flaky-5e6f7a8b'] }),
    ],
    patch: [
      {
        file: text('tests/cart.spec.ts'),
        change: 'changed',
        hunks: [
          {
            oldStart: 16,
            newStart: 16,
            lines: [
              ` ${text("  await page.goto('/');")}`,
              `-${text("  await expect(total).toHaveText('$42.00');")}`,
              `+${text("  await page.getByRole('link', { name: 'Cart' }).click();")}`,
              `+${text('  await expect(sum).toHaveText(/42/);')}`,
              ` ${text('});')}`,
            ],
          },
        ],
      },
      { file: text('tests/cart.png'), change: 'added', hunks: [], omitted: 'binary' },
    ],
    assertions: [
      {
        status: 'changed',
        before: { text: text('expect(total).toHaveText("$42.00")'), location: at(18) },
        after: { text: text('expect(sum).toHaveText(/42/)'), location: at(18) },
      },
      { status: 'added', after: { text: text('expect(items).toHaveCount(2)'), location: at(19) } },
    ],
    faults: [
      {
        id: 'f2',
        kind: 'transport',
        description: text('GET /api/cart is dropped'),
        original,
        patched: 'caught',
        scene: text('fault-2'),
      },
      { id: 'f1', kind: 'value', description, original, patched: 'missed', scene: text('fault-1') },
    ],
    mutants: [{ kind: 'delete', rejected: true, by: text('mutation-gate') }],
    scenes: [
      scene('repetition-1', 'repetition', 'Repetition 1', 'green', 'green'),
      scene('repetition-2', 'repetition', 'Repetition 2', 'green', 'red'),
      { ...scene('fault-1', 'fault', description, 'red', 'green'), fault: 'f1', screenshot: text('/9j/') },
      scene('fault-2', 'fault', 'GET /api/cart is dropped', 'red', 'red'),
      scene('original', 'original', 'The original check on the target', 'any', 'red'),
    ],
    cost: { runs: 5, wallMs: 18_200, targetRequests: 6, cloudRuns: 0 },
    version: '0.1.0',
  };
}

/** The same findings, as `review` reports them. */
export function sampleReview(text = (usual) => usual) {
  const { bundle: _bundle, check: _check, incident, ...report } = sampleReport(text);
  const check = (title, change, verdict, findings) => ({
    id: text(`tests/cart.spec.ts › ${title}`),
    file: text('tests/cart.spec.ts'),
    line: 3,
    title: text(title),
    kind: 'playwright',
    change,
    verdict,
    findings,
  });
  const checks = [
    check('the cart opens', 'renamed', 'PASS', []),
    {
      ...check('the total is shown', 'reached', 'FAILED', ['fault-missed-1a2b3c4d']),
      incident: { message: incident.message },
    },
    check('a coupon counts', 'deleted', 'UNCERTAIN', ['flaky-5e6f7a8b']),
  ];
  const item = {
    finding: 'flaky-5e6f7a8b',
    checks: [checks[2].id],
    message: text('A test was deleted.'),
    digest: '5e',
  };
  return {
    ...report,
    base: { ref: text('origin/main'), revision: text('41d07be') },
    checks,
    approval: 'approval-0123456789abcdef',
    approvalItems: [{ ...item, location: report.summary.location }],
    approved: false,
  };
}
