// Pages and routes that show what a check gives them.
import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';
import { post } from '../common/site.mjs';

export const since = (was, is) => pick(was, { v2: is });
const topics = new Map();
const members = new Map([['Ada Park', 'Leeds']]);
const people = new Map();

const topic = () => `<label>Title <input></label><label>Body <textarea></textarea></label>
<button id="post">${since('Post', 'Publish')}</button><button id="update">Update</button><article></article>
<script>
let id;
const save = async () => {
  const topic = await ${post('/api/topics', "JSON.stringify({ id, title: $('input').value, body: $('textarea').value })")};
  id = topic.id;
  $('textarea').value = '';
  $('article').innerHTML = '<h1>' + topic.title + '</h1><p>' + topic.body + '</p>';
};
$('#post').onclick = $('#update').onclick = save;
</script>`;

function saveTopic({ sent }) {
  const { id = randomUUID(), title, body } = JSON.parse(sent);
  const old = topics.get(id);
  const fresh = { id, title, body: pick(body, { 'body-cut': body.slice(0, 12) }) };
  topics.set(id, old ? { ...old, title: pick(title, { 'not-updated': old.title }) } : fresh);
  return { body: topics.get(id) };
}

const row = ([name, town]) => `<tr><td>${name}</td>
<td class="${since('town', 'place')}">${pick(town, { 'town-lost': 'Unknown' })}</td>
<td class="rank">${pick('Newcomer', { 'wrong-rank': 'Banned' })}</td>
<td><form method="post" action="/leave"><button name="name" value="${name}">Remove</button></form></td></tr>`;

const memberList = () => `<form method="post" action="/join"><label>Name <input name="name"></label>
<label>Town <input name="town"></label><button>Join</button></form><table>${[...members].map(row).join('')}</table>`;

const onMembers =
  (change) =>
  ({ sent }) => {
    change(Object.fromEntries(new URLSearchParams(sent)));
    return { status: 303, headers: { location: '/members' } };
  };

const drafts = () => `<input placeholder="New draft"><ul></ul>
<script>
$('input').onkeydown = ({ key, target }) => {
  if (key !== 'Enter') return;
  const item = Object.assign(document.createElement('li'), { className: '${since('draft', 'note')}' });
  item.textContent = target.value${pick('', { 'draft-cut': '.slice(0, -1)' })};
  $('ul').${pick('append', { reversed: 'prepend' })}(item);
};
</script>`;

function profile({ query }) {
  const { name, motto } = people.get(query.id) ?? {};
  const greeting = `${pick('Welcome back', { 'wrong-greeting': 'Access denied' })}, ${pick(name, { 'no-name': 'stranger' })}`;
  return `<h1 id="${since('greeting', 'hello')}">${greeting}</h1><p id="motto">${pick(motto, { 'no-motto': 'None yet' })}</p>`;
}

function addPerson({ sent }) {
  const id = randomUUID();
  people.set(id, JSON.parse(sent));
  return { status: 201, body: { id } };
}

function findPeople({ query }) {
  const found = [...people.values()]
    .filter(({ name }) => name === query.q)
    .map(({ name, motto }) => ({ name, motto: pick(motto, { 'no-motto': 'None yet' }) }));
  return { body: { [since('results', 'people')]: has('doubled') ? [...found, ...found] : found } };
}

export const PAGES = { '/topic': topic, '/members': memberList, '/drafts': drafts, '/profile': profile };

export const ROUTES = {
  'POST /api/topics': saveTopic,
  'POST /join': onMembers(({ name, town }) => members.set(name, town)),
  'POST /leave': onMembers(({ name }) => has('not-removed') || members.delete(name)),
  'POST /api/people': addPerson,
  'GET /api/people': findPeople,
};
