// The broken builds. Each alters the API's exchanges, or the script of either release.
import { swap } from '../common/front.mjs';

const SCRIPT = /^GET \/admin\.js/;
const LIST = /^GET \/api\/plants\?\S*_end/;
const LAST = /^GET \S*_start=20/;
const BY_PRICE = /^GET \S*_sort=price/;
const SHADE = /^GET \S*light=Shade/;
const CREATE = /^POST \/api\/plants/;
const UPDATE = /^PUT /;
const asks = (on, from, to) => ({ on, url: (url) => url.replace(from, to) });
const sends = (on, more) => ({ on, sent: (text) => JSON.stringify({ ...JSON.parse(text), ...more }) });
const counts = (total) => ({ on: LIST, head: () => ({ 'x-total-count': total }) });

export const FAULTS = {
  'any-password': sends(/^POST \/session/, { password: 'potting-shed-4' }),
  'wrong-reason': swap(SCRIPT, 'Wrong name or password', 'Something went wrong'),

  'total-wrong': counts('27'),
  'last-lost': { on: LAST, json: (plants) => plants.slice(0, -1) },
  'one-twice': { on: LAST, json: (plants) => [...plants, plants[0]].with(-1, { ...plants[0], id: 99 }) },
  'pager-dead': swap(/^GET \/ /, '<div', '<style>.MuiTablePagination-root button { display: none }</style><div'),
  'page-too-many': counts('25'),

  'order-ignored': asks(BY_PRICE, '_sort=price', '_sort=id'),
  'tail-unsorted': { on: BY_PRICE, json: (plants) => [...plants.slice(0, 8), plants[9], plants[8]] },
  'page-short': { on: BY_PRICE, json: (plants) => plants.slice(0, 7) },

  'filter-loose': asks(SHADE, 'light=Shade', 'light_like=hade'),
  'growers-mixed': swap(SHADE, /"growerId": 3/, '"growerId": 1'),
  'choice-lost': swap(SCRIPT, '"Half shade","Shade"]', '"Half shade"]'),

  'cents-lost': sends(CREATE, { price: 12 }),
  'grower-lost': sends(CREATE, { growerId: 1 }),
  'create-lost': swap(SCRIPT, /\bcreate:"Create"/, 'create:""'),
  'created-twice': { on: /^GET \S*q=Box/, json: (plants) => [...plants, { ...plants[0], id: 99 }] },

  'price-kept': sends(UPDATE, { price: 8 }),
  'stock-cleared': sends(UPDATE, { stock: 0 }),
  'form-misnamed': swap(/^GET \/api\/plants\/\d/, /"Box /, '"Old box '),

  'large-stays': { on: /^DELETE \/api\/plants\/26/, answer: { status: 200, body: {} } },
  'count-wrong': swap(SCRIPT, '%{smart_count} items selected', '1%{smart_count}0 item selected'),
  'silent-delete': swap(SCRIPT, '%{smart_count} elements deleted', 'Nothing deleted'),
};
