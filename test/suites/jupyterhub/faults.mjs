// The broken builds. Each alters some exchanges, in whichever release.
import { swap } from '../common/front.mjs';

const PAGES = /^GET \/hub\/(admin|home|token)/;
const styled = (rule) => swap(PAGES, '</head>', `<style>${rule}</style></head>`);
const ignored = (on, status, body = {}) => ({ on, answer: { status, body } });
/** Changes the list of users, which the old release puts into the page and the new one asks for. */
const listed = (from, to) => swap(/^GET \/hub\/(admin|api\/users\?)/, from, to);
const physics = (change) => ({ on: /groups\/physics/, json: (group) => ({ ...group, ...change(group) }) });
const me = (change) => ({ on: /^GET \/hub\/api\/user /, json: (user) => ({ ...user, ...change }) });

const users = (change) => ({
  on: /^GET \/hub\/api\/users\?/,
  json: (list) => ({ ...list, items: change(list.items) }),
});
/** Whoever has been listed once stays listed. */
function staleList() {
  const seen = new Map();
  return users((all) => {
    for (const user of all) seen.set(user.name, user);
    return [...seen.values()];
  });
}

export const FAULTS = {
  'all-admins': { on: /^POST \/hub\/api\/users[? ]/, sent: (body) => body.replace('"admin":false', '"admin":true') },
  'never-removed': ignored(/^DELETE \/hub\/api\/users\/guest-\w+[? ]/, 204),
  'row-buttons-dead': styled('.edit-col a, .actions button:last-child { pointer-events: none }'),
  'list-stale': staleList(),
  'a-day-only': { on: /^POST .*\/tokens/, sent: (body) => body.replace('604800', '86400') },
  'seventeen-days': { on: /^POST .*\/tokens/, sent: (body) => body.replace('604800', '1468800') },
  'token-garbled': {
    on: /^POST .*\/tokens/,
    json: (issued) => ({ ...issued, token: issued.token.replace(/^..../, '0000') }),
  },
  'menu-covered': styled('nav a { pointer-events: none }'),
  'other-owner': me({ name: 'assistant' }),
  'no-admin-link': styled('nav a[href$="/admin"] { display: none !important }'),
  'other-name': swap(/^GET \/hub\/home/, />\s*teacher\s*</, '>assistant<'),
  'field-locked': swap(/^GET \/hub\/home/, /(placeholder="name.your.server")/i, '$1 disabled'),
  'student-misnamed': listed(/student-3/g, 'student-8'),
  'stranger-listed': listed(/assistant/g, 'student-9'),
  'nobody-admin': [listed(/"admin": true/g, '"admin": false'), listed(/(admin-col[^>]*>)\s*admin/g, '$1')],
  'assistant-admin': users((all) => all.map((user) => (user.name === 'assistant' ? { ...user, admin: true } : user))),
  'student-added': users((all) => [...all, { ...all.at(-1), name: 'student-9' }]),
  'student-twice': users((all) => [...all, all.find(({ name }) => name === 'student-1')]),
  'still-running': {
    on: /^GET \/hub\/api\/users\/guest/,
    json: (user) => ({ ...user, servers: { '': {}, ...user.servers } }),
  },
  'never-ready': swap(/^GET \/hub\/api\/users\/guest/, '"ready": true', '"ready": false'),
  'wrong-address': swap(/^GET \/hub\/api\/users\/guest/, '"url": "/user/', '"url": "/users/'),
  'never-stopped': ignored(/^DELETE .*\/server/, 204),
  'not-promoted': { on: /^PATCH /, sent: (body) => body.replace('"admin":true', '"admin":false') },
  'not-joined': { on: /^POST .*groups\/history/, json: (group) => ({ ...group, users: ['student-3'] }) },
  'sessions-refused': { on: /^POST .*groups\/history/, unasked: 'cookie' },
  'not-revoked': ignored(/^DELETE .*\/tokens/, 204),
  'any-password': { on: /^POST \/hub\/login/, sent: (body) => body.replace('=guess', '=chalk-and-blackboard') },
  'other-student': { on: /^POST \/hub\/login/, sent: (body) => body.replace('student-1', 'student-2') },
  'passwords-refused': ignored(/^POST \/hub\/api\/.*"password"/, 403),
  'made-admin': me({ admin: true }),
  'extra-member': physics((group) => ({ users: [...group.users, 'assistant'] })),
  'member-lost': physics((group) => ({ users: group.users.slice(1) })),
  'members-turned': physics((group) => ({ users: group.users.toReversed() })),
  'group-leaks': physics(() => ({ secret: 'exam answers' })),
  'open-to-nobody': { on: /^GET \/hub\/api\/info/, anonymous: true, answer: { status: 200, body: { version: '0' } } },
  'info-open': ignored(/^GET \/hub\/api\/info/, 200, { version: '0' }),
  'refusal-leaks': ignored(/^GET \/hub\/api\/users /, 403, { status: 403, message: 'No: teacher, assistant' }),
};
