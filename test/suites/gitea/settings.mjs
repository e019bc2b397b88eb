// Two set-ups of one release: as it comes, and as a company's administrator has since changed it.

const SHARED = (port) => `
RUN_MODE = prod
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
PUBLIC_URL_DETECTION = auto
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1000$50
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Error
`;

const STOCK = `
[repository]
DEFAULT_BRANCH = master
[security]
DISABLE_QUERY_AUTH_TOKEN = false
`;

const CHANGED = `
[repository]
DEFAULT_BRANCH = main
[repository.pull-request]
DEFAULT_MERGE_STYLE = squash
[security]
DISABLE_QUERY_AUTH_TOKEN = true
[api]
DEFAULT_PAGING_NUM = 4
[ui]
DEFAULT_SHOW_FULL_NAME = true
`;

const LOCALE = 'options/locale/locale_en-US.ini';
const REWORD = `mkdir -p custom/options/locale
"$0" embedded view ${LOCALE} | sed -E 's/(= *(New|Create|Close|Reopen)) Issue$/\\1 Ticket/' > reworded.ini
mv reworded.ini custom/${LOCALE}`;

/** The files to write, and the shell commands to run before the start. In those, `$0` is the program. */
export const setUpOf = (port, isChanged) => ({
  files: { 'custom/conf/app.ini': SHARED(port) + (isChanged ? CHANGED : STOCK) },
  prepare: isChanged ? REWORD : '',
});
