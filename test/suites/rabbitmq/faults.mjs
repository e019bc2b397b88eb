// The broken builds. Each alters some exchanges, in whichever release.
import { swap } from '../common/front.mjs';

const GET = /^POST \/api\/queues\/.*\/get /;
const styled = (rule) => swap(/^GET \/ /, '</head>', `<style>${rule}</style></head>`);
/** Changes each record that `on` gives, alone, in a list or on a page of one. */
const each = (on, change) => ({
  on,
  json(body) {
    for (const record of [body.items ?? body].flat()) change(record);
  },
});
const orders = (change) => each(/^GET \/api\/queues/, (queue) => queue.name === 'orders' && change(queue));
const tagged = (...tags) =>
  each(/^GET \/api\/users/, (user) => {
    if (user.name === 'shipping') user.tags = Array.isArray(user.tags) ? tags : tags.join();
  });
const node = (change) => each(/^GET \/api\/nodes/, (record) => Object.assign(record, change));

export const FAULTS = {
  'first-total': swap(GET, '18.5', '185'),
  'second-total': swap(GET, ':7}', ':70}'),
  'other-key': swap(GET, 'order.placed', 'order.paid'),
  consumed: { on: GET, sent: (body) => body.replace('"requeue":true', '"requeue":false').replace('_true', '_false') },
  'more-rights': tagged('monitoring', 'management', 'policymaker'),
  'fewer-rights': tagged('monitoring'),
  'second-admin': { on: /^GET \/api\/users/, json: (users) => [...users, { ...users[0], name: 'guest' }] },
  capped: orders((queue) => Object.assign(queue.arguments, { 'x-max-length': 1 })),
  'short-lived': orders((queue) => Object.assign(queue.arguments, { 'x-message-ttl': 86_400 })),
  'other-reason': { on: /^PUT .*"durable":false/, sent: () => '{"durable":true,"auto_delete":true}' },
  'redeclared-freely': { on: /^PUT .*"durable":false/, sent: () => '{"durable":true}' },
  'sockets-spent': node({ sockets_used: 95, sockets_total: 100 }),
  'files-spent': node({ fd_used: 95, fd_total: 100 }),
  'none-ready': orders((queue) => Object.assign(queue, { messages_ready: 0 })),
  'one-taken': orders((queue) => Object.assign(queue, { messages_unacknowledged: 1 })),
  'filter-ignored': { on: /^GET \/api\/queues\?/, url: (url) => url.replace(/&name=\w*/, '&name=') },
  'prefix-ignored': { on: /^GET \/api\/queues\?/, url: (url) => url.replace('&name=ord&', '&name=&') },
  'tab-covered': styled('#tabs a { pointer-events: none }'),
  'delete-ignored': { on: /^DELETE /, answer: { status: 204 } },
  unrouted: swap(/\/publish /, 'true', 'false'),
};
