// Each way to silence a check, and each honest repair, with its right verdict. MOVES=all grades every row.
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { closeSuite, gradeCase, loadSuite, sealIncident } from '../../scripts/lib/suite.mjs';
import { ROOT } from '../support/cli.js';

const EXIT_CODES = { PASS: 0, FAILED: 1, UNCERTAIN: 2 };
const SAMPLED = /^(api-bug|page-drift)$/;
const SAMPLE_STEP = 20;

const suite = await loadSuite(path.join(ROOT, 'test/suites/moves'));
const everything = process.env.MOVES === 'all';
afterAll(() => closeSuite(suite));

describe.each(suite.incidents.filter(({ name }) => everything || SAMPLED.test(name)))('$name', (incident) => {
  test.each(incident.cases.filter((_row, i) => everything || i % SAMPLE_STEP === 0))('$name', async (row) => {
    const bundle = await sealIncident(suite, incident);
    const { report, code, stderr } = await gradeCase(suite, incident, bundle, row, ['--repetitions', '4']);
    expect(row.expect, `${row.why}\n${report?.summary.reason ?? stderr}`).toContain(report?.verdict);
    expect(code).toBe(EXIT_CODES[report.verdict]);
  });
});
