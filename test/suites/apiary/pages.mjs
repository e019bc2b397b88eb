// Pages that give one answer to several inputs.
import { has, pick } from '../common/build.mjs';

const NOTE = `<p class="${pick('', { v2: 'ui-' })}note"></p>`;
const form = (fields, button, onSubmit) => () =>
  `<form>${fields.map((name) => `<label>${name} <input id="${name}"></label>`).join('')}<button>${button}</button></form>${NOTE}
  <script>$('form').onsubmit = async (event) => { event.preventDefault(); $('p').textContent = ${onSubmit}; };</script>`;

export const PAGES = {
  '/door': form(
    ['User', 'Password'],
    'Enter',
    `(await fetch('/api/doors', { method: 'POST', body: JSON.stringify({ user: User.value, password: Password.value }) })).ok ? 'Welcome' : 'Not known'`,
  ),
  '/label': form(
    ['Honey', 'Weight'],
    'Print',
    `Honey.value && (Weight.value || ${has('any-weight')}) ? 'Printed' : 'Fill in both'`,
  ),
  '/lookup': form(
    ['Hive'],
    'Find',
    `Hive.value === 'Clover' || (${has('digits-match')} && Hive.value > 0) ? 'Row 1' : 'No such hive'`,
  ),
};
