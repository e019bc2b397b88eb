import type { Obligation } from '../../model/obligation.js';
import type { AnyReport } from '../kinds.js';
import { answerTo, kindOf, type Ledger, obligationFacts, omission, type PatchLine } from '../ledger.js';
import { type Content, html } from './markup.js';
import { at, badge, card, command, type Tone } from './parts.js';

const TONES: Record<Obligation['status'], Tone> = { proved: 'good', refuted: 'bad', open: 'doubt' };
const classOf = (sign: string) => ({ '+': 'added', '-': 'removed' })[sign] ?? 'kept';
const statusOf = ({ status }: Obligation) => badge(TONES[status], status);

export const diffBlock = (lines: string[]): Content =>
  lines.length > 0 &&
  html`<pre>${lines.map((line) => html`<span class="${classOf(line.charAt(0))}">${line}</span>`)}</pre>`;

function details(report: AnyReport, obligation: Obligation): Content {
  const answer = answerTo(report, obligation);
  return [
    obligationFacts(report, obligation).map(([label, text]) => html`<small>${label}: ${text}</small>`),
    answer && command(answer),
  ];
}

export function patch(report: AnyReport, { files }: Ledger): Content {
  // An obligation with several lines is told in full at its first.
  const told = new Set<Obligation>();
  function beside(obligation: Obligation): Content {
    const name = html`${statusOf(obligation)} <strong>${kindOf(obligation)}</strong>`;
    if (told.has(obligation))
      return html`<div class="obligation"><span title="${obligation.subject}">${name}</span></div>`;
    told.add(obligation);
    return html`<div class="obligation"><span>${name} ${obligation.subject}</span>${details(report, obligation)}</div>`;
  }
  const row = ({ sign, number, text, obligations }: PatchLine) =>
    html`<tr class="${classOf(sign)}"><td><code>${number} ${sign}</code></td><td><code>${text}</code></td>
<td>${obligations.map(beside)}</td></tr>\n`;
  return files.map((file) => {
    const hunks = file.hunks.map((lines) => html`<tbody>${lines.map(row)}</tbody>`);
    const headings = ['Line', 'Code', 'Obligation'].map((heading) => html`<th scope="col">${heading}</th>`);
    return html`<div class="card patch"><h3><code>${file.file}</code> ${badge('quiet', file.change)}</h3>
${file.omitted && html`<p class="soft">${omission(file)}</p>`}
${hunks.length > 0 && html`<table><thead><tr>${headings}</tr></thead>${hunks}</table>`}</div>\n`;
  });
}

export function otherObligations(report: AnyReport, { others }: Ledger): Content {
  const rows = others.map(
    (each) => html`<tr class="${TONES[each.status]}"><td>${statusOf(each)}</td><td class="narrow">${kindOf(each)}</td>
<td><div class="obligation">${each.subject}${at(each.locations[0] ?? each.formerLocations[0])}${details(report, each)}</div></td></tr>\n`,
  );
  return card(['Status', 'Kind', 'About'], rows);
}
