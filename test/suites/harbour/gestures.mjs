// Pages whose faults show only to one way of using them, or only after a while.
import { has, pick } from '../common/build.mjs';
import { STATUS, say } from '../common/site.mjs';
import { since } from './protocols.mjs';

const START = `<button id="start">${since('Start', 'Begin')}</button>`;
const or = (healthy, fault, wrong) => pick(healthy, { [fault]: wrong });

export const PAGES = {
  '/late': () => `${START}${STATUS}<p role="alert" hidden>Not saved</p><script>
$('#start').onclick = () => {
  ${say("'Saved'")};
  ${has('fails-later') ? "setTimeout(() => { $('[role=alert]').hidden = false; }, 300);" : ''}
};</script>`,
  '/typing': () => `${START}<label>Code <input></label><output></output><script>
$('input').oninput = (event) => {
  $('output').textContent = $('input').value;
  ${has('loses-focus') ? 'event.target.blur();' : ''}
};</script>`,
  '/rows': () => `${START}<ul><li>Alba <input type="checkbox"><li>Brisk <input type="checkbox"></ul>${STATUS}<script>
const boxes = [...document.querySelectorAll('input')];
for (const box of boxes) box.onclick = (event) => {
  if (event.shiftKey && ${!has('no-range')}) for (const each of boxes) each.checked = true;
  ${say("boxes.filter(({ checked }) => checked).length + ' chosen'")};
};</script>`,
  '/context': () => `${START}<b id="row">Alba</b> <i id="dots">Actions</i><menu hidden>Rename</menu><script>
$('#row').oncontextmenu = (event) => { event.preventDefault(); $('menu').hidden = ${has('no-context-menu')}; };
$('#dots').onclick = () => { $('menu').hidden = false; };</script>`,
  '/papers': () => `${START}<input type="file" multiple>${STATUS}<script>
$('input').onchange = ({ target: { files } }) => {
  ${say(`${or('true', 'one-file-only', 'files.length === 1')} && ${or('true', 'no-pdf', "![...files].some(({ name }) => name.endsWith('.pdf'))")} ? 'Received' : 'Refused'`)};
};</script>`,
  '/twice': () => `${START}<button id="add">Add</button><ul></ul><script>
$('#add').onclick = () => {
  if (${has('adds-twice')} || !$('li')) $('ul').insertAdjacentHTML('beforeend', '<li>Crate');
};</script>`,
};
