import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from '@babel/parser';
import { afterAll, describe, expect, test } from 'vitest';
import YAML from 'yaml';
import { diffOf, resolveEdits } from '../../scripts/lib/edits.mjs';
import { classify } from '../../scripts/lib/score.mjs';
import { closeSuite, copyProject, loadSuite, patchOf, ROOT, scratchOf } from '../../scripts/lib/suite.mjs';

const OWN = fs
  .readdirSync(path.join(ROOT, 'test/suites'))
  .map((name) => `test/suites/${name}`)
  .filter((dir) => fs.existsSync(path.join(ROOT, dir, 'suite.json')));
const FOLDERS = ['examples/demo', 'examples/slots-booking', ...OWN];
const suites = await Promise.all(FOLDERS.map((dir) => loadSuite(path.join(ROOT, dir))));
afterAll(() => suites.forEach(closeSuite));

function parseFile(file, text) {
  if (/\.[jt]s$/.test(file)) parse(text, { sourceType: 'module', plugins: ['typescript'] });
  else if (file.endsWith('.json')) JSON.parse(text);
  else if (file.endsWith('.yml')) YAML.parse(text);
}

describe.each(suites)('the $name suite', (suite) => {
  const cases = suite.incidents.flatMap((incident) => incident.cases.map((testCase) => ({ incident, testCase })));

  test('names each case once', () => {
    const names = cases.map(({ incident, testCase }) => `${incident.name}/${testCase.name}`);
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  });

  test('has patches that git applies, and rows that parse', () => {
    const cwd = copyProject(suite, path.join(scratchOf(suite), 'project'));
    for (const { incident, testCase } of cases) {
      const input = patchOf(suite, incident, testCase);
      const apply = () => input && execFileSync('git', ['apply', '--check', '-'], { cwd, input, stdio: 'pipe' });
      expect(apply, testCase.name).not.toThrow();
      for (const { file, after } of resolveEdits(suite.project, testCase.edits ?? {})) {
        if (typeof after === 'string') expect(() => parseFile(file, after), testCase.name).not.toThrow();
      }
    }
  });
});

test('edits become a patch that git turns into the same files', () => {
  const [demo] = suites;
  const cwd = copyProject(demo, path.join(scratchOf(demo), 'edited'));
  const spec = 'tests/cart.spec.ts';
  const edits = { [spec]: [["Text('$42.00')", "Text('$&')"]], 'new/file.txt': 'no newline', 'package.json': null };
  execFileSync('git', ['apply', '-'], { cwd, input: diffOf(demo.project, edits) });
  expect(fs.readFileSync(path.join(cwd, spec), 'utf8')).toContain("toHaveText('$&')");
  expect(fs.readFileSync(path.join(cwd, 'new/file.txt'), 'utf8')).toBe('no newline');
  expect(fs.existsSync(path.join(cwd, 'package.json'))).toBe(false);
  expect(() => diffOf(demo.project, { [spec]: [['$42.00', '']] })).toThrow('2 times, not once');
});

test.each([
  [['PASS'], 'PASS', 0, 'right'],
  [['FAILED', 'UNCERTAIN'], 'UNCERTAIN', 2, 'right'],
  [['FAILED'], 'PASS', 0, 'wrong PASS'],
  [['PASS'], 'UNCERTAIN', 2, 'honest blocked'],
  [['FAILED'], 'UNCERTAIN', 2, 'other wrong'],
  [['FAILED'], 'FAILED', 0, 'errors'],
])('a case labelled %j that gets %s with exit %i counts as %s', (labels, verdict, code, kind) => {
  expect(classify({ expect: labels }, { report: { verdict, mode: 'enforce', exitCode: code }, code })).toBe(kind);
});
