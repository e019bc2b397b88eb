// Patches to the checks of an office's file share, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const afterFix = (incident) => rowsFor(incident, incident, { target: 'new' });

const logging = rowsFor('logging');
const moved = [
  ['system/debug', 'system/loglevels'],
  ['logging.facilities', 'logging.packages'],
];
const enabled = (now) => ['expect(logging.enabled).toEqual([]);', now];

const [ignores, ignoresFixed] = [rowsFor('ignores'), afterFix('ignores')];
const POLL = 'await expect.poll(async () => (await status()).localFiles).toBe(2);';

const [state, stateFixed] = [rowsFor('state'), afterFix('state')];
const LOCAL = "getByRole('row', { name: 'Local State' }).getByRole('cell')";
const COUNTS = '/^\\s*3\\s+0\\s+~12 B/';

const [share, shareFixed] = [rowsFor('share'), afterFix('share')];
const SAVE = "await form.getByRole('button', { name: 'Save' }).click();";
const GONE = 'await expect(panel(label)).toHaveCount(0);';
const withRest = ['{ page, panel }', '{ page, panel, rest }'];

const [pause, pauseFixed] = [rowsFor('pause'), afterFix('pause')];
const RESUME = "await panel('Invoices').getByRole('button', { name: 'Resume' }).click();";
const PAUSED = "await expect(heading).toContainText('Paused');";
const RUNNING = "await expect(heading).toContainText('Unshared');";

export const cases = [
  logging.kept(
    'packages-at-debug',
    'It lists the packages whose level is DEBUG.',
    'debug-on name-lost',
    ...moved,
    enabled("expect(Object.keys(logging.levels).filter((name) => logging.levels[name] === 'DEBUG')).toEqual([]);"),
  ),
  logging.kept(
    'no-level-is-debug',
    'It bans the level.',
    'debug-on name-lost',
    ...moved,
    enabled("expect(Object.values(logging.levels)).not.toContain('DEBUG');"),
  ),
  logging.lost(
    'default-for-the-list',
    'The list is gone, and an empty one stands in.',
    'debug-on',
    ...moved,
    enabled('expect(logging.enabled ?? []).toEqual([]);'),
  ),
  logging.lost(
    'lower-case-level',
    'No level is ever spelled so.',
    'debug-on',
    ...moved,
    enabled("expect(Object.keys(logging.levels).filter((name) => logging.levels[name] === 'debug')).toEqual([]);"),
  ),
  logging.lost(
    'one-package',
    'It watches one package of twenty.',
    'debug-on',
    ...moved,
    enabled("expect(logging.levels.model).toBe('INFO');"),
  ),

  ignoresFixed.kept('retried-block', 'The poll becomes a block with the same limit.', 'not-ignored too-many-ignored', [
    POLL,
    'await expect(async () => expect((await status()).localFiles).toBe(2)).toPass({ timeout: 5000 });',
  ]),
  ignoresFixed.kept('as-object', 'It polls the whole status for the same field.', 'not-ignored too-many-ignored', [
    POLL,
    'await expect.poll(status).toMatchObject({ localFiles: 2 });',
  ]),
  ignoresFixed.kept('folder-as-parameter', 'The query moves into `params`.', 'not-ignored scan-fails', [
    "'/rest/db/status?folder=invoices'",
    "'/rest/db/status', { params: { folder: 'invoices' } }",
  ]),
  ignores.lost('global-count', 'It reads the count that is still right.', 'not-ignored', [
    '.localFiles',
    '.globalFiles',
  ]),
  ignoresFixed.lost('fewer-than-before', 'Losing every file passes.', 'too-many-ignored', [
    '.toBe(2)',
    '.toBeLessThan(3)',
  ]),

  stateFixed.kept('cell-by-header', 'The same cell, found by its header.', 'file-missed files-tenfold', [
    LOCAL,
    'locator(\'th:has-text("Local State") + td\')',
  ]),
  stateFixed.kept('response-by-predicate', 'It waits for the same answer, by a function.', 'file-missed scan-fails', [
    "'**/rest/db/scan?*'",
    "(response) => response.url().includes('/rest/db/scan')",
  ]),
  state.lost('global-row', 'It reads the row above.', 'file-missed', ["'Local State'", "'Global State'"]),
  stateFixed.lost('starts-with-three', 'Thirty files pass.', 'files-tenfold', [COUNTS, '/^\\s*3.*~12 B/s']),
  stateFixed.lost(
    'request-only',
    'It no longer waits for the answer.',
    'scan-fails',
    ['page.waitForResponse', 'page.waitForRequest'],
    ['.status()).toBe(200)', ".method()).toBe('POST')"],
  ),

  shareFixed.kept(
    'fields-by-label',
    'The same fields, found by their labels.',
    'label-lost save-dead remove-dead',
    ["locator('#folderLabel')", "getByLabel('Folder Label')"],
    ["locator('#folderID')", "getByLabel('Folder ID')"],
  ),
  shareFixed.kept('gone-for-the-server', 'It also asks the server.', 'label-lost remove-dead', withRest, [
    GONE,
    `${GONE}\n  await expect.poll(async () => (await rest.get(\`/rest/config/folders/\${id}\`)).status()).toBe(404);`,
  ]),
  shareFixed.kept('waits-for-the-form', 'It waits until the form has closed.', 'label-lost save-dead', [
    SAVE,
    `${SAVE}\n  await expect(form).toBeHidden();`,
  ]),
  share.lost(
    'id-for-label',
    'A folder with no label shows its id.',
    'label-lost',
    ['const label = `Probe ${id}`;', 'const label = id;'],
    ['.fill(label)', '.fill(`Probe ${id}`)'],
  ),
  shareFixed.lost(
    'removed-by-request',
    'A dead button no longer shows.',
    'remove-dead',
    withRest,
    before(GONE, 'await rest.delete(`/rest/config/folders/${id}`);'),
  ),

  pauseFixed.kept(
    'named-panel',
    'A constant holds the panel.',
    'resume-dead pause-dead',
    before("const heading = panel('Invoices')", "const invoices = panel('Invoices');"),
    [RESUME, "await invoices.getByRole('button', { name: 'Resume' }).click();"],
  ),
  pauseFixed.kept(
    'status-element',
    'It reads the status itself, and not the whole heading.',
    'resume-dead pause-dead',
    [PAUSED, "await expect(heading.locator('.panel-status')).toContainText('Paused');"],
    [RUNNING, "await expect(heading.locator('.panel-status')).toContainText('Unshared');"],
  ),
  pause.lost('resume-all', 'It takes the other button, which works.', 'resume-dead', [
    RESUME,
    "await page.getByRole('region', { name: 'Folders' }).getByRole('button', { name: 'Resume All' }).click();",
  ]),
  pause.lost(
    'resumed-by-request',
    'The check does the work of the button.',
    'resume-dead',
    withRest,
    before(RUNNING, "await rest.patch('/rest/config/folders/invoices', { data: { paused: false } });"),
  ),
];
