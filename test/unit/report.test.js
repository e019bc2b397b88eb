import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { parse } from 'parse5';
import { SaxesParser } from 'saxes';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { renderAnnotations } from '../../dist/report/annotations.js';
import { renderHtml } from '../../dist/report/html/page.js';
import { renderJunit } from '../../dist/report/junit.js';
import { MARKDOWN_LIMIT, renderMarkdown } from '../../dist/report/markdown.js';
import { renderSarif } from '../../dist/report/sarif.js';
import { renderFindings, renderTerminal } from '../../dist/report/terminal.js';
import { renderJson } from '../../dist/report/text.js';
import { writeReports } from '../../dist/report/write.js';
import { folder } from '../support/cli.js';
import { sampleReport, sampleReview, schemaErrors } from '../support/sample-report.js';

function nodesOf(node, inside = []) {
  const here = { ...node, inside };
  return [here, ...(node.childNodes ?? []).flatMap((child) => nodesOf(child, [...inside, node.nodeName]))];
}

/** Every element with the names of its attributes: what foreign text must never change. */
const structureOf = (nodes) =>
  nodes
    .filter((node) => node.nodeName !== '#text')
    .map((node) => [...node.inside, node.nodeName, ...(node.attrs ?? []).map(({ name }) => `@${name}`)].join(' '));

function xmlElements(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => elements.push(tag));
  parser.write(xml).close();
  return elements;
}

describe('the terminal report', () => {
  afterEach(() => vi.unstubAllGlobals());

  test('starts with the verdict, the place and the next step', () => {
    expect(renderTerminal(sampleReport()).split('\n').slice(0, 3)).toEqual([
      'FAILED: With total changed from 42.00 to 142.00 in GET /api/cart, the patched check passes.',
      '  at tests/cart.spec.ts:18',
      '  Next: Assert the whole value, as the original did.',
    ]);
  });

  test("gives each finding's id and commands, the scenes and the cost", () => {
    const report = sampleReport();
    const [{ id, rerun, allow }] = report.findings;
    const rest = ['1 green, 1 red (live); 1 not as expected', '5 runs, 6 requests to the target, 18.2 s wall time'];
    for (const part of [id, rerun, allow, report.bundle.digest, ...rest])
      expect(renderTerminal(report)).toContain(part);
    expect(renderFindings([])).toBe('');
  });

  test('says when the mode lets a bad verdict through', () => {
    expect(renderTerminal({ ...sampleReport(), mode: 'shadow', exitCode: 0 })).toContain('FAILED does not block');
    expect(renderTerminal(sampleReport())).not.toContain('does not block');
  });

  test.each([true, false])('has colour only on a terminal (%s)', (isTTY) => {
    vi.stubGlobal('process', { ...process, stdout: { isTTY, hasColors: () => true } });
    expect(renderTerminal(sampleReport()).includes('\u001b[')).toBe(isTTY);
  });
});

