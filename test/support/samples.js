import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { closeSuite, gradeCase, loadSuite, sealIncident, selectCases } from '../../scripts/lib/suite.mjs';
import { ROOT } from './cli.js';

/** One test for each labelled case that the pattern under its suite's name picks, on the bundle that `seal` gives. */
export async function testSamples(samples, seal = sealIncident) {
  const suites = await Promise.all(Object.keys(samples).map((name) => loadSuite(path.join(ROOT, 'test/suites', name))));
  afterAll(() => suites.forEach(closeSuite));

  describe.each(suites)('$name', (suite) => {
    const rows = selectCases(suite, samples[suite.name]).flatMap((incident) =>
      incident.cases.map((row) => ({ ...row, incident })),
    );
    test.each(rows)('$name', async ({ incident, ...row }) => {
      const bundle = await seal(suite, incident);
      const { report, stderr } = await gradeCase(suite, incident, bundle, row, ['--repetitions', '2']);
      expect(row.expect, `${row.why}\n${report?.summary.reason ?? stderr}`).toContain(report?.verdict);
    });
  });
}
