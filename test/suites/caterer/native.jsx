// The controls before the redesign.
import { useState } from 'react';

export const Button = (props) => <button type="button" {...props} />;
const taking = (take) => (event) => take(event.target.value);

export const Plan = ({ value, onChange, dead }) => (
  <label>
    Billing
    <select value={value} onChange={taking(onChange)} disabled={dead}>
      <option value="monthly">Monthly</option>
      <option value="weekly">Weekly</option>
    </select>
  </label>
);

export const Toggle = ({ label, value, onChange }) => (
  <label>
    <input type="checkbox" checked={value} onChange={() => onChange(!value)} /> {label}
  </label>
);

export const Editor = ({ value, onChange }) => <textarea name="terms" value={value} onChange={taking(onChange)} />;
export const Delete = ({ question, onSure }) => <Button onClick={() => confirm(question) && onSure()}>Delete</Button>;
export const Copy = ({ onCopy }) => <Button onClick={onCopy}>Duplicate</Button>;

export function Note({ save }) {
  const [message, setMessage] = useState('');
  return (
    <>
      <input aria-label="Note" />
      <Button onClick={() => save().then((answer) => setMessage(answer.message))}>Save</Button>
      <p role="status">{message}</p>
    </>
  );
}

export const Day = ({ value, onChange }) => (
  <input type="date" aria-label="Day" value={value} onChange={taking(onChange)} />
);

export const LongList = ({ items }) => (
  <table>
    <tbody>
      {items.map((item) => (
        <tr key={item}>
          <td>{item}</td>
        </tr>
      ))}
    </tbody>
  </table>
);

export const Sections = ({ parts, dead }) =>
  Object.entries(parts).map(([title, text], i) => (
    <section key={title} hidden={dead && i > 0}>
      <h2>{title}</h2>
      <p>{text}</p>
    </section>
  ));

export function Finder({ items, fits, onChoose }) {
  const [words, setWords] = useState('');
  return (
    <>
      <input placeholder="Find a dish" onChange={taking(setWords)} />
      <ul>
        {items
          .filter((item) => fits(item, words))
          .map((item) => (
            <li key={item}>
              <Button onClick={() => onChoose(item)}>{item}</Button>
            </li>
          ))}
      </ul>
    </>
  );
}

export const Hinted = ({ hint, children }) => <span title={hint}>{children}</span>;

export const Amount = ({ value, onChange }) => (
  <input type="range" aria-label="Guests" max="30" value={value} onChange={taking((next) => onChange(Number(next)))} />
);

export const Several = ({ options, onChange }) => (
  <select
    multiple
    aria-label="Diets"
    onChange={({ target }) => onChange([...target.selectedOptions].map((one) => one.value))}
  >
    {options.map((option) => (
      <option key={option}>{option}</option>
    ))}
  </select>
);

export const Upload = ({ onFile }) => (
  <label>
    Guest list <input type="file" onChange={({ target }) => onFile(target.files[0])} />
  </label>
);

export function Code({ onCode }) {
  const [code, setCode] = useState('');
  return (
    <>
      <input aria-label="Code" onChange={taking(setCode)} />
      <Button onClick={() => onCode(code)}>Verify</Button>
    </>
  );
}
