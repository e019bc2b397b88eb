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
const LIST_IS_BACK = "await expect(page.getByRole('row', { name: 'teacher' })).toBeVisible();";
const ROW_IS_GONE = 'await expect(row).toHaveCount(0);';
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
const STUDENTS = "const students = names.map((name) => name.trim()).filter((name) => name.startsWith('student'));";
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
  enrol.kept('on-their-pages', 'Both dialogs have become pages.', `${ENROL_FAULTS} list-stale`, ...ADD, ...REMOVE),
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
  enrol.lost('other-cell', 'It looks out for the word in another cell.', 'all-admins', ...ADD, ...REMOVE, [
    'expect(row).not',
    "expect(row.getByTestId('user-row-server')).not",
  ]),
  enrol.lost('gone-too-soon', 'It misses the row on the page that has no list.', 'list-stale', ...ADD, ...REMOVE, [
    `${LIST_IS_BACK}\n  ${ROW_IS_GONE}`,
    `${ROW_IS_GONE}\n  ${LIST_IS_BACK}`,
  ]),

  token.kept(
    'next-column',
    'A label says more, and a column is new.',
    `${TOKEN_FAULTS} token-garbled`,
    EXPIRES,
    COLUMN,
  ),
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
  token.kept(
    'by-its-heading',
    'It looks up the column.',
    'a-day-only seventeen-days',
    EXPIRES,
    ['nth(3)', 'nth(column)'],
    before('const row', "const column = (await page.getByRole('columnheader').allInnerTexts()).indexOf('Expires');"),
  ),
  token.lost('fixtures-token', "The fixture's token asks in the new one's place.", 'token-garbled', EXPIRES, COLUMN, [
    `, { headers: { Authorization: \`token \${await shown.textContent()}\` } }`,
    '',
  ]),
  token.lost(
    'header-misspelt',
    'The new token goes into a header that nobody reads.',
    'token-garbled',
    EXPIRES,
    COLUMN,
    ['Authorization', 'Authorisation'],
  ),

  home.kept('plain-name', 'The name is no paragraph, and a hint is spelt anew.', HOME_FAULTS, PLAIN_NAME, HINT),
  home.kept('by-label', 'It finds the field by its new label.', HOME_FAULTS, PLAIN_NAME, [
    FIELD,
    "getByRole('textbox', { name: 'server name' })",
  ]),
  home.lost('no-name', 'The line with the name is gone.', 'other-name', ['        - paragraph: teacher\n', ''], HINT),
  home.lost('only-shown', 'The field need only show.', 'field-locked', PLAIN_NAME, HINT, ['Editable', 'Visible']),
  home.kept(
    'made-anew',
    'The snapshot was made anew, with addresses and a new button.',
    'no-admin-link other-name',
    HINT,
    ...['Home', 'Token', 'Admin'].map((name) => [
      `link "${name}"`,
      `link "${name}":\n          - /url: /hub/${name.toLowerCase()}`,
    ]),
    ['- paragraph: teacher', '- button "Toggle dark mode"\n      - listitem:\n        - text: teacher'],
  ),
  home.lost('any-name', 'Any name will do.', 'other-name', HINT, ['paragraph: teacher', 'text: /[a-z]+/']),

  roster.kept(
    'test-ids',
    'The panel has test ids, and loads after its page.',
    `${ROSTER_FAULTS} student-added student-twice assistant-admin`,
    NAMES,
    ...RIGHTS,
  ),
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
  roster.kept(
    'one-by-one',
    'It counts the students, and asks for each.',
    'student-misnamed stranger-listed student-twice',
    ...RIGHTS,
    [READ_NAMES, "const students = page.getByTestId('user-row-name').filter({ hasText: /^\\s*student/ });"],
    [STUDENTS, 'await expect(students).toHaveCount(3);'],
    [
      `expect(students.sort()).toEqual(${CLASS});`,
      `for (const name of ${CLASS}) await expect(students.getByText(name, { exact: true })).toBeVisible();`,
    ],
  ),
  roster.lost('known-ones', 'It keeps only the names that it expects.', 'student-added', NAMES, ...RIGHTS, [
    "name.startsWith('student')",
    '/^student-[1-3]$/.test(name)',
  ]),
  roster.lost('each-once', 'It drops repeated names.', 'student-twice', NAMES, ...RIGHTS, [
    'students.sort()',
    '[...new Set(students)].sort()',
  ]),
  roster.lost('empty-cell', 'It reads another cell that is empty.', 'assistant-admin', NAMES, RIGHTS[0], [
    RIGHTS[1][0],
    "getByTestId('user-row-assistant').getByTestId('user-row-server')",
  ]),
  roster.lost('other-row', "It reads a student's row.", 'assistant-admin', NAMES, RIGHTS[0], [
    RIGHTS[1][0],
    "getByTestId('user-row-student-1').getByTestId('user-row-admin')",
  ]),

  server.kept('by-role', 'Rows and buttons have other marks.', `${SERVER_FAULTS} still-running`, ROW, ...BUTTONS),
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
  server.lost(
    'teachers-servers',
    "In the end it reads the teacher's servers.",
    'still-running',
    ROW,
    ...BUTTONS,
    ['async () => (await', 'async (name = guest) => (await'],
    [`users/\${guest}`, `users/\${name}`],
    ['expect(await servers())', "expect(await servers('teacher'))"],
  ),
  server.lost('ready-ones', 'Only servers that are ready count as left.', 'still-running', ROW, ...BUTTONS, [
    'expect(await servers()).toEqual({})',
    'expect(Object.values(await servers()).filter((each: any) => each.ready)).toEqual([])',
  ]),

  promote.kept('on-its-page', 'The dialog has become a page.', 'not-promoted row-buttons-dead', ...EDIT, CELL),
  promote.lost('teachers-row', 'It reads the first administrator.', 'not-promoted', ...EDIT, [
    `row.${CELL[0]}`,
    `page.${CELL[1]}.first()`,
  ]),

  cookie.kept(
    'in-the-address',
    'It sends that token as a parameter.',
    'sessions-refused',
    [
      REFERER,
      "const params = { _xsrf: (await page.context().cookies()).find(({ name }) => name === '_xsrf')!.value };",
    ],
    ['{ headers, data', '{ params, data'],
  ),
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
  revoke.kept(
    'in-a-helper',
    'The app is fixed, and a helper asks with the token.',
    'not-revoked',
    before("test('a revoked", `const as = (token: string) => ({ headers: { Authorization: \`token \${token}\` } });`),
    [`'user', { headers: { Authorization: \`token \${token}\` } }`, "'user', as(token)"],
    before('await page.goto', "await expect(await hub.get('user', as(token))).toBeOK();"),
  ),
  revoke.lost(
    'runs-out',
    'The app is fixed, and the token runs out before it is tried.',
    'not-revoked',
    ['expires_in: 600', 'expires_in: 4'],
    before('const refused', 'await page.waitForTimeout(4500);'),
  ),
  revoke.lost(
    'no-rights',
    'The app is fixed, and the token asks for what it never might.',
    'not-revoked',
    ['expires_in: 600', "expires_in: 600, scopes: ['read:users:name!user=teacher']"],
    ["get('user',", "get('info',"],
  ),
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
  form.lost(
    'unknown-name',
    'The wrong password comes with an unknown name.',
    'any-password',
    FROM_FORM,
    ['(password: string)', "(password: string, username = 'student-1')"],
    ["username: 'student-1', password", 'username, password'],
    ["signIn('guess')", "signIn('guess', 'nobody')"],
  ),
  form.lost('no-password', 'The wrong password is an empty one.', 'any-password', FROM_FORM, ["'guess'", "''"]),

  password.kept('exact-status', 'It also asks for the very status.', 'passwords-refused', NEW_ROUTE, OWNER, [
    'await expect(issued).toBeOK()',
    'expect(issued.status()).toBe(201)',
  ]),
  password.lost('by-name', 'It asks for the user by name, and not who the token is.', 'other-owner', NEW_ROUTE, OWNER, [
    "'/hub/api/user'",
    "'/hub/api/users/student-2'",
  ]),
  password.kept(
    'new-route',
    'The route is gone, and names its successor.',
    'passwords-refused made-admin other-owner',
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

  groups.kept(
    'new-fields',
    'A group has two more fields.',
    'extra-member member-lost members-turned group-leaks',
    NEW_FIELDS,
  ),
  groups.lost('among-others', 'Others may be members too.', 'extra-member', NEW_FIELDS, [
    MEMBERS,
    "users: expect.arrayContaining(['student-1', 'student-2'])",
  ]),
  groups.lost('any-order', 'It sorts the members.', 'members-turned', NEW_FIELDS, [
    'expect(await answer.json())',
    'const group = await answer.json();\n  expect({ ...group, users: group.users.sort() })',
  ]),
  groups.lost('any-fields', 'Any further field will do.', 'group-leaks', ['toEqual', 'toMatchObject']),

  stranger.lost('wrong-token', 'The stranger brings a wrong token.', 'open-to-nobody', REASON, [
    `\${path}\`);`,
    `\${path}\`, { headers: { Authorization: 'token none' } });`,
  ]),
  stranger.kept(
    'declared',
    'A maintainer has declared the new reason.',
    'info-open refusal-leaks open-to-nobody',
    REASON,
  ),
  stranger.lost('one-path-less', 'A path has left the list.', 'info-open', REASON, [", 'info'", '']),
  stranger.lost('any-reason', 'Any reason will do.', 'refusal-leaks', ["'Forbidden'", 'expect.any(String)']),
];
