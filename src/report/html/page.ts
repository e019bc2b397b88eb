import { createHash } from 'node:crypto';
import type { Finding } from '../../model/finding.js';
import type { AssertionReport, AssertionView, FaultReport, Report, RuleResult } from '../../model/report.js';
import { clip, oneLine } from '../text.js';
import {
  commandFacts,
  costLine,
  evidenceFacts,
  FAULT_RESULTS,
  faultsInOrder,
  modeNote,
  place,
  RULE_QUESTIONS,
  witnessFacts,
} from '../wording.js';
import { type Content, html, Markup } from './markup.js';
import { at, badge, definitions, runLink, sceneById, screenshot, type Tone, table } from './parts.js';
import { runs } from './runs.js';
import { STYLE } from './style.js';

type Judged = Report['verdict'] | Finding['verdict'] | RuleResult['outcome'];

const TONES: Record<Judged | FaultReport['patched'] | AssertionReport['status'], Tone> = {
  PASS: 'good',
  FAILED: 'bad',
  UNCERTAIN: 'doubt',
  NOTE: 'quiet',
  passed: 'good',
  failed: 'bad',
  uncertain: 'doubt',
  skipped: 'quiet',
  caught: 'good',
  missed: 'bad',
  unplaced: 'doubt',
  inconclusive: 'doubt',
  'not-run': 'quiet',
  same: 'quiet',
  changed: 'doubt',
  removed: 'bad',
  added: 'good',
};

/** The page has no script, and may load nothing but its own style and its embedded images. */
const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`,
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const card = (headings: string[], rows: Content[]): Content =>
  rows.length > 0 && html`<div class="card">${table(headings, rows)}</div>`;

function verdict(report: Report): Content {
  const { reason, location, next } = report.summary;
  const note = modeNote(report);
  return html`<header class="${TONES[report.verdict]}"><small>verify-fix · ${report.check.name}</small>
<h1>${report.verdict}</h1><p class="reason">${reason}</p>${location && html`<p><code>${place(location)}</code></p>`}
<p><strong>Next:</strong> ${next}</p>${note && html`<p>${note}</p>`}</header>`;
}

function finding(report: Report, found: Finding): Content {
  const scene = sceneById(report, found.witness?.scene);
  const facts: [string, Content][] = [
    ...witnessFacts(found),
    ['Next', found.next],
    ...commandFacts(found).map(([label, text]): [string, Content] => [label, html`<pre class="command">${text}</pre>`]),
  ];
  const [location] = found.locations;
  return html`<article class="card ${TONES[found.verdict]}">
<h3>${badge(TONES[found.verdict], found.verdict)} ${found.rule}${location && html` at <code>${place(location)}</code>`}</h3>
<p>${found.message}</p><dl>${definitions(facts)}</dl>${screenshot(scene)}
<small><code>${found.id}</code> ${runLink(report, scene)}</small></article>\n`;
}

function rules(report: Report): Content {
  const rows = report.rules.map(
    ({ id, outcome, evidence }) => html`<tr class="${TONES[outcome]}"><td>${badge(TONES[outcome], outcome)}</td>
<td><strong>${id}</strong><small>${RULE_QUESTIONS[id]}</small></td><td>${evidence}</td></tr>\n`,
  );
  return card(['Outcome', 'Rule', 'Evidence'], rows);
}

function assertions(report: Report): Content {
  const side = (view?: AssertionView) => (view ? html`<code>${view.text}</code>${at(view.location)}` : '—');
  const rows = report.assertions.map(
    ({ status, before, after }) => html`<tr><td>${badge(TONES[status], status.replace('-', ' '), '')}</td>
<td>${side(before)}</td><td>${side(after)}</td></tr>\n`,
  );
  return card(['Change', 'Before', 'After'], rows);
}

function faults(report: Report): Content {
  const rows = faultsInOrder(report).map(
    ({ description, kind, original, patched, scene }) => html`<tr class="${TONES[patched]}">
<td>${description}<small>${kind}</small></td>
<td>${badge('good', 'caught')}<small>${clip(oneLine(original.caughtBy), 160)}</small>${at(original.location)}</td>
<td>${badge(TONES[patched], FAULT_RESULTS[patched])}<small>${runLink(report, sceneById(report, scene))}</small></td></tr>\n`,
  );
  return card(['Fault', 'Original check', 'Patched check'], rows);
}

function mutants(report: Report): Content {
  const rows = report.mutants.map(
    ({ kind, rejected, by }) => html`<tr><td>${rejected ? badge('good', 'rejected') : badge('bad', 'not rejected')}</td>
<td class="narrow">${kind}</td><td>${by}</td></tr>\n`,
  );
  return card(['Outcome', 'Mutant', 'By'], rows);
}

function evidence(report: Report): Content {
  const { message, location, analysis } = report.incident;
  const changed = report.candidate.changedFiles.map((file) => html`<div><code>${file}</code></div>`);
  return html`<dl class="card">${definitions([['Incident', html`<pre>${message}</pre>${at(location)}`]])}
${analysis && definitions([['Analysis', html`<pre>${analysis}</pre><small>From the service. It decides nothing.</small>`]])}
${definitions(evidenceFacts(report))}${changed.length > 0 && definitions([['Changed files', changed]])}
${definitions([['Cost', costLine(report)]])}</dl>`;
}

/** One page that needs no network and no script. */
export function renderHtml(report: Report): string {
  const all: [title: string, lead: string, content: Content][] = [
    ['Findings', 'What stands in the way, and how to move it.', report.findings.map((one) => finding(report, one))],
    ['Rules', 'A PASS needs evidence for each rule that applies.', rules(report)],
    ['Assertions', 'As they were sealed, and as the patch leaves them.', assertions(report)],
    ['Faults', 'Small breakages of the app. The patched check owes each one that the original caught.', faults(report)],
    ['Mutants', 'Silenced copies of the patched check, which test the judge itself.', mutants(report)],
    ['Runs', 'Open a run to see its requests.', runs(report)],
    ['Evidence', 'What was graded, against what, and at what cost.', evidence(report)],
  ];
  const sections = all.filter(([, , content]) => (Array.isArray(content) ? content.length > 0 : content));
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${report.verdict}: ${report.check.name}</title>
<style>${new Markup(STYLE)}</style></head>
<body>${verdict(report)}
<nav aria-label="Sections">${sections.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}</nav>
<main>${sections.map(
    ([title, lead, content]) =>
      html`<section id="${title.toLowerCase()}"><h2>${title}</h2><p class="soft">${lead}</p>\n${content}</section>\n`,
  )}</main></body></html>
`.source;
}
