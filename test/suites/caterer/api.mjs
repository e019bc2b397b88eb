// Each visitor's own settings and dishes, and the faults that are the server's.
import { has, pick } from '../common/build.mjs';

const visitors = new Map();
const DISHES = ['Leek soup', 'Fish pie', 'Nut roast', 'Apple pie'];

function of({ headers: { cookie } }) {
  if (!visitors.has(cookie)) visitors.set(cookie, { plan: 'monthly', alerts: false, terms: '', dishes: DISHES });
  return visitors.get(cookie);
}

const setting = (name) => ({
  [`GET /api/${name}`]: (asked) => ({ body: { [name]: of(asked)[name] } }),
  [`PUT /api/${name}`]: (asked) => {
    if (!has('setting-lost')) Object.assign(of(asked), JSON.parse(asked.sent));
    if (has('start-lost')) of(asked).terms = of(asked).terms.slice(8);
    return { body: { saved: true } };
  },
});
const posted = (answer) => (asked) => answer(JSON.parse(asked.sent), of(asked));
const told = (message, status = 200) => ({ status, body: { message } });
const DAY = new Intl.DateTimeFormat('en-GB', { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' });

export const API = {
  ...setting('plan'),
  ...setting('alerts'),
  ...setting('terms'),
  'GET /api/dishes': (asked) => ({ body: { dishes: of(asked).dishes } }),
  'POST /api/dishes/delete': posted(({ dish }, own) => {
    if (!has('delete-lost')) own.dishes = own.dishes.filter((each) => each !== dish);
    return { body: { dishes: own.dishes } };
  }),
  'POST /api/dishes/copy': posted(({ dish }, own) => {
    own.dishes = [...own.dishes, `${has('copies-the-first') ? own.dishes[0] : dish} (copy)`];
    return { body: { dishes: own.dishes } };
  }),
  'POST /api/note': () => (has('note-refused') ? told('The note could not be saved', 500) : told('Note saved')),
  'POST /api/delivery': posted(({ day }) =>
    told(`Delivery on ${DAY.format(Date.parse(day) - pick(0, { 'day-early': 86_400_000 }))}`),
  ),
  'GET /api/stock': () => ({
    body: { items: Array.from({ length: pick(200, { 'stock-cut': 100 }) }, (_, i) => `Crate ${i + 1}`) },
  }),
  'GET /api/recipe': () => ({
    body: { method: 'Bake for an hour', allergens: pick('Contains nuts', { 'no-allergens': 'None known' }) },
  }),
  'GET /api/price': () => ({ body: { price: '£18.00', hint: pick('Includes VAT', { 'wrong-hint': 'Excludes VAT' }) } }),
  'POST /api/quote': posted(({ guests }) => told(`Quote: £${(has('guests-ignored') ? 10 : guests) * 18}`)),
  'POST /api/diets': posted(({ diets }) =>
    told(`Catering for ${diets.slice(0, pick(9, { 'one-diet': 1 })).join(', ')}`),
  ),
  'POST /api/list': posted(({ text }) =>
    told(`Imported ${text.split('\n').length - pick(0, { 'line-lost': 1 })} guests`),
  ),
  'POST /api/code': posted(({ code }) =>
    code === '482913' || has('any-code') ? told('Verified') : told('Wrong code', 403),
  ),
};