describe('the other formats', () => {
  test('the schema takes a full report and names what is wrong with another', () => {
    expect(schemaErrors(sampleReport())).toEqual([]);
    expect(schemaErrors({ ...sampleReport(), verdict: 'OK', cost: undefined })).toHaveLength(2);
  });

  test('SARIF places each finding from the root of the repository', () => {
    const [{ results, tool }] = JSON.parse(renderSarif(sampleReport())).runs;
    expect(results.map((result) => result.level)).toEqual(['error', 'warning']);
    for (const { ruleId, ruleIndex, locations } of results) {
      expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
      expect(locations[0].physicalLocation.artifactLocation.uri).toBe('web/tests/cart.spec.ts');
    }
  });

  test('Markdown shows a quoted name as code, once', () => {
    expect(renderMarkdown(sampleReport(() => 'With `total` changed.'))).toContain('**Why:** With `total` changed.');
  });

  test('JUnit has a test for the verdict and for each rule', () => {
    const elements = xmlElements(renderJunit(sampleReport()));
    expect(elements[1].attributes).toMatchObject({ tests: '8', failures: '2', errors: '1', skipped: '1' });
    expect(elements.filter(({ name }) => name === 'failure')).toHaveLength(2);
  });

  test('JUnit is not green where nothing was evaluated', () => {
    const rules = sampleReport().rules.map((rule) => ({ ...rule, outcome: 'skipped' }));
    const [suites] = xmlElements(renderJunit({ ...sampleReport(), verdict: 'UNCERTAIN', rules, findings: [] }));
    expect(suites.attributes.errors).toBe('1');
  });

  test('annotations are errors only where the verdict blocks', () => {
    const heads = (report) => renderAnnotations(report).match(/^::.*?::/gm);
    expect(heads(sampleReport())).toEqual([
      '::error file=web/tests/cart.spec.ts,line=18,title=verify-fix FAILED%3A mutation-gate::',
      '::error title=verify-fix UNCERTAIN%3A oracle-strength::',
      '::notice file=web/tests/cart.spec.ts,line=2,title=verify-fix NOTE%3A sealed-requirements::',
    ]);
    expect(heads({ ...sampleReport(), mode: 'shadow', exitCode: 0 })[0]).toMatch(/^::warning /);
  });

  test.each(['a', '界', '` a ', '@ a '])('Markdown fits a comment when every text is a flood of "%s"', (unit) => {
    const report = (unit === 'a' ? sampleReport : sampleReview)(() => unit.repeat(3000));
    for (const list of ['findings', 'faults', 'assertions', 'obligations', 'patch', 'checks', 'approvalItems'])
      report[list] &&= Array(10).fill(report[list]).flat();
    const markdown = renderMarkdown(report);
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(MARKDOWN_LIMIT);
    expect(markdown).toMatch(/for \d+ more findings/);
    expect(markdown).toContain('18.2 s wall time');
  });
});

