// The pages, in both builds.
import { ApolloClient, gql, InMemoryCache } from '@apollo/client/core';
import { io } from 'socket.io-client';

const has = (word) => WORDS.includes(word);
const isNew = has('new');
const $ = (selector) => document.querySelector(selector);
const draw = (markup) => {
  $('main').innerHTML = markup;
};
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store would set it too late for the first request.
document.cookie ||= `visitor=${crypto.randomUUID()}`;

const apollo = new ApolloClient({ uri: '/graphql', cache: new InMemoryCache() });
const query = async (text) => (await apollo.query({ query: gql(text) })).data;
const ask = (path, body) => fetch(`/api/${path}`, body && { method: 'POST', body: JSON.stringify(body) });
async function call(path, body) {
  const answer = await ask(path, body);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

const PAGES = {
  async parcels() {
    try {
      const { parcels } = await (isNew ? query('query Parcels { parcels { id town state } }') : call('parcels'));
      const items = parcels.map(({ town, state }) => `<li>${town}: ${state}</li>`).join('');
      draw(`<h1>Parcels</h1>${items ? `<ul>${items}</ul>` : has('no-empty-state') ? '' : '<p>No parcels today</p>'}`);
    } catch {
      draw(`<h1>Parcels</h1>${has('error-unsaid') ? '' : '<p role="alert">The parcels could not be loaded</p>'}`);
    }
  },

  // The new page shows the change at once, and saves it a moment later.
  async watch() {
    const { watching } = await (isNew ? query('query Watching { watching }') : call('watch'));
    draw(`<h1>Parcel to Ely</h1><button aria-pressed="${watching}">Watch</button>`);
    $('button').onclick = async () => {
      if (isNew) setTimeout(() => apollo.mutate({ mutation: gql('mutation Watch { watch }') }), 400);
      else await call('watch', {});
      $('button').ariaPressed = 'true';
    };
  },

  chat() {
    const shown = new Set();
    const show = (text) => {
      shown.add(text);
      $('ul').innerHTML = [...shown].map((each) => `<li class="${isNew ? 'bubble' : 'line'}">${each}</li>`).join('');
    };
    const open = () => {
      draw('<h1>Drivers</h1><ul></ul><input aria-label="Message"><button>Send</button>');
      $('button').onclick = () => {
        const text = $('input').value;
        show(text);
        return socket ? socket.send(text) : call('messages', { text });
      };
    };
    const socket = isNew && io().once('connect', open).on('message', show);
    if (isNew) return;
    open();
    setInterval(async () => (await call('messages')).forEach(show), 500);
  },

  async rota() {
    navigator.serviceWorker.register('/worker.js');
    const days = await call('rota').catch(() => []);
    draw(`<h1>Rota</h1>${days.map((day) => `<p data-testid="${isNew ? 'shift' : 'day'}">${day}</p>`).join('')}`);
  },

  help() {
    draw('<h1>Help</h1><input aria-label="Question"><button>Ask</button>');
    $('button').onclick = async () => {
      const sent = { question: $('input').value };
      const output = Object.assign(document.createElement('output'), { id: 'answer' });
      if (!isNew) return $('main').append(Object.assign(output, { textContent: (await call('ask', sent)).answer }));
      const { body } = await ask('ask', sent);
      for await (const text of body.pipeThrough(new TextDecoderStream())) {
        for (const [event] of text.matchAll(/{.*}/g)) output.append(JSON.parse(event).delta);
        $('main').append(output);
      }
    };
  },
};

PAGES[location.pathname.slice(1)]();
