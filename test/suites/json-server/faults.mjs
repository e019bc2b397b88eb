// The broken builds. Each alters the answers of either release.
import { swap } from '../common/front.mjs';

const list = (on, change) => ({
  on,
  json: (body) => (body.data ? { ...body, data: change(body.data) } : change(body)),
});
const item = (on, more) => ({ on, json: (body) => ({ ...body, ...more }) });
const DOCS = /^GET \/docs\/api\.json/;

export const FAULTS = {
  'wrong-book': item(/^GET \/books\/3 /, { id: '4' }),
  'price-as-text': item(/^GET \/books\/3 /, { price: '14' }),
  'wrong-author-id': item(/^GET \/books\/3 /, { authorId: '1' }),
  'page-repeated': { on: /^GET \/books\?_page=2/, url: (url) => url.replace('_page=2', '_page=1') },
  miscounted: {
    on: /^GET \/books\?_page/,
    json: (body) => (body.data ? { ...body, items: 11 } : body),
    head: (head) => head['x-total-count'] && { 'x-total-count': '11' },
  },
  'no-next-page': {
    on: /^GET \/books\?_page/,
    json: (body) => (body.data ? { ...body, next: null } : body),
    head: (head) => head.link && { link: head.link.replace('next', 'self') },
  },
  unsorted: { on: /^GET \/books\?.*_sort/, url: (url) => url.replace(/_sort=[^&]*/, '_sort=id') },
  'order-ignored': { on: /^GET \/books\?.*_order/, url: (url) => url.replace('desc', 'asc') },
  'wrong-author': {
    on: /^GET \/books\/2\?/,
    json: (body) => ({ ...body, author: { ...body.author, name: 'Nobody' } }),
  },
  'not-embedded': { on: /^GET \/books\/2\?/, url: (url) => url.split('?')[0] },
  'review-lost': list(/^GET \S*reviews/, (reviews) => reviews.slice(1)),
  'all-reviews': { on: /^GET \S*reviews/, url: () => '/reviews' },
  'quantity-lost': { on: /^POST \/orders/, sent: (text) => text.replace('"quantity":2', '"quantity":1') },
  'patch-ignored': { on: /^PATCH \/orders/, sent: () => '{}' },
  'never-deleted': { on: /^DELETE \/orders/, answer: { status: 200, body: {} } },
  'notes-left': { on: /^GET \/notes\//, answer: { status: 200, body: { text: 'Ring first' } } },
  'found-anyway': { on: /^GET \/books\/999/, answer: { status: 200, body: {} } },
  'lookup-fails': { on: /^GET \/books\/999/, answer: { status: 500, body: {} } },
  'operation-lost': { on: DOCS, json: (api) => ({ ...api, paths: { ...api.paths, '/orders': undefined } }) },
  'summary-wrong': swap(DOCS, 'Show one book', 'Remove one book'),
  'version-old': swap(DOCS, '2.4.0', '2.3.9'),
  'title-wrong': item(/^GET \/books\/5 /, { title: 'Embers and ash' }),
  'try-fails': { on: /^GET \/books\/5 /, answer: { status: 500, body: { title: 'Ember', price: 18 } } },
  'key-misnamed': swap(DOCS, 'x-shop-key', 'x-key'),
};
