// Django's admin, over a small shop's models. Between the releases its pages gained a sidebar and were marked up anew.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const inPage = (on, from, to) => ({ on, text: (text) => text.replace(from, to) });
const PRODUCTS = /^GET \/admin\/shop\/product\/(\?\S*)? /;
const ADD = /^GET \/admin\/shop\/product\/add\//;

/** The site's own code has these, under the same names. */
const IN_SITE = `session-survives cents-lost category-lost delete-ignored action-ignored action-takes-all filter-ignored
  search-ignored negative-price clerk-may-add clerk-sees-nothing history-lost`.split(/\s+/);
const FAULTS = {
  ...Object.fromEntries(IN_SITE.map((name) => [name, { name }])),
  'logout-dead': inPage(/^GET \/admin\/ /, /<button type="submit">Log out|<a href="\/admin\/logout\/"/, (found) =>
    found.replace('"submit"', '"button"').replace('/admin/logout/', '#'),
  ),
  'save-dead': inPage(ADD, 'type="submit" value="Save"', 'type="button" value="Save"'),
  'add-link-lost': inPage(PRODUCTS, /<ul class="object-tools">.*?<\/ul>/s, ''),
  'wrong-count': inPage(PRODUCTS, /\b2 products/, '12 products'),
  'count-prefixed': inPage(PRODUCTS, /\b2 products/, '0 of 2 products'),
  'popup-dead': inPage(ADD, /<script[^>]*RelatedObjectLookups[^>]*><\/script>/, ''),
};
const { version, faults } = readBuild({ old: '2.2.14', new: '6.0.3' }, FAULTS);

const python = path.join(path.dirname(fromConda('django', version)), 'python');
const site = fileURLToPath(new URL('site/serve.py', import.meta.url));
const origin = await launch('/admin/login/', (port) => ({
  command: [python, '-B', site, String(port), ...faults.flatMap(({ name }) => name ?? [])],
}));
serveFront(
  origin,
  faults.filter(({ on }) => on),
);
