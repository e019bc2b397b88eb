// A support desk. `node app.mjs BUILD` serves one build: words joined by `+`, such as `v1+cards+not-stored`.
// Planned changes: api2, cards, long-units. Every other word is a fault.
import { randomBytes } from 'node:crypto';
import http from 'node:http';

const words = new Set((process.argv[2] ?? 'v1').split('+'));
const has = (word) => words.has(word);

const SLA = { low: 1440, normal: 480, high: 240 };
const AGENTS = { priya: 'Priya Nair', tomas: 'Tomas Berg' };
const tokens = new Set();
const jobs = new Map();
const tickets = ['Invoice is missing', 'Charged twice', 'Update VAT number', 'Refund status', 'Card declined'].map(
  (subject, index) => ({
    id: `T-${1001 + index}`,
    subject,
    queue: 'billing',
    priority: 'normal',
    assignee: null,
    createdAt: '2024-03-04T09:00:00.000Z',
  }),
);

function present(ticket, version) {
  const { id, subject, queue, priority, assignee } = ticket;
  const common = { id, subject, queue, priority, assignee, status: has('born-closed') ? 'closed' : 'open' };
  const sla = has('wrong-sla') ? 2400 : SLA[priority];
  const created = has('zero-time') ? new Date(0).toISOString() : ticket.createdAt;
  return version === 2
    ? { ...common, slaMinutes: sla, policySlaMinutes: SLA[priority], createdAt: created }
    : { ...common, sla_minutes: sla, created_at: created };
}

function create({ subject, priority = 'normal', queue = 'monitoring' }, version) {
  if (!subject || !SLA[priority]) return [422, { error: 'A ticket needs a subject and a known priority' }];
  const id = `T-${1001 + tickets.length}`;
  const ticket = { id, subject, queue, priority, assignee: null, createdAt: new Date().toISOString() };
  tickets.push(has('priority-lost') ? { ...ticket, priority: 'normal' } : ticket);
  return [201, version === 2 ? { data: present(ticket, 2) } : present(ticket, 1)];
}

function list(query, version) {
  const all = tickets.filter(({ queue }) => queue === query.get('queue'));
  const page = Number(query.get('page') ?? 1);
  const size = Number(query.get(version === 2 ? 'perPage' : 'per_page') ?? 20);
  const items = all.slice((page - 1) * size, page * size).map((ticket) => present(ticket, version));
  if (has('page-reversed')) items.reverse();
  const total = all.length + (has('wrong-count') ? 1 : 0);
  const next = page * size < all.length ? page + 1 : null;
  return version === 2
    ? [200, { data: items, meta: { totalCount: total, nextPage: next } }]
    : [200, { items, total_count: total, next_page: next }];
}

function ticketApi(method, version, id, query, body) {
  if (version !== (has('api2') ? 2 : 1)) {
    return version === 1 ? [410, { error: 'Moved to /api/v2/tickets' }] : [404, { error: 'Not found' }];
  }
  if (method === 'POST') return has('create-down') ? [500, { error: 'Internal error' }] : create(body, version);
  if (!id) return list(query, version);
  const ticket = tickets.find((other) => other.id === id);
  if (!ticket) return [404, { error: 'No such ticket' }];
  return [200, version === 2 ? { data: present(ticket, 2) } : present(ticket, 1)];
}

function assign(id, { agent }) {
  const ticket = tickets.find((other) => other.id === id);
  if (!ticket || !AGENTS[agent]) return [422, { error: 'Unknown ticket or agent' }];
  if (!has('not-stored')) ticket.assignee = has('wrong-agent') ? 'tomas' : agent;
  return [200, { id, assignee: agent, name: AGENTS[agent] }];
}

function summary(range) {
  const week = range === 'last-week';
  const minutes = week ? 95 : 70;
  return {
    solved: week ? (has('wrong-solved') ? 142 : 42) : 9,
    firstReplyMinutes: minutes + (has('wrong-reply') ? 60 : 0),
    goalMinutes: 95,
  };
}

