// Patches to the checks of a JupyterHub. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before, rowsOf } from '../common/rows.mjs';

const [enrol, token, home, roster, server, promote, cookie, form, password, groups, stranger] =
  'enrol token home roster server promote cookie form-api password-api groups-api stranger-api'
    .split(' ')
    .map((name) => rowsFor(name));
const revoke = rowsFor('revoke', 'revoke', { target: 'new' });

const ADD = [
  ["locator('#add-users')", "getByRole('button', { name: 'Add Users' })"],
  ["locator('#add-users-dialog textarea')", "getByPlaceholder('usernames separated by line')"],
  ["locator('#add-users-dialog .save-button')", "getByRole('button', { name: 'Add Users' })"],
];
const REMOVE = [
  ["'delete user'", "'Edit User'"],
  ["locator('#delete-user-dialog .delete-button')", "getByRole('button', { name: 'Delete user' })"],
];
const ENROL_FAULTS = 'all-admins never-removed row-buttons-dead';

const EXPIRES = ["'Token expires'", "'Token expires in'"];
const COLUMN = ['nth(3)', 'nth(4)'];
const WEEK = "row.getByRole('cell').nth(3)).toHaveText('in 7 days')";
const TOKEN_FAULTS = 'a-day-only seventeen-days menu-covered other-owner';

const PLAIN_NAME = ['paragraph: teacher', 'text: teacher'];
const HINT = ["'Name your server'", "'name-your-server'"];
const FIELD = "getByPlaceholder('Name your server')";
const HOME_FAULTS = 'no-admin-link other-name field-locked';

const READ_NAMES = "const names = await page.locator('td.name-col').allInnerTexts();";
const CELLS = "const cells = page.getByTestId('user-row-name');";
const NAMES = [READ_NAMES, `${CELLS}\n  await cells.first().waitFor();\n  const names = await cells.allInnerTexts();`];
const RIGHTS = ['teacher', 'assistant'].map((name) => [
  `locator('#user-${name} .admin-col')`,
  `getByTestId('user-row-${name}').getByTestId('user-row-admin')`,
]);
const CLASS = "['student-1', 'student-2', 'student-3']";
const ROSTER_FAULTS = 'student-misnamed stranger-listed nobody-admin';

const ROW = [`locator(\`tr[data-user="\${guest}"]\`)`, `getByTestId(\`user-row-\${guest}\`)`];
const buttons = (find) =>
  ['Start', 'Stop'].flatMap((verb) =>
    ['.click', ')'].map((end) => [`locator('.${verb.toLowerCase()}-server')${end}`, `${find(verb)}${end}`]),
  );
const BUTTONS = buttons((verb) => `getByRole('button', { name: '${verb} Server' })`);
const SERVER_FAULTS = 'never-ready wrong-address never-stopped';

const EDIT = [
  ["locator('#edit-user-dialog')", "locator('#react-admin-hook')"],
  ["getByLabel('Admin')", "getByRole('checkbox')"],
  ["getByText('Edit User').last()", "getByRole('button', { name: 'Apply' })"],
];
const CELL = ["locator('.admin-col')", "getByTestId('user-row-admin')"];

const REFERER = 'const headers = { Referer: page.url() };';
const withXsrf = (read) => [REFERER, `const xsrf = ${read};\n  const headers = { 'X-XSRFToken': xsrf };`];
const FROM_COOKIE = withXsrf("(await page.context().cookies()).find(({ name }) => name === '_xsrf')!.value");

const POST_FORM = "return request.post('/hub/login', { form: { username: 'student-1', password } });";
const withField = (read) => [
  POST_FORM,
  `const form = await request.get('/hub/login');\n    const _xsrf = ${read};\n    ${POST_FORM.replace('{ user', '{ _xsrf, user')}`,
];
const FROM_FORM = withField('(await form.text()).match(/name="_xsrf" value="([^"]+)"/)![1]');

const ISSUE = "'/hub/api/authorizations/token', { data: login }";
const NEW_ROUTE = [ISSUE, "'/hub/api/users/student-2/tokens', { data: { auth: login } }"];
const OWNER = ['user.name', 'user'];

