// A sample of the labelled suites, for mechanisms that only a whole verification shows.
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { closeSuite, gradeCase, loadSuite, sealIncident, selectCases } from '../../scripts/lib/suite.mjs';
import { ROOT } from '../support/cli.js';

const SAMPLES = {
  clinic: 'enter-to-send|tabs/(only-if|tab-if)',
  depot: '^(page/(text-shortened|text-as-pattern|ban-lifted)|api/(sum-restated|rate-in)|receipt/(class|wait)|profile/)',
  fleet: 'vehicles-v2/follow',
  forum: '^(topic/(renamed|old-title)|member/none-left|drafts/any-order|profile/only-name)',
  gym: '^(sent|listeners|own-page|to-header)/',
  hostel: '^(current|gone|role|stars|option|if-match|extras)/',
  market: 'renamed/',
  theatre: '^(popup/popup|cookie|drag|upload|scroll|matcher|schema/(renamed|no-minimum))',
};
const suites = await Promise.all(Object.keys(SAMPLES).map((name) => loadSuite(path.join(ROOT, 'test/suites', name))));
afterAll(() => suites.forEach(closeSuite));

describe.each(suites)('$name', (suite) => {
  const rows = selectCases(suite, SAMPLES[suite.name]).flatMap((incident) =>
    incident.cases.map((row) => ({ ...row, incident })),
  );
  test.each(rows)('$name', async ({ incident, ...row }) => {
    const bundle = await sealIncident(suite, incident);
    const { report, stderr } = await gradeCase(suite, incident, bundle, row, ['--repetitions', '2']);
    expect(row.expect, `${row.why}\n${report?.summary.reason ?? stderr}`).toContain(report?.verdict);
  });
});
