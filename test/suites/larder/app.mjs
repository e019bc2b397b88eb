// A larder that lives in the browser. In `v2`, its button has another test id, and a name is edited in place.
import { pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';

const ADD = `<button data-testid="${pick('add', { v2: 'create' })}">Add</button>`;
const NAME_FIELD = pick('<input placeholder="New name">', {
  v2: '<span contenteditable data-testid="name-field" style="display:inline-block;min-width:9em"></span>',
});
const JAR = pick("{ name: $('#name').value, grams: +$('#grams').value, sealed: $('#sealed').checked }", {
  'grams-lost': "{ name: $('#name').value, sealed: $('#sealed').checked }",
  'name-cut': "{ name: $('#name').value.slice(0, 4), grams: +$('#grams').value, sealed: $('#sealed').checked }",
  'never-sealed': "{ name: $('#name').value, grams: +$('#grams').value, sealed: false }",
});

const shelf = () => `${ADD}<ul></ul>
<dialog><label>Name <input id="name"></label><label>Grams <input id="grams"></label>
<label><input type="checkbox" id="sealed"> Sealed</label><button id="save">Save</button><button id="cancel">Cancel</button></dialog>
<script>
const jars = [{ name: 'Rice', grams: 900, sealed: false }, { name: 'Lentils', grams: 400, sealed: false }];
const keep = (all) => localStorage.setItem('jars', JSON.stringify(all));
const draw = () => { keep(jars); $('ul').innerHTML = jars.map(({ name }) => '<li>' + name).join(''); };
$('button').onclick = () => $('dialog').showModal();
$('#save').onclick = () => { jars.push(${JAR}); draw(); $('dialog').close(); };
$('#cancel').onclick = () => { ${pick('', { 'draft-kept': `keep([...jars, ${JAR}]);` })} $('dialog').close(); };
draw();
</script>`;

const plan = () => `<body style="margin:0">${ADD}
<main style="display:grid;grid-template-columns:${pick('1fr 1fr', { stacked: '400px' })}">
<section aria-label="Shelves" style="height:80px">Shelves</section>
<aside hidden style="${pick('', { 'too-wide': 'width:700px' })}">New shelf</aside></main>
<svg width="90" height="40"><g transform="translate(4 4)"><rect width="20" height="20"/></g></svg>
<script>$('button').onclick = () => {
  $('aside').hidden = false;
  ${pick('', { 'plan-jumps': "$('g').setAttribute('transform', 'translate(30 4)');" })}
};</script>`;

const label = () => `<h1>Rice</h1><button>Rename</button><form hidden>${NAME_FIELD}</form>
<script>
const field = $('form > *');
$('button').onclick = () => { $('form').hidden = ${pick(false, { 'no-field': true })}; };
field.onkeydown = (event) => {
  if (event.key !== 'Enter') return;
  event.preventDefault();
  $('h1').textContent = ${pick('field.value ?? field.textContent', { 'not-renamed': "'Rice'" })};
};
</script>`;

const search = () => `${ADD}<input aria-label="Jar" disabled><ul hidden><li role="option">Lentils</li></ul>
<script>
const choose = () => { $('input').value = 'Lentils'; $('ul').hidden = true; };
$('button').onclick = () => { $('input').disabled = false; };
$('input').oninput = () => { $('ul').hidden = false; };
$('input').onkeydown = ({ key }) => key === '${pick('Enter', { 'no-enter': 'None' })}' && choose();
$('li').onclick = choose;
</script>`;

const lots = () => `${ADD}<ol></ol><script>
const word = () => Array.from({ length: 8 }, () => 'bcdfghklmnprstvz'[Math.floor(Math.random() * 16)]).join('');
$('button').onclick = () => { $('ol').innerHTML = Array.from({ length: ${pick(3, { 'lot-lost': 2 })} }, () => '<li data-testid="${pick('lot', { v2: 'ticket' })}">' + word()).join(''); };
</script>`;

serveSite({ '/lots': lots, '/search': search, '/': shelf, '/plan': plan, '/label': label }, {});
