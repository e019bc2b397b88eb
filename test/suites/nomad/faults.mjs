// The broken builds. Each alters some exchanges, in whichever release.
import { swap } from '../common/front.mjs';

const LIST = /^\w+ \/v1\/jobs(\/statuses)?[? ]/;
const JOBS = /^\w+ \/v1\/(jobs|jobs\/statuses|job\/payments)[? ]/;
const page = (script) => swap(/^GET \/ui\/(?!assets)/, '</head>', `<script>${script}</script></head>`);
const styled = (rule) => swap(/^GET \/ui\/(?!assets)/, '</head>', `<style>${rule}</style></head>`);
/** The page's own listeners never hear of this event on what `test` picks. */
const deaf = (event, test) =>
  page(`addEventListener('${event}', (e) => { if (${test}) { e.stopPropagation(); e.preventDefault(); } }, true)`);
const payments = (change) => ({
  on: JOBS,
  json(body) {
    for (const job of [body].flat()) if (job.ID === 'payments') Object.assign(job, change);
  },
});

export const FAULTS = {
  'form-dead': deaf('click', '/Set Token|with secret/.test(e.target.closest("button")?.innerText)'),
  'other-token': swap(/token\/self/, 'Bootstrap Token', 'Guest Token'),
  'jobs-forbidden': { on: LIST, answer: { status: 403, body: 'Permission denied' } },
  'menu-covered': styled('.gutter a { pointer-events: none }'),
  'search-dead': deaf('input', 'true'),
  'whole-names-only': deaf('input', 'e.target.value.length < 8'),
  'job-lost': { on: LIST, json: (jobs) => jobs.filter(({ ID }) => ID !== 'reindex') },
  'name-padded': payments({ Name: 'payments-old' }),
  'filter-dead': deaf('click', 'e.target.closest("label, input")'),
  'wrong-service': swap(LIST, '"Name":"storefront"', '"Name":"backoffice"'),
  demoted: payments({ Priority: 9 }),
  overrated: payments({ Priority: 190 }),
  'as-batch': payments({ Type: 'batch' }),
  'count-turned': swap(/versions/, '"New":"3"', '"New":"4"'),
  'tab-covered': styled('.tabs a { pointer-events: none }'),
  'no-revert': styled('[class*=two-step] button, .timeline button.is-warning { display: none !important }'),
  'meta-lost': { on: /^POST .*\/dispatch/, sent: (body) => body.replace(/monitor-\d+/, 'monitor-0') },
  'stop-dead': deaf('click', '/Yes, Stop/.test(e.target.closest("button")?.innerText)'),
  'one-too-many': swap(/\/plan/, '"create":2', '"create":3'),
  'all-placed': { on: /\/plan/, json: (plan) => ({ ...plan, FailedTGAllocs: null }) },
  'never-told': { on: /^GET \/v1\/job\/probe.*index=(?!1\b)/, url: (url) => url.replace(/index=\d+/, 'index=999999') },
  'change-lost': { on: /^POST \/v1\/jobs /, sent: (body) => body.replace('"Priority":35', '"Priority":30') },
};
