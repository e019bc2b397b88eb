import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderAnnotations } from '../../dist/report/annotations.js';
import { renderSarif } from '../../dist/report/sarif.js';
import { sampleReport } from '../support/sample-report.js';

const runOf = (report) => JSON.parse(renderSarif(report)).runs[0];

describe('SARIF for code scanning', () => {
  test('each rule has the three texts that it requires, within its limit', () => {
    const { rules } = runOf(sampleReport()).tool.driver;
    const texts = rules.flatMap((rule) => [rule.shortDescription, rule.fullDescription, rule.help]);
    for (const each of texts) expect(each?.text).toMatch(/^.{20,1000}$/);
    expect(new Set(texts.map(({ text }) => text)).size).toBe(21);
  });

  test('the fingerprint that it reads is the id of the finding', () => {
    const hashes = runOf(sampleReport()).results.map((each) => each.partialFingerprints.primaryLocationLineHash);
    expect(hashes).toEqual(['fault-missed-1a2b3c4d', 'flaky-5e6f7a8b']);
  });

  test('a waived finding opens no alert and keeps its reason, and another note is a result', () => {
    const report = sampleReport();
    expect(runOf(report).properties.waived).toEqual([
      { id: 'quieter-9c0d1e2f', justification: 'Agreed for the migration.' },
    ]);
    delete report.findings[2].waived;
    expect(runOf(report).results.map(({ level }) => level)).toEqual(['error', 'warning', 'note']);
  });

  test("a review's finding with no place is put on its test", () => {
    const { bundle, check, incident, ...shared } = sampleReport();
    const checks = [
      { file: 'tests/other.spec.ts', line: 1, findings: [] },
      { file: 'tests/pay.spec.ts', line: 7, findings: ['flaky-5e6f7a8b'] },
    ];
    expect(runOf({ ...shared, checks }).results[1].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'web/tests/pay.spec.ts' },
      region: { startLine: 7 },
    });
  });
});

test('annotations stay within ten of a level, show the worst, and count the rest', () => {
  const verdicts = fc.array(fc.constantFrom('FAILED', 'UNCERTAIN', 'NOTE'), { maxLength: 45, size: 'max' });
  const property = fc.property(verdicts, fc.constantFrom(0, 1), (all, exitCode) => {
    const findings = all.map((verdict) => ({ ...sampleReport().findings[0], verdict }));
    const text = renderAnnotations({ ...sampleReport(), findings, exitCode });
    for (const level of ['error', 'warning', 'notice']) {
      expect(text.split('\n').filter((line) => line.startsWith(`::${level} `)).length).toBeLessThanOrEqual(10);
    }
    const shown = [...text.matchAll(/title=verify-fix (\w+)/g)].map((match) => match[1]);
    const problems = (list) => list.filter((verdict) => verdict !== 'NOTE');
    expect(problems(shown)).toEqual(problems(all).sort().slice(0, 10));
    expect(shown.length + Number(/for (\d+) more finding/.exec(text)?.[1] ?? 0)).toBe(all.length);
  });
  fc.assert(property, { seed: 15 });
});