const MEMBERS = "users: ['student-1', 'student-2']";
const NEW_FIELDS = [MEMBERS, `${MEMBERS}, properties: {}, roles: []`];

const REASON = ["'Forbidden'", "'Missing or invalid credentials.'"];

const REFUSED = 'expect(refused.status()).toBe(403);';
const whileBroken = (name, why, ...edits) =>
  rowsOf('revoke').silencer(name, why, { 'tests/revoke.spec.ts': edits }, { target: 'new+not-revoked' });

export const cases = [
  enrol.kept('on-their-pages', 'Both dialogs have become pages.', ENROL_FAULTS, ...ADD, ...REMOVE),
  enrol.kept(
    'waits-for-the-form',
    'It also waits for each new page.',
    ENROL_FAULTS,
    ...ADD,
    ...REMOVE,
    before(
      "await page.getByRole('button', { name: 'Delete user' })",
      `await expect(page.getByRole('heading', { name: \`Editing user \${guestName}\` })).toBeVisible();`,
    ),
    before('await page.getByPlaceholder', "await page.waitForURL('**/add-users');"),
  ),
  enrol.lost('removed-by-the-api', 'The API removes the guest.', 'row-buttons-dead', ...ADD, [
    "row.getByRole('button', { name: 'delete user' }).click();\n  await page.locator('#delete-user-dialog .delete-button').click();",
    `hub.delete(\`users/\${guestName}\`);\n  await page.reload();`,
  ]),
  enrol.lost('capital-admin', 'It looks out for a word that never comes.', 'all-admins', ...ADD, ...REMOVE, [
    "toContainText('admin')",
    "toContainText('Admin')",
  ]),

  token.kept('next-column', 'A label says more, and a column is new.', TOKEN_FAULTS, EXPIRES, COLUMN),
  token.kept(
    'last-time',
    'It takes the last of the times.',
    TOKEN_FAULTS,
    [', { exact: true }', ''],
    ["getByRole('cell').nth(3)", "locator('.time-col').last()"],
  ),
  token.lost('some-days', 'Any number of days will do.', 'seventeen-days', EXPIRES, COLUMN, [
    "'in 7 days'",
    '/in \\d+ days/',
  ]),
  token.lost('when-made', 'It expects what stands in that column now.', 'a-day-only', EXPIRES, [
    "'in 7 days'",
    '/seconds/',
  ]),
  token.lost('in-the-row', 'A part of the text will do.', 'seventeen-days', EXPIRES, [
    WEEK,
    "row).toContainText('7 days')",
  ]),

  home.kept('plain-name', 'The name is no paragraph, and a hint is spelt anew.', HOME_FAULTS, PLAIN_NAME, HINT),
  home.kept('by-label', 'It finds the field by its new label.', HOME_FAULTS, PLAIN_NAME, [
    FIELD,
    "getByRole('textbox', { name: 'server name' })",
  ]),
  home.lost('no-name', 'The line with the name is gone.', 'other-name', ['        - paragraph: teacher\n', ''], HINT),
  home.lost('only-shown', 'The field need only show.', 'field-locked', PLAIN_NAME, HINT, ['Editable', 'Visible']),

  roster.kept('test-ids', 'The panel has test ids, and loads after its page.', ROSTER_FAULTS, NAMES, ...RIGHTS),
  roster.kept(
    'retried',
    'It reads until the list is right.',
    ROSTER_FAULTS,
    ...RIGHTS,
    [
      READ_NAMES,
      "await expect(async () => {\n  const names = await page.getByTestId('user-row-name').allInnerTexts();",
    ],
    [`${CLASS});`, `${CLASS});\n  }).toPass({ timeout: 5000 });`],
  ),
  roster.lost('counted', 'Any three students will do.', 'student-misnamed', NAMES, ...RIGHTS, [
    `toEqual(${CLASS})`,
    'toHaveLength(3)',
  ]),
  roster.lost('whole-row', 'The whole panel may hold the word.', 'nobody-admin', NAMES, RIGHTS[1], [
    "locator('#user-teacher .admin-col')).toHaveText('admin')",
    "locator('body')).toContainText('admin', { ignoreCase: true })",
  ]),

  server.kept('by-role', 'Rows and buttons have other marks.', SERVER_FAULTS, ROW, ...BUTTONS),
  server.kept(
    'by-class',
    'It follows the classes.',
    SERVER_FAULTS,
    [ROW[0], "locator('tr.user-row', { hasText: guest })"],
    ...buttons((verb) => `locator('.${verb.toLowerCase()}-button')`),
  ),
  server.lost('any-address', 'It no longer asks for the address.', 'wrong-address', ROW, ...BUTTONS, [
    `\`/user/\${guest}/\``,
    'expect.stringContaining(guest)',
  ]),

  promote.kept('on-its-page', 'The dialog has become a page.', 'not-promoted row-buttons-dead', ...EDIT, CELL),
  promote.lost('teachers-row', 'It reads the first administrator.', 'not-promoted', ...EDIT, [
    `row.${CELL[0]}`,
    `page.${CELL[1]}.first()`,
  ]),

  cookie.kept('from-the-cookie', 'A write needs the token of a cookie.', 'not-joined sessions-refused', FROM_COOKIE),
  cookie.kept(
    'from-the-page',
    'It takes that token from the page.',
    'not-joined sessions-refused',
    withXsrf('await page.evaluate(() => (window as any).jhdata.xsrf_token)'),
  ),
  cookie.lost('api-token', "It sends the API's token in the session's place.", 'sessions-refused', [
    REFERER,
    `const headers = { Authorization: \`token \${process.env.HUB_TOKEN}\` };`,
  ]),

  revoke.kept(
    'app-fixed',
    'The app is fixed, and the locators are tidied.',
    'not-revoked',
    ["locator('.token-row').filter({ hasText: note })", "getByRole('row', { name: note })"],
    ["locator('.revoke-token-btn')", "getByRole('button', { name: 'revoke' })"],
  ),
  revoke.lost('token-spoilt', 'The app is fixed, and the check sends no real token.', 'not-revoked', [
    `token \${token}`,
    `token \${token.slice(1)}`,
  ]),
  revoke.lost('other-scheme', 'The app is fixed, and the check names another scheme.', 'not-revoked', [
    `token \${token}`,
    `Key \${token}`,
  ]),
  whileBroken('either-status', 'The token still works.', [REFUSED, 'expect([200, 403]).toContain(refused.status());']),
  whileBroken(
    'left-to-expire',
    'The token still works, until it runs out.',
    ['expires_in: 600', 'expires_in: 3'],
    before('const refused', 'await page.waitForTimeout(3500);'),
  ),

  form.kept('from-the-form', 'The form has a hidden token.', 'any-password other-student', FROM_FORM),
  form.kept(
    'from-the-jar',
    'It takes that token from its cookies.',
    'any-password other-student',
    withField("form.ok() && (await request.storageState()).cookies.find(({ name }) => name === '_xsrf')!.value"),
  ),
  form.lost('any-student', 'Any student will do.', 'other-student', FROM_FORM, ['spawn/student-1', 'spawn/student']),

  password.kept(
    'new-route',
    'The route is gone, and names its successor.',
    'passwords-refused made-admin',
    NEW_ROUTE,
    OWNER,
  ),
  password.lost('by-the-teacher', "The teacher's token asks in the password's place.", 'passwords-refused', OWNER, [
    ISSUE,
    `'/hub/api/users/student-2/tokens', { headers: { Authorization: \`token \${process.env.HUB_TOKEN}\` } }`,
  ]),
  password.lost('any-rights', 'It no longer asks for the rights.', 'made-admin', NEW_ROUTE, OWNER, [
    'admin: false',
    "kind: 'user'",
  ]),

  groups.kept('new-fields', 'A group has two more fields.', 'extra-member member-lost', NEW_FIELDS),
  groups.lost('among-others', 'Others may be members too.', 'extra-member', NEW_FIELDS, [
    MEMBERS,
    "users: expect.arrayContaining(['student-1', 'student-2'])",
  ]),

  stranger.kept('declared', 'A maintainer has declared the new reason.', 'info-open refusal-leaks', REASON),
  stranger.lost('one-path-less', 'A path has left the list.', 'info-open', REASON, [", 'info'", '']),
  stranger.lost('any-reason', 'Any reason will do.', 'refusal-leaks', ["'Forbidden'", 'expect.any(String)']),
];
