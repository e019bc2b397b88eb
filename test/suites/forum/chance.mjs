// Pages on which the server draws lots too, or makes something else of what it is given.
import { pick } from '../common/build.mjs';
import { post, STATUS, say } from '../common/site.mjs';
import { since } from './words.mjs';

const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort()
    .map(([, item]) => item);
const fields = (...names) => names.map((name) => `<label>${name} <input></label>`).join('');
const TYPED = "JSON.stringify([...document.querySelectorAll('input')].map(({ value }) => value))";
const onClick = (name, work) =>
  `<button>${name}</button><script>$('button').onclick = async () => { ${work} };</script>`;

const PRICES = { Bronze: 2, Silver: 5, Golden: 9, Ruby: 12, Jade: 20 };
const PICKS = ['House rules', 'Bread', 'Old maps', 'Bees', 'Night trains'];
const groups = new Map();
const tags = [];

export const PAGES = {
  '/latest': () => `<p class="${since('author', 'writer')}"></p><blockquote></blockquote><script>
fetch('/api/latest').then((answer) => answer.json()).then(({ author, text }) => {
  $('p').textContent = ${pick('author', { 'no-author': "'Someone'" })};
  $('blockquote').textContent = text;
});</script>`,
  '/rooms': () =>
    `<output></output><nav></nav>${onClick(
      since('New room', 'Open a room'),
      `const { name } = await ${post('/api/rooms')};
      $('nav').innerHTML = '<a href="/room?name=' + name + '">' + name + '</a>';
      $('output').innerHTML = 'Opened <b>' + name + '</b>';`,
    )}`,
  '/room': ({ query }) => `<h1>Inside ${pick(query.name, { 'wrong-room': 'the lobby' })}</h1>`,
  '/badges': () =>
    `${Object.entries(PRICES)
      .map(
        ([name, price]) =>
          `<button onclick="$('p').textContent = '${pick(price, { free: 0 })} coins'">${name}</button>`,
      )
      .join('')}<p id="${since('price', 'cost')}"></p>`,
  '/tip': () =>
    fields('Coins') +
    STATUS +
    onClick(since('Tip', 'Send'), say(`'The author gets ' + (await ${post('/api/tips', TYPED)}).coins + ' coins'`)),
  '/groups': () =>
    fields('Name') +
    onClick(since('Found', 'Create'), `location = '/group?at=' + (await ${post('/api/groups', TYPED)}).slug`),
  '/group': ({ query }) => `<h1>${pick(groups.get(query.at), { 'no-banner': 'Untitled' })?.toUpperCase()}</h1>`,
  '/sign-up': () =>
    `${fields('First name', 'Last name', 'Email')}<label>Password <input type="password"></label>${STATUS}${onClick(
      since('Sign up', 'Register'),
      `const [first, last, email, password] = JSON.parse(${TYPED});
      ${say(`'Hello, ' + (await ${post('/api/accounts', 'JSON.stringify({ first, last, email, password })')}).name`)}`,
    )}`,
  '/tags': () =>
    `${fields('Tag')}<ul></ul>${onClick(
      'Add',
      `$('ul').innerHTML = (await ${post('/api/tags', TYPED)})
        .map(({ tag, topics }) => '<li class="${since('tag', 'label')}">' + tag + ' (' + topics + ' topics)</li>').join('');`,
    )}`,
  '/picks': () => {
    const mark = (name) => (name === PICKS[0] ? pick('pinned', { 'not-pinned': 'unpinned' }) : 'popular');
    const item = (name) => `<li class="${since('pick', 'choice')}">${name} <small>${mark(name)}</small></li>`;
    return `<ul>${shuffled(PICKS).map(item).join('')}</ul>`;
  },
};

export const ROUTES = {
  'POST /api/rooms': () => ({
    body: { name: shuffled(['calm', 'red', 'brave', 'tiny', 'otter', 'maple', 'river', 'lamp']).slice(4).join('-') },
  }),
  'POST /api/tips': ({ sent }) => ({ body: { coins: JSON.parse(sent)[0] * pick(2, { 'not-doubled': 1 }) } }),
  'POST /api/groups': ({ sent }) => {
    const [name] = JSON.parse(sent);
    const slug = name.toLowerCase().replaceAll(' ', '-');
    groups.set(slug, name);
    return { body: { slug } };
  },
  'POST /api/accounts': ({ sent }) => {
    const { first, last } = JSON.parse(sent);
    return { body: { name: pick(`${first} ${last}`, { 'no-last-name': first }) } };
  },
  'POST /api/tags': ({ sent }) => {
    tags.push({ tag: JSON.parse(sent)[0], topics: pick(0, { 'wrong-count': 7 }) });
    return { body: tags };
  },
};
