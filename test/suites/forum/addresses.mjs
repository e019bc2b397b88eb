// Things whose addresses hold a name of letters alone, which the check or the server makes up.
import { pick } from '../common/build.mjs';
import { post } from '../common/site.mjs';
import { since } from './words.mjs';

const wiki = new Map([['welcome', 'Start here.']]);
const pads = new Map();
const articles = new Map();
const slugOf = (title) => title.toLowerCase().replaceAll(' ', '-');

export const PAGES = {
  '/pad/*': ({ last }) => `<label>Line <input></label><button>${since('Keep', 'Save')}</button><h1></h1><p></p><script>
$('button').onclick = async () => {
  await ${post(`/api/pads/${last}`, "$('input').value")};
  const pad = await (await fetch('/api/pads/${last}')).json();
  $('h1').textContent = 'Pad ' + pad.name;
  $('p').textContent = pad.lines + ' line kept';
};</script>`,
  '/editor': () => `<label>Title <input></label><button>${since('Post', 'Publish')}</button><script>
$('button').onclick = async () => {
  location = '/article/' + (await ${post('/api/articles', "JSON.stringify({ title: $('input').value })")}).slug;
};</script>`,
  '/article/*': ({ last }) => `<h1></h1><button>Like</button><output></output><script>
const show = ({ title, likes }) => {
  $('h1').textContent = title;
  $('output').textContent = 'Likes: ' + likes;
};
fetch('/api/articles/${last}').then((answer) => answer.json()).then(show);
$('button').onclick = () => ${post(`/api/likes/${last}`)}.then(show);</script>`,
};

const shown = ({ title, likes }) => ({ title: pick(title, { untitled: 'Untitled' }), likes });
const ofArticle =
  (read) =>
  ({ last }) =>
    articles.has(last) ? { body: read(articles.get(last)) } : { status: 404, body: { error: 'No such article' } };

export const ROUTES = {
  'PUT /api/wiki/*': ({ last, sent }) => {
    wiki.set(last, JSON.parse(sent).text);
    return { status: 204 };
  },
  'GET /api/wiki': () => {
    const names = [...wiki.keys()].sort().map((name) => pick(name, { misnamed: name.replace('page-', 'paeg-') }));
    return { body: since(names, { files: names.map((name) => ({ file: `${name}.md` })) }) };
  },
  'GET /api/wiki/*': ({ last }) => ({ body: { text: wiki.get(last), state: pick('live', { unpublished: 'draft' }) } }),
  'POST /api/pads/*': ({ last }) => {
    pads.set(last, (pads.get(last) ?? 0) + pick(1, { 'kept-twice': 2 }));
    return { body: {} };
  },
  'GET /api/pads/*': ({ last }) => ({ body: { name: pick(last, { 'other-pad': 'scratch' }), lines: pads.get(last) } }),
  'POST /api/articles': ({ sent }) => {
    const { title } = JSON.parse(sent);
    articles.set(slugOf(title), { title, likes: 0 });
    return { status: 201, body: { slug: slugOf(title) } };
  },
  'GET /api/articles/*': ofArticle(shown),
  'POST /api/likes/*': ofArticle((article) => {
    article.likes += pick(1, { 'liked-twice': 2 });
    return shown(article);
  }),
  'GET /api/stats/*': ofArticle(({ likes }) => ({
    [since('likes', 'likeCount')]: likes,
    state: pick('live', { unpublished: 'draft' }),
  })),
  'DELETE /api/articles/*': ({ last }) => {
    if (pick(true, { 'not-removed': false })) articles.delete(last);
    return { status: 204 };
  },
};