function api(request, { pathname, searchParams }, body) {
  const route = `${request.method} ${pathname}`;
  if (route === 'POST /api/login') {
    if (body.email !== 'monitor@desk.test' || body.password !== 'quiet-harbour-42') return [401, { error: 'Refused' }];
    const token = randomBytes(16).toString('hex');
    tokens.add(token);
    return [200, { token }];
  }
  if (!tokens.has(request.headers.authorization?.replace('Bearer ', ''))) return [401, { error: 'Sign in' }];
  const ticket = pathname.match(/^\/api(\/v2)?\/tickets(?:\/([\w-]+))?$/);
  if (ticket) return ticketApi(request.method, ticket[1] ? 2 : 1, ticket[2], searchParams, body);
  if (route === 'POST /api/legacy/tickets') return create(body, 1);
  if (route === 'GET /api/inbox') {
    const newest = tickets.slice(-20).reverse();
    return [200, newest.map(({ id, subject, priority }) => ({ id, subject, priority }))];
  }
  const assignment = route.match(/^PUT \/api\/inbox\/([\w-]+)\/assignee$/);
  if (assignment) return assign(assignment[1], body);
  if (route === 'GET /api/reports/summary') return [200, summary(searchParams.get('range'))];
  if (route === 'POST /api/exports') {
    const id = randomBytes(6).toString('hex');
    jobs.set(id, Date.now() + 80);
    return [202, { id, state: 'queued' }];
  }
  const job = route.match(/^GET \/api\/exports\/(\w+)(\/file)?$/);
  if (!job || !jobs.has(job[1])) return [404, { error: 'Not found' }];
  if (job[2]) return [200, `agent,solved\nPriya Nair,25\n${has('short-csv') ? '' : 'Tomas Berg,17\n'}`];
  const end = has('export-partial') ? 'partial' : 'done';
  return [200, { id: job[1], state: Date.now() < jobs.get(job[1]) ? 'running' : end }];
}

