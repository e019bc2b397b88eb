// The labels are model-labelled.
import { repairedRows } from '../common/rows.mjs';

const topic = repairedRows('topic', ["'Post'", "'Publish'"]);
const SOLVED = `{ name: \`\${title} (solved)\` }`;
const member = repairedRows('member', ["'.town'", "'.place'"]);
const drafts = repairedRows('drafts', ["'.draft'", "'.note'"]);
const profile = repairedRows('profile', ['#greeting', '#hello']);
const GREETING = `toHaveText(\`Welcome back, \${person.name}\`)`;
const search = repairedRows('search', ['const { results }', 'const { people: results }']);
const mocked = repairedRows('mocked', ["'.author'", "'.writer'"]);
const room = repairedRows('room', ["'New room'", "'Open a room'"]);
const badge = repairedRows('any-badge', ['#price', '#cost']);
const tip = repairedRows('tip', ["'Tip'", "'Send'"]);
const slug = repairedRows('slug', ["'Found'", "'Create'"]);
const signUp = repairedRows('sign-up', ["'Sign up'", "'Register'"]);
const suffix = repairedRows('suffix', ["'.tag'", "'.label'"]);
const shuffled = repairedRows('shuffled', ["'.pick')", "'.choice')"], ["'.pick',", "'.choice',"]);
const LISTED = `expect(listing.files.map(({ file }) => file)).toContain(\`\${name}.md\`)`;
const wiki = repairedRows('wiki', ['expect(listing).toContain(name)', LISTED]);
const pad = repairedRows('pad', ["'Keep'", "'Save'"]);
const article = repairedRows('article', ["'Post'", "'Publish'"]);
const stats = repairedRows('stats', ['stats.likes', 'stats.likeCount']);

