// The pages. Their controls come from `native.jsx` or `components.jsx`.
import * as ui from 'controls';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

const call = (path, method, body) =>
  fetch(`/api/${path}`, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }).then(
    (answer) => answer.json(),
  );

function useRead(path) {
  const [data, setData] = useState();
  useEffect(() => void call(path).then(setData), [path]);
  return [data, setData];
}

/** A page with one value, which a button sends. */
const form = (path, first, button, draw) => () => {
  const [[value, setValue], [message, setMessage]] = [useState(first), useState('')];
  const send = (sent = value) => call(path, 'POST', sent).then((answer) => setMessage(answer.message));
  return (
    <>
      {draw(value, setValue, send)}
      {button && <ui.Button onClick={() => send()}>{button}</ui.Button>}
      <p role="status">{message}</p>
    </>
  );
};

/** A page with one setting, which is read and saved. */
const setting = (name, draw) => () => {
  const [[data, setData], [message, setMessage]] = [useRead(name), useState('')];
  return (
    data && (
      <form onSubmit={(event) => event.preventDefault()}>
        {draw(data[name], (value) => setData({ [name]: value }))}
        <ui.Button onClick={() => call(name, 'PUT', data).then(() => setMessage('Saved'))}>Save</ui.Button>
        <p role="status">{message}</p>
      </form>
    )
  );
};

const reading = (path, draw) => () => {
  const [data, setData] = useRead(path);
  return data && draw(data, setData);
};

function Find() {
  const [[data], [chosen, choose]] = [useRead('dishes'), useState('')];
  const fits = (dish, words) => WORDS.includes('filter-dead') || dish.toLowerCase().includes(words);
  return (
    <>
      {data && <ui.Finder items={data.dishes} fits={fits} onChoose={choose} />}
      <p role="status">{chosen && `${chosen} is on the menu`}</p>
    </>
  );
}

const PAGES = {
  plan: setting('plan', (value, set) => <ui.Plan value={value} onChange={set} dead={WORDS.includes('list-dead')} />),
  alerts: setting('alerts', (value, set) => <ui.Toggle label="Text alerts" value={value} onChange={set} />),
  terms: setting('terms', (value, set) => <ui.Editor value={value} onChange={set} />),
  dishes: reading('dishes', ({ dishes }, set) => (
    <table>
      <tbody>
        {dishes.map((dish) => (
          <tr key={dish}>
            <th>{dish}</th>
            <td>
              <ui.Delete
                question={`Delete ${dish}?`}
                onSure={() => call('dishes/delete', 'POST', { dish }).then(set)}
              />
              <ui.Copy onCopy={() => call('dishes/copy', 'POST', { dish }).then(set)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )),
  note: () => <ui.Note save={() => call('note', 'POST', { text: document.querySelector('input').value })} />,
  delivery: form('delivery', { day: '' }, 'Book', ({ day }, set) => (
    <ui.Day value={day} onChange={(next) => set({ day: next })} />
  )),
  stock: reading('stock', ({ items }) => <ui.LongList items={items} />),
  recipe: reading('recipe', ({ method, allergens }) => (
    <ui.Sections parts={{ Method: method, Allergens: allergens }} dead={WORDS.includes('section-shut')} />
  )),
  find: Find,
  price: reading('price', ({ price, hint }) => <ui.Hinted hint={hint}>{price}</ui.Hinted>),
  guests: form('quote', { guests: 10 }, 'Get a quote', ({ guests }, set) => (
    <ui.Amount value={guests} onChange={(next) => set({ guests: next })} />
  )),
  diets: form('diets', {}, 'Save', (_, set) => (
    <ui.Several options={['Vegan', 'Halal', 'Coeliac']} onChange={(diets) => set({ diets })} />
  )),
  list: form('list', {}, '', (_, __, send) => <ui.Upload onFile={async (file) => send({ text: await file.text() })} />),
  code: form('code', {}, '', (_, __, send) => <ui.Code onCode={(code) => send({ code })} />),
};

const name = location.pathname.slice(1);
const Page = PAGES[name];
createRoot(document.getElementById('root')).render(
  <>
    <h1>{name[0].toUpperCase() + name.slice(1)}</h1>
    <Page />
  </>,
);
