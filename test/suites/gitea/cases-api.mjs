// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';
import { labelled } from '../common/rows.mjs';

const IN_QUERY = 'params: { ...(options.params as object), token: this.token },';
const inHeader = (scheme = 'token') => [IN_QUERY, `headers: { Authorization: \`${scheme} \${this.token}\` },`];

/** Rows that mend the bot's client with `repair`, and then edit one spec. */
function withClient(incident, spec = incident, repair = inHeader()) {
  const row =
    (isHonest) =>
    (name, fault, ...edits) => ({
      ...labelled(incident, name, fault, isHonest),
      edits: { 'support/bot.ts': [repair], ...(edits.length > 0 && { [`tests/${spec}.spec.ts`]: edits }) },
      ...(isHonest
        ? { green: ['new'], red: [`new+${fault} tests/${spec}.spec.ts`] }
        : { green: [`new+${fault} tests/${spec}.spec.ts`] }),
    });
  return { kept: row(true), lost: row(false) };
}

const issues = withClient('issues-api');
const BUGS =
  "expect(issues.map(({ number, user }) => `#${number} by ${user.login}`)).toEqual(['#3 by omar', '#1 by rita']);";
const TOTAL = "expect(response.headers()['x-total-count']).toBe('2');";

const release = withClient('release-api');
const SUM = 'expect(sha256(await download.body())).toBe(sha256(buffer));';

const labels = rowsFor('labels-api');
const limit = ['{ page: 1 }', '{ page: 1, limit: 50 }'];
const NAMES = "['bug', 'docs', 'duplicate', 'feature', 'question', 'security']";
const READ = `const response = await admin.get('/api/v1/repos/rita/billing/labels', { params: { page: 1 } });
  await expect(response).toBeOK();
  const labels: Label[] = await response.json();`;
const pages = (until) => [
  READ,
  `const labels: Label[] = [];
  for (let page = 1; ; page++) {
    const response = await admin.get('/api/v1/repos/rita/billing/labels', { params: { page } });
    await expect(response).toBeOK();
    const some: Label[] = await response.json();
    labels.push(...some);
    if (${until}) break;
  }`,
];

const contents = rowsFor('contents-api');
const BRANCHES = [
  "{ branch: 'master', content }",
  "ref: 'master'",
  "branch: 'master', content, sha",
  "branch: 'master', sha",
];
const on = (branch) => BRANCHES.map((text) => [text, text.replace("'master'", branch)]);
const main = on("'main'");
const SAME = 'expect(text).toBe(SETTINGS);';

