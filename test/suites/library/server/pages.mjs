import { BOOKS } from './catalogue.mjs';

const pounds = (pence) => `&pound;${(pence / 100).toLocaleString('en-GB', { minimumFractionDigits: 2 })}`;
const safe = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const hidden = (name, value) => `<input type="hidden" name="${name}" value="${safe(value)}">`;

const layout = (title, main) => `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title} | Town Library</title><link rel="icon" href="data:,"></head>
<body>
  <form action="/catalogue" role="search"><input name="q" aria-label="Title"><button>Search</button></form>
  <main><h1>${title}</h1>${main}</main>
</body>
</html>`;

const CONSENT = `<div role="dialog" aria-label="Cookies" style="position:fixed;inset:0;background:#fff">
  <button onclick="document.cookie='consent=yes;path=/';this.parentNode.remove()">Accept cookies</button></div>`;

export function createPages(build) {
  function result(book) {
    const price = pounds(book.pence + (build.has('price-off') && book.pence > 100_000 ? 100 : 0));
    const shelf = build.has('shelf-off') ? `${book.shelf}0` : book.shelf;
    // The publisher's list price is another fact, which happens to equal the replacement cost.
    const list = `<p>List price <span class="list-price">${pounds(book.pence)}</span></p>`;
    return build.has('redesign')
      ? `<article class="card"><h2>${book.title}</h2>${list}<dl>
          <dt>Shelf</dt><dd data-field="shelf">${shelf}</dd>
          <dt>Replacement cost</dt><dd data-field="replacement">${price}</dd></dl></article>`
      : `<div class="result"><h2>${book.title}</h2>${list}
          <p>Replacement cost <span class="cost">${price}</span></p>
          <p>Shelf <span class="shelfmark">${shelf}</span></p></div>`;
  }

  return {
    login: (csrf) =>
      layout(
        'Sign in',
        `<form method="post" action="/login">${hidden('_csrf', csrf)}
          <label>Card number <input name="card"></label><label>PIN <input name="pin" type="password"></label>
          <button>Sign in</button></form>`,
      ),

    account(forPrint) {
      const total = build.has('fines-doubled') && !forPrint ? 750 : 375;
      return layout(
        'Your account',
        `<p id="member">Card holder: Monitoring Desk</p>
        <table id="fines"><tbody>
          <tr><td>The Salt Almanac</td><td class="amount">${pounds(build.has('line-off') ? 260 : 250)}</td></tr>
          <tr><td>An Atlas of Ferries</td><td class="amount">${pounds(125)}</td></tr>
        </tbody><tfoot><tr><th>To pay</th><td id="fines-total">${pounds(total)}</td></tr></tfoot></table>`,
      );
    },

    results(words) {
      const found = BOOKS.filter(({ title }) => title.toLowerCase().includes(words.toLowerCase()));
      return layout('Search results', found.map(result).join(''));
    },

    book: (book, csrf, consent) =>
      layout(
        book.title,
        `<form method="post" action="/holds">${hidden('_csrf', csrf)}${hidden('isbn', book.isbn)}
          <label>Note for the desk <input name="note"></label><button>Place hold</button></form>
        ${build.has('confirm') && !consent ? CONSENT : ''}`,
      ),

    confirmHold: ({ isbn, note }, csrf) =>
      layout(
        'Check your hold',
        `<p>Your note: <q class="note">${safe(note)}</q></p>
        <form method="post" action="/holds">${hidden('_csrf', csrf)}${hidden('isbn', isbn)}${hidden('note', note)}
          <button name="confirmed" value="yes">Confirm hold</button></form>`,
      ),

    hold: ({ id, note, fee }) =>
      layout(
        'Hold placed',
        `<p>Reference <code id="reference">${id}</code></p>
        <p>Your note: <q class="note">${safe(note)}</q></p>
        <p>Fee <span id="fee">${pounds(fee)}</span></p>
        <p role="status">Waiting</p>
        <script>
          new EventSource('/holds/${id}/events').onmessage = ({ data }) => {
            document.querySelector('[role=status]').textContent = JSON.parse(data).state;
          };
        </script>`,
      ),
  };
}