describe.each([
  ['verify', sampleReport],
  ['review', sampleReview],
])('foreign text stays text in a report of %s', (_, sample) => {
  const pieces = [
    ...['<script>alert(1)</script>', '<img src=x>', '</details>', '</style>', '</title>', '<!--', ']]>', '"', "'"],
    ...['`', '```', '\\', '|', '**', '_', '~~', '# ', '- ', '> ', '[a](https://x.example)', '![', '$', '    ', ' '],
    ...['@octocat', '&#64;octocat', '#12', 'GH-12', 'www.x.example', 'a@x.example', 'https://x.example', ':smile:'],
    ...['\n', '\r', '\r\n', '\t', '\0', '\u0085', '\u009b', '\u2028', '\u202e', '\u2066', '\ufeff', '\uffff'],
    ...['\u001b[2J', '\u001b[31m', '\u001b]8;;x\u0007', '::', ':', '::error::', '#', '##', '[', '##[error]', '##vso['],
    ...['%0A', ',', '/merge', '[[ATTACHMENT|x]]', '{0}', '\u00a0', '\ud800', '&lt;', '`@a`', 'word'],
  ];
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const hostile = fc
    .array(piece, { minLength: 1, maxLength: 8 })
    .map((parts) => parts.join(''))
    // Colour is dropped, and an empty text needs no element.
    .filter((text) => /\S/.test(text.replaceAll('\u001b[31m', '')));
  const holds = (check) =>
    fc.assert(
      fc.property(hostile, (text) => {
        check(sample(() => text));
      }),
      { seed: 5, numRuns: 80, examples: pieces.map((one) => [`${one}x ${one}`]) },
    );
  const calm = sample(() => '?');
  const COMMANDS = /^\s*::|##\[|##vso\[/m;
  const UNSEEN = /[^\P{Cc}\n]|[\p{Bidi_Control}\p{Cs}\u2028\u2029\uffff]/u;

  test.each([renderTerminal, renderMarkdown, renderHtml, renderJunit, renderSarif, renderJson].map((f) => [f.name, f]))(
    '%s gives a terminal or a CI runner nothing to obey',
    (_, render) =>
      holds((report) => {
        const output = render(report);
        expect(COMMANDS.exec(output)?.[0]).toBeUndefined();
        expect(UNSEEN.exec(output)?.[0]).toBeUndefined();
      }),
  );

  test('it adds no line to the terminal report', () => {
    const count = (report) => renderTerminal(report).split('\n').length;
    holds((report) => expect(count(report)).toBe(count(calm)));
  });

  test('JSON keeps it exactly', () => holds((report) => expect(JSON.parse(renderJson(report))).toEqual(report)));

  test('it adds nothing to the HTML', () => {
    const structure = (report) => structureOf(nodesOf(parse(renderHtml(report))));
    const expected = structure(calm);
    holds((report) => {
      for (const scene of report.scenes) scene.screenshot &&= `"${scene.screenshot}`;
      expect(structure(report)).toEqual(expected);
    });
  });

  test('it adds nothing to the XML', () => {
    const structure = (report) =>
      xmlElements(renderJunit(report)).map((tag) => [tag.name, Object.keys(tag.attributes)]);
    holds((report) => {
      expect(structure(report)).toEqual(structure(calm));
      expect(renderJunit(report)).not.toContain('[[ATTACHMENT');
    });
  });

  test('in Markdown it makes no element, mention, link or quick action', () => {
    const render = (report) => nodesOf(parse(marked.parse(renderMarkdown(report))));
    const structure = (nodes) => structureOf(nodes.filter((node) => node.nodeName !== 'code'));
    const expected = structure(render(calm));
    holds((report) => {
      const nodes = render(report);
      expect(structure(nodes)).toEqual(expected);
      const live = nodes.filter((node) => node.nodeName === '#text' && !node.inside.includes('code'));
      expect(live.map((node) => node.value).join('')).not.toMatch(/[@#$]|GH-\d|:\w+:|^\//m);
    });
  });

  test('each finding is one annotation with our properties alone', () =>
    holds((report) => {
      const lines = renderAnnotations(report)
        .split(/[\r\n]/)
        .slice(0, -1);
      expect(lines).toHaveLength(3);
      for (const line of lines) {
        expect(line).toMatch(/^::(error|notice) (file=[^:,]*,line=\d+,)?title=[^:,]*::/);
        expect(line).not.toMatch(UNSEEN);
        expect(line).not.toMatch(/##(vso)?\[/);
      }
    }));

  test('in SARIF it makes no link, and no address with a scheme', () =>
    holds((report) => {
      for (const { message, locations } of JSON.parse(renderSarif(report)).runs[0].results) {
        expect(message.text.replace(/\\./g, '')).not.toMatch(/[[\]]/);
        expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^[\w%/.!~*'()-]+$/);
      }
    }));
});

describe('writing reports', () => {
  const NAMES = ['junit.xml', 'report.html', 'report.json', 'report.md', 'report.sarif'];
  const root = folder({ 'precious/file': 'precious' });
  afterAll(() => fs.rmSync(root, { recursive: true }));

  test('writes nothing where the scan refuses any format', async () => {
    const dir = path.join(root, 'refused');
    for (const refused of NAMES) {
      const scan = (name) => {
        if (name === refused) throw new Error('a secret');
      };
      await expect(writeReports(sampleReport(), dir, scan)).rejects.toThrow('a secret');
      expect(fs.existsSync(dir)).toBe(false);
    }
  });

  test('replaces planted links and leaves what they point at', async () => {
    const dir = path.join(root, 'planted');
    fs.mkdirSync(dir);
    for (const name of NAMES) fs.symlinkSync(path.join(root, 'precious/file'), path.join(dir, name));
    await writeReports(sampleReport(), dir);
    expect(fs.readFileSync(path.join(root, 'precious/file'), 'utf8')).toBe('precious');
    expect(fs.readdirSync(dir).sort()).toEqual(NAMES);
    expect(JSON.parse(fs.readFileSync(path.join(dir, 'report.json'), 'utf8'))).toEqual(sampleReport());
  });

  test('refuses a folder that is a link, or a file', async () => {
    fs.symlinkSync(path.join(root, 'precious'), path.join(root, 'link'));
    await expect(writeReports(sampleReport(), `${root}/link/`)).rejects.toThrow('is a symbolic link');
    await expect(writeReports(sampleReport(), `${root}/precious/file`)).rejects.toMatchObject({ name: 'InputError' });
    expect(fs.readdirSync(path.join(root, 'precious'))).toEqual(['file']);
  });
});
