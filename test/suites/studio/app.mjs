// A drawing studio with the markup of a real application: long lists of classes, long texts, and state that only an
// attribute, the focus or the storage shows. The release `v2` renames each page's button and the test id of its
// subject. Every other word of a build is a fault.
import { has, pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';

const ID = `id="it" data-testid="${pick('subject', { v2: 'piece' })}"`;
const OTHER = 'data-testid="other"';
const page = (body, onClick) => () =>
  `<button id="go">${pick('Go', { v2: 'Continue' })}</button>${body}
<script>const it = $('#it'); $('#go').onclick = () => { ${onClick} };</script>`;
const unless = (fault, script) => (has(fault) ? '' : script);

const UTILITIES = Array.from({ length: 30 }, (_, n) => `hover:shade-${n}00`).join(' ');
const PROSE = '<p>Every sketch starts from a few light lines, which later strokes cover one by one.</p>'.repeat(8);
const TOKEN = 'abcdefghij'.repeat(30);
const tabs = (own) =>
  `<nav><button ${ID} class="${own}">Layers</button><button ${OTHER} class="${UTILITIES} border-t">Brushes</button></nav>`;
const fields = (value) =>
  `<label>Title <input ${ID} value="${value}"></label><label>Author <input ${OTHER} value="Ada"></label>`;
const report = `<main ${ID}>${PROSE}<p id="result"></p></main>`;
const exported = `$('#result').textContent = 'Exported ${pick('12', { short: '11' })} layers';`;

serveSite(
  {
    '/classes': page(tabs(`${UTILITIES} border-t`), unless('unmarked', "it.classList.add('border-active');")),
    '/class-gone': page(tabs('tab busy'), unless('stuck', "it.classList.remove('busy');")),
    '/mark-gone': page(
      `<form ${ID} aria-busy="true">Canvas</form><form ${OTHER}>Palette</form>`,
      unless('stuck', "it.removeAttribute('aria-busy');"),
    ),
    '/value-gone': page(fields('Untitled'), unless('stuck', "it.value = 'Harbour';")),
    '/address-gone': page(`<p ${ID}>Draft</p>`, unless('stuck', "history.pushState(null, '', '/gallery');")),
    '/long-text': page(report, exported),
    '/long-read': page(report, exported),
    '/twice': page(
      `<main ${ID}><h1></h1><p></p></main>`,
      `for (const each of it.children) each.textContent = 'Sketch ${pick('saved', { lost: 'discarded' })}';`,
    ),
    '/long-link': page(
      `<a ${ID} href="#">Share</a>`,
      `it.href = '/view?state=${TOKEN}&mode=${pick('read', { open: 'edit' })}';`,
    ),
    '/focus': page(fields(''), unless('unfocused', 'it.focus();')),
    '/style': page(
      `<p ${ID}>Preview</p><p ${OTHER} style="opacity: 0.5">Legend</p>`,
      `it.style.opacity = ${pick(0.5, { opaque: 1 })};`,
    ),
    '/stored': page(`<p ${ID}>Theme</p>`, `localStorage.setItem('theme', '${pick('dark', { light: 'light' })}');`),
    '/described': page(
      `<input ${ID} aria-label="Width" aria-describedby="hint"><small id="hint"></small>`,
      `$('#hint').textContent = 'At most ${pick('800', { wrong: '80' })} pixels';`,
    ),
    '/property': page(
      `<details ${ID}><summary>Tools</summary>Pen</details><details ${OTHER} open><summary>Help</summary>Ask</details>`,
      unless('shut', 'it.open = true;'),
    ),
    '/spaced': page(
      `<p ${ID}>Sent:\n  <b></b>\n  layers,&nbsp;as one file</p>`,
      `$('b').textContent = ${pick(12, { short: 11 })};`,
    ),
    '/shadow': page(
      `<layer-card ${ID}></layer-card>`,
      `it.attachShadow({ mode: 'open' }).innerHTML = '<h2>Card</h2><p>Holds ${pick(12, { short: 11 })} layers</p>';`,
    ),
    '/present': page(fields(''), unless('editable', 'it.required = true;')),
    '/cleared': page(
      `${fields('Harbour')}<label>Notes <input data-testid="notes"></label>`,
      unless('stuck', "it.value = '';"),
    ),
    '/aria-disabled': page(
      `<div ${ID} role="button">Undo</div><div ${OTHER} role="button" aria-disabled="true">Redo</div>`,
      unless('usable', "it.ariaDisabled = 'true';"),
    ),
    '/address-read': page(
      `<p ${ID}>Draft</p>`,
      `history.pushState(null, '', '/gallery/${pick('public', { hidden: 'private' })}');`,
    ),
    '/two-bans': page(tabs('tab busy'), `it.className = '${pick('tab', { failed: 'tab failed' })}';`),
    '/layout': page(`<p ${ID}>Preview</p>`, `it.style.display = '${pick('flex', { stacked: 'block' })}';`),
    '/settings': page(
      `<p ${ID}>Theme</p>`,
      `localStorage.setItem('settings', '{"theme":"dark","zoom":${pick(2, { small: 1 })}}');`,
    ),
    '/title': page(`<p ${ID}>Sketch</p>`, `document.title = 'Harbour (${pick('saved', { lost: 'unsaved' })})';`),
  },
  {},
);