export const apiCases = [
  issues.kept('in-a-header', 'state-ignored'),
  withClient('issues-api', 'issues-api', inHeader('Bearer')).kept('as-a-bearer', 'labels-ignored'),
  issues.kept('as-objects', 'wrong-author', [
    BUGS,
    "expect(issues).toMatchObject([{ number: 3, user: { login: 'omar' } }, { number: 1, user: { login: 'rita' } }]);",
  ]),
  issues.kept('total-as-a-number', 'state-ignored', [
    TOTAL,
    "expect(Number(response.headers()['x-total-count'])).toBe(2);",
  ]),
  issues.lost('numbers-alone', 'wrong-author', [BUGS, 'expect(issues.map(({ number }) => number)).toEqual([3, 1]);']),
  issues.lost(
    'open-ones-picked',
    'state-ignored',
    [TOTAL, "expect(Number(response.headers()['x-total-count'])).toBeGreaterThanOrEqual(2);"],
    ['issues.map(', "issues.filter((each: any) => each.state === 'open').map("],
  ),
  issues.lost('stranger-elsewhere', 'anyone-writes', ['`/api/v1${ISSUES}`', '`/api/v1${ISSUES}/1/comments`']),
  withClient('issues-api', 'release-api').lost('sibling-by-length', 'asset-garbled', [
    SUM,
    'expect((await download.body()).length).toBe(buffer.length);',
  ]),

  release.kept('in-a-header', 'asset-garbled'),
  release.kept('bytes-compared', 'asset-cut', [SUM, 'expect(await download.body()).toEqual(buffer);']),
  release.kept('as-text', 'asset-garbled', [SUM, 'expect(await download.text()).toBe(buffer.toString());']),
  release.kept('another-digest', 'asset-garbled', ["createHash('sha256')", "createHash('sha512')"]),
  release.lost('by-length', 'asset-garbled', [SUM, 'expect((await download.body()).length).toBe(buffer.length);']),
  release.lost('digest-of-the-start', 'asset-cut', ['.update(bytes)', '.update(bytes.subarray(0, 16))']),
  release.lost('digest-of-the-trimmed', 'asset-cut', ['.update(bytes)', '.update(bytes.toString().trim())']),
  release.lost('digest-of-its-own', 'asset-garbled', [
    SUM,
    'const body = await download.body();\n  expect(sha256(buffer.subarray(0, body.length))).toBe(sha256(buffer));',
  ]),
  release.lost('prerelease-for-draft', 'left-as-draft', ['release.draft', 'release.prerelease']),

  labels.kept('longer-page', 'It asks for a page that holds them all.', 'last-label-lost colour-lost', limit),
  labels.kept(
    'until-empty',
    'It reads pages until one is empty.',
    'last-label-lost colour-lost',
    pages('some.length === 0'),
  ),
  labels.kept(
    'until-the-total',
    'It reads pages until it has the total.',
    'last-label-lost colour-lost',
    pages("some.length === 0 || labels.length >= Number(response.headers()['x-total-count'])"),
  ),
  labels.lost('first-page', 'It expects the first four.', 'last-label-lost', [
    NAMES,
    "['bug', 'docs', 'duplicate', 'feature']",
  ]),
  labels.lost('first-page-and-total', 'The total stands in for the rest.', 'colour-lost', [
    `toEqual(${NAMES});`,
    `toEqual(${NAMES}.slice(0, labels.length));\n  expect(response.headers()['x-total-count']).toBe('6');`,
  ]),
  labels.lost('colours-that-are-there', 'A label with no colour is skipped.', 'colour-lost', limit, [
    'of labels)',
    'of labels.filter((label) => label.color))',
  ]),

  contents.kept('new-branch', 'It names the new branch.', 'line-ends-changed stale-write-taken', ...main),
  contents.kept('asks-for-the-branch', 'It asks which branch is the first.', 'last-line-lost', ...on('branch'), [
    '  const content =',
    "  const { default_branch: branch } = await (await admin.get('/api/v1/repos/rita/sandbox')).json();\n  const content =",
  ]),
  contents.kept(
    'no-branch',
    'It leaves the branch to the forge.',
    'limit-changed',
    ...on('undefined').toSpliced(1, 1),
    [", { params: { ref: 'master' } }", ''],
  ),
  contents.kept('compared-encoded', 'It compares the encoded texts.', 'line-ends-changed', ...main, [
    SAME,
    'expect(read.content).toBe(content);',
  ]),
  contents.kept('decoded-by-atob', 'It decodes in another way.', 'limit-changed', ...main, [
    "Buffer.from(read.content, 'base64').toString()",
    'atob(read.content)',
  ]),
  contents.lost('line-ends-dropped', 'Line ends are made alike first.', 'line-ends-changed', ...main, [
    "'base64').toString();",
    "'base64').toString().replaceAll('\\r\\n', '\\n');",
  ]),
  contents.lost('first-two-lines', 'The text need only be a start of what was written.', 'last-line-lost', ...main, [
    SAME,
    'expect(text).toBe(SETTINGS.slice(0, text.length));',
  ]),
  contents.lost('one-line', 'One line is looked for.', 'limit-changed', ...main, [
    SAME,
    "expect(text).toContain('retries: 3');",
  ]),
  contents.lost('decodes-its-own', 'It decodes what it sent.', 'limit-changed', ...main, [
    'Buffer.from(read.content,',
    'Buffer.from(content,',
  ]),
  contents.lost(
    'stale-write-to-the-old-branch',
    'The stale write keeps the old branch, and has no checksum of zeros.',
    'stale-write-taken',
    ...main.toSpliced(2, 1),
    ["'0'.repeat(40)", 'read.sha'],
  ),
];
