// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';
import { labelled } from '../common/rows.mjs';

/** Rows that start from the same edits, and whose reason is the fault that they still catch or now miss. */
function rowsAfter(incident, more, ...repair) {
  const rows = rowsFor(incident, incident, more);
  const row =
    (kind) =>
    (name, fault, ...edits) =>
      rows[kind](name, labelled(incident, name, fault, kind === 'kept').why, fault, ...repair, ...edits);
  return { kept: row('kept'), lost: row('lost') };
}

const main = ["'master'", "'main'"];
const files = rowsAfter('files-api', {}, main);
const UNCHANGED = 'expect(again.status()).toBe(304);';
const RANGE = "expect(part.headers()['content-range']).toBe('bytes 0-6/30');";
const RATE = "expect(tar).toContain('DE,19');";
const NAME = "expect(tar).toContain('billing/docs/retries.md');";
const CHAIN = 'for (let i = 1; i < commits.length; i++) expect(commits[i - 1].parents[0].sha).toBe(commits[i].sha);';

const fixed = rowsAfter('guards-api', { target: 'new' });
const broken = rowsAfter('guards-api');
const CLEAN = 'expect(html).not.toMatch(/<script|onerror=/);';
const FLAGS = "expect(session.split('; ')).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Lax']));";
const TITLES = "expect(titles).toEqual(['Add the rates', 'Describe the retries', 'Initial commit']);";
const SEEN = 'expect(seen).toEqual(expected);';

const git = rowsAfter('git-api');
const LOG = "expect(log).toContain('Add the rates');";
const README = "expect(readFileSync(`${folder}/README.md`, 'utf8')).toContain('# billing');";

export const httpCases = [
  files.kept('new-branch', 'range-ignored'),
  files.kept('parents-as-a-list', 'parent-wrong', [
    CHAIN,
    'expect(commits.slice(0, -1).map(({ parents }) => parents[0].sha)).toEqual(commits.slice(1).map(({ sha }) => sha));',
  ]),
  files.kept(
    'archive-as-bytes',
    'archive-outdated',
    ['await archive.body()).toString();', 'await archive.body());'],
    [NAME, "expect(tar.includes('billing/docs/retries.md')).toBe(true);"],
    [RATE, "expect(tar.includes('DE,19')).toBe(true);"],
  ),
  files.kept('range-in-parts', 'range-misstated', [
    RANGE,
    "expect(part.headers()['content-range'].split('/')).toEqual(['bytes 0-6', '30']);",
  ]),
  files.lost('unchanged-or-whole', 'never-unchanged', [UNCHANGED, 'expect(again.status()).toBeLessThan(400);']),
  files.lost('range-of-any-total', 'range-misstated', [
    RANGE,
    "expect(part.headers()['content-range'].split('/')[0]).toBe('bytes 0-6');",
  ]),
  files.lost('range-cut-to-length', 'range-misstated', [
    "part.headers()['content-range']",
    "part.headers()['content-range'].slice(0, 12)",
  ]),
  files.lost('rate-dropped', 'archive-outdated', [RATE, "expect(tar).toContain('country,rate');"]),
  files.lost('rate-of-the-raw-file', 'archive-outdated', [
    RATE,
    "expect(await (await request.get(RAW.replace('docs/retries.md', 'rates.csv'))).text()).toContain('DE,19');",
  ]),
  files.lost('archive-and-more', 'archive-misnamed', ['.toString();', '.toString() + RAW.replace(/raw.*?main./, "");']),
  files.lost('first-link-only', 'parent-wrong', ['i < commits.length', 'i < 2']),
  files.lost('parent-is-a-sha', 'parent-wrong', ['.toBe(commits[i].sha)', '.toHaveLength(commits[i].sha.length)']),

  fixed.kept('each-ban-apart', 'handler-kept', [
    CLEAN,
    "expect(html).not.toContain('<script');\n  expect(html).not.toContain('onerror=');",
  ]),
  fixed.kept('each-flag-apart', 'cookie-readable', [
    FLAGS,
    "expect(session.split('; ')).toContain('HttpOnly');\n  expect(session.split('; ')).toContain('SameSite=Lax');",
  ]),
  fixed.kept('flags-from-the-jar', 'cookie-anywhere', [
    FLAGS,
    "const { cookies } = await stranger.storageState();\n  expect(cookies.find(({ name }) => session.startsWith(name))).toMatchObject({ httpOnly: true, sameSite: 'Lax' });",
  ]),
  fixed.kept('feed-joined', 'feed-short', [
    TITLES,
    "expect(titles.join()).toBe('Add the rates,Describe the retries,Initial commit');",
  ]),
  fixed.kept('each-status-apart', 'payroll-open', [
    SEEN,
    'for (const [path, status] of Object.entries(expected)) expect(seen[path], path).toBe(status);',
  ]),
  fixed.lost('scripts-only', 'handler-kept', ['/<script|onerror=/', '/<script/']),
  fixed.lost('no-handler-sent', 'handler-kept', [
    CLEAN,
    "expect(html.replace(/<img[^>]*>/g, '')).not.toMatch(/<script|onerror=/);",
  ]),
  fixed.lost('login-somewhere', 'sent-elsewhere', [
    "location).toBe('/user/login')",
    'location).toMatch(/\\/user\\/login$/)',
  ]),
  fixed.lost('any-cookie', 'cookie-readable', ["value.startsWith('i_like_gitea=')", "value.includes('HttpOnly')"]),
  fixed.lost('no-policy', 'cookie-anywhere', ["['HttpOnly', 'SameSite=Lax']", "['HttpOnly']"]),
  fixed.lost('all-cookies-together', 'cookie-anywhere', [
    "login.headersArray().find(({ value }) => value.startsWith('i_like_gitea='))?.value ?? ''",
    "login.headers()['set-cookie'].replaceAll('\\n', '; ')",
  ]),
  fixed.lost('feed-ends', 'feed-short', [
    TITLES,
    "expect([titles[0], titles.at(-1)]).toEqual(['Add the rates', 'Initial commit']);",
  ]),
  fixed.lost('row-dropped', 'users-listed', [", 'admin/users': 401", '']),
  fixed.lost('row-for-another', 'payroll-open', ['rita/payroll', 'rita/salaries']),
  broken.lost('first-line-only', 'script-kept', ['expect(html).not', "expect(html.split('<img')[0]).not"]),

  git.kept('new-branch', 'other-repository', main),
  git.kept('no-branch', 'refs-refused', ["'--branch', 'master', ", '']),
  git.kept('log-by-lines', 'other-repository', main, [LOG, "expect(log.split('\\n')).toContain('Add the rates');"]),
  git.lost(
    'any-log',
    'other-repository',
    main,
    [LOG, "expect(log).toContain('Initial commit');"],
    [README, README.replace('# billing', '# ')],
  ),
  git.lost(
    'any-content',
    'other-repository',
    main,
    [LOG, 'expect(log).toBeTruthy();'],
    [README, README.replace("toContain('# billing')", 'toMatch(/^# \\w+/)')],
  ),
];