/** Runs in the browser. */
function client(view) {
  const $ = (selector) => document.querySelector(selector);
  const send = (path, method = 'GET', body = undefined) =>
    fetch(path, {
      method,
      headers: { authorization: `Bearer ${localStorage.getItem('desk.token')}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  const json = async (...args) => (await send(...args)).json();
  const duration = (minutes) => {
    const [h, m] = [Math.floor(minutes / 60), minutes % 60];
    return view.longUnits ? `${h} hr ${m} min` : `${h}h ${m}m`;
  };

  function openAssign(id) {
    const dialog = $('dialog');
    dialog.setAttribute('aria-label', 'Assign ticket');
    dialog.innerHTML = `<label for="agent">Agent</label><select id="agent"><option value="">Nobody</option>
      <option value="priya">Priya Nair</option><option value="tomas">Tomas Berg</option></select>
      <button>${view.cards ? 'Continue' : 'Save'}</button>`;
    const save = async (agent) => {
      const { name } = await json(`/api/inbox/${id}/assignee`, 'PUT', { agent });
      if (!view.stuckDialog) dialog.close();
      $('#toast').textContent = `${id} assigned to ${view.toastNameless ? 'undefined' : name}`;
    };
    $('dialog button').onclick = () => {
      const agent = $('#agent').value;
      if (!view.cards) return save(agent);
      dialog.innerHTML = '<p>The agent will be notified.</p><button>Confirm</button>';
      $('dialog button').onclick = () => save(agent);
    };
    dialog.showModal();
  }

  async function inbox() {
    const items = await json('/api/inbox');
    const badge = ({ priority }) => {
      const level = view.wrongBadge ? 'low' : priority;
      return `<span class="badge" data-testid="priority" data-level="${level}">${level}</span>`;
    };
    const row = (t) =>
      `<tr data-id="${t.id}"><td>${t.id}</td><td class="subject"></td><td>${badge(t)}</td>
       <td><button class="assign">Assign</button></td></tr>`;
    const card = (t) =>
      `<article data-id="${t.id}" data-testid="ticket-card" data-level="${t.priority}"><h2 class="subject"></h2>
       <p>${t.id} ${badge(t)}</p><button class="more" aria-haspopup="menu">More actions</button>
       <div role="menu" hidden><button role="menuitem" class="assign">Assign</button></div></article>`;
    const shown = view.doubled ? items.flatMap((t) => [t, t]) : items;
    const content = view.cards ? shown.map(card).join('') : `<table>${shown.map(row).join('')}</table>`;
    $('main').innerHTML = `<h1>Inbox</h1>${content}`;
    document.querySelectorAll('[data-id]').forEach((element, index) => {
      element.querySelector('.subject').textContent = shown[index].subject;
      element.querySelector('.assign').onclick = () => openAssign(element.dataset.id);
      element.querySelector('.more')?.addEventListener('click', () => {
        element.querySelector('[role=menu]').hidden = false;
      });
    });
  }

  async function reports(range) {
    const data = await json(`/api/reports/summary?range=${range}`);
    $('main').innerHTML = `<h1>Reports</h1><label for="range">Period</label><select id="range">
      <option value="today">Today</option><option value="last-week">Last week</option></select>
      <section aria-label="Solved"><p class="figure" data-testid="solved">${data.solved}</p></section>
      <section aria-label="First reply"><p class="figure" data-testid="first-reply">${duration(data.firstReplyMinutes)}</p>
      <small>Goal: <span data-testid="first-reply-goal">${duration(data.goalMinutes)}</span></small></section>
      <button id="export">Export</button> <span id="ready"></span>`;
    $('#range').value = range;
    $('#range').onchange = (event) => {
      location.hash = `#/reports?range=${event.target.value}`;
    };
    $('#export').onclick = async () => {
      const { id } = await json('/api/exports', 'POST', { range });
      await new Promise((resolve) => setTimeout(resolve, 100));
      const file = await (await send(`/api/exports/${id}/file`)).blob();
      $('#ready').innerHTML = `<a download="report.csv" href="${URL.createObjectURL(file)}">Download CSV</a>`;
    };
  }

  const render = () => {
    const [path, query] = location.hash.split('?');
    return path === '#/reports' ? reports(new URLSearchParams(query).get('range') ?? 'today') : inbox();
  };
  addEventListener('hashchange', render);
  render();
}

const view = {
  cards: has('cards'),
  longUnits: has('long-units'),
  wrongBadge: has('wrong-badge'),
  doubled: has('doubled'),
  stuckDialog: has('stuck-dialog'),
  toastNameless: has('toast-nameless'),
};
const PAGE = `<!doctype html><html lang="en"><title>Desk</title><link rel="icon" href="data:,">
<nav><a href="#/inbox">Inbox</a> <a href="#/reports">Reports</a></nav><main></main><dialog></dialog>
<div id="toast" role="status"></div><script src="/desk.js"></script></html>`;

const server = http.createServer(async (request, response) => {
  const url = new URL(request.url, 'http://localhost');
  const reply = (status, type, text) => response.writeHead(status, { 'content-type': type }).end(text);
  if (url.pathname === '/') return reply(200, 'text/html', PAGE);
  if (url.pathname === '/desk.js') return reply(200, 'text/javascript', `(${client})(${JSON.stringify(view)});`);
  try {
    let text = '';
    for await (const chunk of request) text += chunk;
    const [status, body] = api(request, url, text ? JSON.parse(text) : {});
    if (typeof body === 'string') reply(status, 'text/csv', body);
    else reply(status, 'application/json', JSON.stringify(body));
  } catch {
    reply(400, 'application/json', '{"error":"Bad request"}');
  }
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