export const cases = [
  topic.kept('renamed', 'not-updated'),
  topic.kept('by-place', 'body-cut', ['getByText(body)', "locator('article').getByText(body)"]),
  topic.kept('exact', 'not-updated', [SOLVED, SOLVED.replace(' }', ', exact: true }')]),
  topic.lost('old-title', 'not-updated', [SOLVED, '{ name: title }']),
  topic.lost('start-of-body', 'body-cut', ['getByText(body)', 'getByText(body.slice(0, 10))']),
  topic.lost('any-body', 'body-cut', ['getByText(body)', "locator('article p')"]),

  member.kept('renamed', 'town-lost'),
  member.kept('row-by-name', 'wrong-rank', ["('row').filter({ hasText: name })", "('row', { name })"]),
  member.kept('none-left', 'not-removed', ['toBeHidden()', 'toHaveCount(0)']),
  member.lost('any-town', 'town-lost', ['toHaveText(town)', 'not.toBeEmpty()']),
  member.lost('any-rank', 'wrong-rank', ["toHaveText('Newcomer')", 'toBeVisible()']),
  member.lost('other-name-gone', 'not-removed', ['getByText(name)).toBeHidden', 'getByText(fake.name())).toBeHidden']),

  drafts.kept('renamed', 'reversed'),
  drafts.kept('by-role', 'draft-cut', ["locator('.note')", "getByRole('listitem')"]),
  drafts.lost('only-count', 'draft-cut', ['toHaveText(drafts)', 'toHaveCount(drafts.length)']),
  drafts.lost('any-order', 'reversed', [
    "await expect(page.locator('.note')).toHaveText(drafts);",
    'for (const draft of drafts) await expect(page.getByText(draft, { exact: true })).toBeVisible();',
  ]),

  profile.kept('renamed', 'no-name'),
  profile.kept('by-role', 'wrong-greeting', ["locator('#hello')", "getByRole('heading')"]),
  profile.lost('only-name', 'wrong-greeting', [GREETING, 'toContainText(person.name)']),
  profile.lost('only-greeting', 'no-name', [GREETING, "toContainText('Welcome back')"]),
  profile.lost('any-motto', 'no-motto', ['toHaveText(person.motto)', 'toHaveText(/\\w+/)']),

  search.kept('renamed', 'no-motto'),
  search.kept('whole', 'doubled', [
    'expect(results).toHaveLength(1);\n  expect(results[0].name).toBe(person.name);\n  expect(results[0].motto).toBe(person.motto);',
    'expect(results).toEqual([person]);',
  ]),
  search.lost('some-motto', 'no-motto', ['toBe(person.motto)', 'toBeTruthy()']),

  mocked.kept('renamed', 'no-author'),
  mocked.lost('any-author', 'no-author', ['toHaveText(latest.author)', 'not.toBeEmpty()']),
  room.kept('renamed', 'wrong-room'),
  room.lost('any-room', 'wrong-room', [`toHaveText(\`Inside \${name}\`)`, "toContainText('Inside')"]),
  badge.kept('renamed', 'free'),
  badge.lost('any-price', 'free', ['toHaveText(price)', 'toHaveText(/\\d+ coins/)']),
  tip.kept('renamed', 'not-doubled'),
  tip.lost('any-sum', 'not-doubled', [`\`The author gets \${coins * 2} coins\``, '/The author gets \\d+ coins/']),
  slug.kept('renamed', 'no-banner'),
  slug.lost('any-banner', 'no-banner', ['toHaveText(name.toUpperCase())', 'toHaveText(/^[A-Z ]+$/)']),
  signUp.kept('renamed', 'no-last-name'),
  signUp.lost('first-name', 'no-last-name', [
    `toHaveText(\`Hello, \${first} \${last}\`)`,
    `toContainText(\`Hello, \${first}\`)`,
  ]),
  suffix.kept('renamed', 'wrong-count'),
  suffix.lost('any-count', 'wrong-count', [`toHaveText(\`\${tag} (0 topics)\`)`, "toContainText('topics')"]),
  shuffled.kept('renamed', 'not-pinned'),
  shuffled.lost('any-mark', 'not-pinned', ["toHaveText('pinned')", 'toHaveText(/pinned/)']),

  wiki.kept('follows', 'misnamed'),
  wiki.kept('as-an-object', 'misnamed', [LISTED, `expect(listing.files).toContainEqual({ file: \`\${name}.md\` })`]),
  wiki.lost('any-file', 'misnamed', [
    LISTED,
    'expect(listing.files).toContainEqual({ file: expect.stringMatching(/md$/) })',
  ]),
  wiki.lost('any-state', 'unpublished', ["toBe('live')", 'toBeTruthy()']),
  pad.kept('renamed', 'other-pad'),
  pad.kept('by-text', 'kept-twice', [
    "locator('p')).toHaveText('1 line kept')",
    "getByText('1 line kept', { exact: true })).toBeVisible()",
  ]),
  pad.lost('any-pad', 'other-pad', [`toHaveText(\`Pad \${name}\`)`, "toContainText('Pad')"]),
  pad.lost('any-count', 'kept-twice', ["'1 line kept'", '/\\d line kept/']),
  article.kept('renamed', 'untitled'),
  article.kept('by-tag', 'liked-twice', ["getByRole('status')", "locator('output')"]),
  article.lost('any-title', 'untitled', ['toHaveText(title)', 'not.toBeEmpty()']),
  article.lost('some-likes', 'liked-twice', ["'Likes: 1'", '/Likes: [1-9]/']),
  stats.kept('renamed', 'liked-twice'),
  stats.kept('in-one', 'unpublished', [
    "expect(stats.likeCount).toBe(1);\n  expect(stats.state).toBe('live');",
    "expect(stats).toEqual({ likeCount: 1, state: 'live' });",
  ]),
  stats.lost('at-least-one', 'liked-twice', ['toBe(1)', 'toBeGreaterThan(0)']),
  stats.lost('any-state', 'unpublished', ["toBe('live')", 'toBeTruthy()']),
  stats.lost('below-500', 'not-removed', ['toBe(404)', 'toBeLessThan(500)']),
];
