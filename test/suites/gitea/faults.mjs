// The broken builds, each of which alters some exchanges in front of the forge.
import { gunzipSync, gzipSync } from 'node:zlib';
import { swap } from '../common/front.mjs';

const without = (on, from, to = '') => ({ on, url: (url) => url.replace(from, to) });
const sending = (on, from, to) => ({ on, sent: (body) => body.replace(from, to) });
const field = (name) => new RegExp(`(?<=name="${name}"\\r\\n\\r\\n)[^\\r]*`);
const TICKET = /^GET \/rita\/sandbox\/issues\/\d+/;
const LIST = /^GET \/rita\/billing\/issues[? ]/;
const ISSUES = /^GET \/api\/v1\/repos\/rita\/billing\/issues/;
const LABELS = /^GET \/api\/v1\/repos\/rita\/billing\/labels/;
const FILE = /^GET \/api\/v1\/repos\/\S+\/contents\//;
const rewritten = (change) => ({ on: FILE, json: (file) => ({ ...file, content: btoa(change(atob(file.content))) }) });

const RAW = /^GET \S+\/raw\//;
const COMMITS = /^GET \S+\/billing\/commits/;
const FEED = /^GET \/rita\/billing\/rss\//;
const MARKDOWN = /^POST \/api\/v1\/markdown/;
const LOGIN = /^GET \/user\/login/;
const inArchive = (from, to) => ({
  on: /^GET \S+\/archive\//,
  bytes: (body) => gzipSync(Buffer.from(gunzipSync(body).toString('latin1').replace(from, to), 'latin1')),
});
const inCookies = (from, to) => ({
  on: LOGIN,
  head: (head) => ({
    'set-cookie': head['set-cookie'].map((each) => (/^i_like/.test(each) ? each.replace(from, to) : each)),
  }),
});
const REFS = /^GET \S+\/info\/refs/;

export const FAULTS = {
  'never-unchanged': { on: RAW, unasked: 'if-none-match' },
  'range-ignored': { on: RAW, unasked: 'range' },
  'range-misstated': { on: RAW, head: (head) => head['content-range'] && { 'content-range': 'bytes 0-6/300' } },
  'archive-outdated': inArchive('DE,19', 'DE,16'),
  'archive-misnamed': inArchive('docs/retries.md', 'docs/retries.mx'),
  'commits-reversed': { on: COMMITS, json: (commits) => commits.toReversed() },
  'parent-wrong': {
    on: COMMITS,
    json: ([, second]) =>
      void second.parents.forEach((each) => {
        each.sha = '0'.repeat(40);
      }),
  },
  'script-kept': swap(MARKDOWN, '</p>', '<script>alert(1)</script></p>'),
  'handler-kept': swap(MARKDOWN, '<img ', '<img onerror="alert(1)" '),
  'sent-elsewhere': { on: /^GET \/user\/settings/, head: () => ({ location: '/explore?next=/user/login' }) },
  'cookie-readable': inCookies('; HttpOnly', ''),
  'cookie-anywhere': inCookies('SameSite=Lax', 'SameSite=None'),
  'may-be-framed': { on: LOGIN, head: () => ({ 'x-frame-options': 'ALLOWALL' }) },
  'feed-short': swap(FEED, /<item>(?:(?!<item>).)*?Describe the retries.*?<\/item>/s, ''),
  'payroll-open': { on: /^GET \/api\/v1\/repos\/rita\/payroll /, answer: { status: 200, body: {} } },
  'users-listed': { on: /^GET \/api\/v1\/admin\/users /, answer: { status: 200, body: [] } },
  'refs-refused': { on: REFS, answer: { status: 500, body: {} } },
  'other-repository': without(/^(GET|POST) \/rita\/billing\.git/, 'billing', 'sandbox'),
  'label-lost': sending(/^POST \S+\/issues\/new /, field('label_ids'), ''),
  'close-ignored': sending(/^POST \S+\/comments /, field('status'), ''),
  'bold-lost': swap(TICKET, /<strong>(urgent)<\/strong>/, '$1'),
  'comment-doubled': swap(TICKET, /<p[^>]*>Fixed in the next release.<\/p>/, '$&$&'),
  'filter-ignored': without(LIST, /labels=\d+/),
  'search-ignored': without(LIST, /q=\w+/),
  'closed-miscounted': swap(LIST, /1(?=(&nbsp;|\s)+Closed)/, '11'),
  'oldest-first': without(LIST, /(\?|(?<!&.*)$)/, '?sort=oldest&'),
  'merge-ignored': { on: /^POST \S+\/pulls\/\d+\/merge /, answer: { status: 200, body: { redirect: '' } } },
  'merge-loses-file': { on: /^GET \S+\/raw\/\S*notes/, text: () => '' },
  'made-public': sending(/^POST \/repo\/create /, /&private=on/, ''),
  'description-lost': sending(/^POST \/repo\/create /, /description=[^&]*/, 'description='),
  'delete-ignored': sending(/^POST \S+\/settings .*action=delete/, /repo_name=/, 'repo_name=not-'),
  'state-ignored': without(ISSUES, /state=\w+/, 'state=all'),
  'labels-ignored': without(ISSUES, /labels=\w+/),
  'wrong-author': swap(ISSUES, /"login":"omar"/g, '"login":"rita"'),
  'anyone-writes': { on: /^POST \/api\/v1\/repos\/rita\/billing\/issues /, answer: { status: 201, body: {} } },
  'last-label-lost': { on: LABELS, json: (labels) => labels.filter(({ name }) => name !== 'security') },
  'colour-lost': { on: LABELS, json: (all) => all.map((each) => (each.id === 5 ? { ...each, color: '' } : each)) },
  'line-ends-changed': rewritten((text) => text.replaceAll('\n', '\r\n')),
  'last-line-lost': rewritten((text) => text.replace(/[^\n]*\n$/, '')),
  'limit-changed': rewritten((text) => text.replace('retries: 3', 'retries: 30')),
  'stale-write-taken': { on: /^PUT \S+\/contents\/.*"sha":"0{40}"/, answer: { status: 200, body: {} } },
  'asset-cut': { on: /^GET \S+\/releases\/download\//, text: (text) => text.slice(0, -1) },
  'asset-garbled': { on: /^GET \S+\/releases\/download\//, text: (text) => text.replace('7', '1') },
  'left-as-draft': swap(/^POST \S+\/releases[? ]/, '"draft":false', '"draft":true'),
};
