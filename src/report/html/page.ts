import { createHash } from 'node:crypto';
import type { Finding } from '../../model/finding.js';
import type { AssertionReport, AssertionView, FaultReport, Report, RuleResult } from '../../model/report.js';
import type { ReviewReport } from '../../model/review.js';
import { type AnyReport, isReview } from '../kinds.js';
import { ledgerOf } from '../ledger.js';
import { clip, oneLine } from '../text.js';
import {
  approvalLead,
  CHANGES,
  checkPlace,
  checksInOrder,
  commandFacts,
  costLine,
  evidenceFacts,
  FAULT_RESULTS,
  faultsInOrder,
  modeNote,
  place,
  RULE_QUESTIONS,
  titleOf,
  witnessDiff,
  witnessFacts,
} from '../wording.js';
import { type Content, html, Markup } from './markup.js';
import { at, badge, card, command, definitions, runLink, sceneById, screenshot, type Tone } from './parts.js';
import { diffBlock, otherObligations, patch } from './patch.js';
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

function verdict(report: AnyReport): Content {
  const { reason, location, next } = report.summary;
  const note = modeNote(report);
  return html`<header class="${TONES[report.verdict]}"><small>verify-fix · ${titleOf(report)}</small>
<h1>${report.verdict}</h1><p class="reason">${reason}</p>${location && html`<p><code>${place(location)}</code></p>`}
<p><strong>Next:</strong> ${next}</p>${note && html`<p>${note}</p>`}</header>`;
}

function finding(report: AnyReport, found: Finding): Content {
  const scene = sceneById(report, found.witness?.scene);
  const facts: [string, Content][] = [
    ...witnessFacts(found, report),
    ['Next', found.next],
    ...commandFacts(found).map(([label, text]): [string, Content] => [label, command(text)]),
  ];
  const [location] = found.locations;
  return html`<article class="card ${TONES[found.verdict]}">
<h3>${badge(TONES[found.verdict], found.verdict)} ${found.rule}${location && html` at <code>${place(location)}</code>`}</h3>
<p>${found.message}</p>${diffBlock(witnessDiff(found))}<dl>${definitions(facts)}</dl>${screenshot(scene)}
<small><code>${found.id}</code> ${runLink(report, scene)}</small></article>\n`;
}

function checks(report: ReviewReport): Content {
  const rows = checksInOrder(report).map(
    (check) => html`<tr class="${TONES[check.verdict]}"><td>${badge(TONES[check.verdict], check.verdict)}</td>
<td>${check.title}<small><code>${checkPlace(check)}</code></small></td><td>${CHANGES[check.change]}
${check.incident && html`<small>The original fails on the new app: ${clip(oneLine(check.incident.message), 300)}</small>`}</td></tr>\n`,
  );
  return card(['Verdict', 'Test', 'Change'], rows);
}

function approval({ approvalItems, approval: id, approved }: ReviewReport): Content {
  const items = approvalItems.map(({ message, location }) => html`<li>${message}${at(location)}</li>\n`);
  const facts: [string, Content][] = [['Approval id', html`<code>${id}</code>`]];
  if (!approved) facts.push(['To approve', html`Run the same review with <code>--approve ${id}</code>`]);
  return (
    items.length > 0 &&
    html`<article class="card ${approved ? 'good' : 'doubt'}"><ol>${items}</ol>${id && html`<dl>${definitions(facts)}</dl>`}</article>`
  );
}

type Section = [title: string, lead: string, content: Content];

const reviewSections = (report: ReviewReport): Section[] => [
  ['Tests', 'Each test that the change edits, removes or reaches.', checks(report)],
  ['Approval', approvalLead(report), approval(report)],
];

function rules(report: AnyReport): Content {
  const rows = report.rules.map(
    ({ id, outcome, evidence }) => html`<tr class="${TONES[outcome]}"><td>${badge(TONES[outcome], outcome)}</td>
<td><strong>${id}</strong><small>${RULE_QUESTIONS[id]}</small></td><td>${evidence}</td></tr>\n`,
  );
  return card(['Outcome', 'Rule', 'Evidence'], rows);
}

function assertions(report: AnyReport): Content {
  const side = (view?: AssertionView) => (view ? html`<code>${view.text}</code>${at(view.location)}` : '—');
  const rows = report.assertions.map(
    ({ status, before, after }) => html`<tr><td>${badge(TONES[status], status.replace('-', ' '), '')}</td>
<td>${side(before)}</td><td>${side(after)}</td></tr>\n`,
  );
  return card(['Change', 'Before', 'After'], rows);
}

function faults(report: AnyReport): Content {
  const rows = faultsInOrder(report).map(
    ({ description, kind, original, patched, scene }) => html`<tr class="${TONES[patched]}">
<td>${description}<small>${kind}</small></td>
<td>${badge('good', 'caught')}<small>${clip(oneLine(original.caughtBy), 160)}</small>${at(original.location)}</td>
<td>${badge(TONES[patched], FAULT_RESULTS[patched])}<small>${runLink(report, sceneById(report, scene))}</small></td></tr>\n`,
  );
  return card(['Fault', 'Original check', 'Patched check'], rows);
}

function mutants(report: AnyReport): Content {
  const rows = report.mutants.map(
    ({ kind, rejected, by }) => html`<tr><td>${rejected ? badge('good', 'rejected') : badge('bad', 'not rejected')}</td>
<td class="narrow">${kind}</td><td>${by}</td></tr>\n`,
  );
  return card(['Outcome', 'Mutant', 'By'], rows);
}

function incident({ message, location, analysis }: Report['incident']): Content {
  return html`${definitions([['Incident', html`<pre>${message}</pre>${at(location)}`]])}
${analysis && definitions([['Analysis', html`<pre>${analysis}</pre><small>From the service. It decides nothing.</small>`]])}`;
}

function evidence(report: AnyReport): Content {
  const changed = report.candidate.changedFiles.map((file) => html`<div><code>${file}</code></div>`);
  return html`<dl class="card">${!isReview(report) && incident(report.incident)}
${definitions(evidenceFacts(report))}${changed.length > 0 && definitions([['Changed files', changed]])}
${definitions([['Cost', costLine(report)]])}</dl>`;
}

/** One page that needs no network and no script. */
export function renderHtml(report: AnyReport): string {
  const ledger = ledgerOf(report);
  const all: Section[] = [
    ...(isReview(report) ? reviewSections(report) : []),
    ['Findings', 'What stands in the way, and how to move it.', report.findings.map((one) => finding(report, one))],
    ['Patch', 'Each changed line, and what had to be shown about it.', patch(report, ledger)],
    ['Obligations', 'What else had to be shown. These belong to no changed line.', otherObligations(report, ledger)],
    ['Rules', 'A PASS needs evidence for each rule that applies.', rules(report)],
    ['Assertions', 'As they were, and as the patch leaves them.', assertions(report)],
    [
      'Faults',
      'Small breakages of the app. The patched check must catch each one that the original caught.',
      faults(report),
    ],
    ['Mutants', 'Silenced copies of the patched check, which test the judge itself.', mutants(report)],
    ['Runs', 'Open a run to see its requests.', runs(report)],
    ['Evidence', 'What was graded, against what, and at what cost.', evidence(report)],
  ];
  const sections = all.filter(([, , content]) => (Array.isArray(content) ? content.length > 0 : content));
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${report.verdict}: ${titleOf(report)}</title>
<style>${new Markup(STYLE)}</style></head>
<body>${verdict(report)}
<nav aria-label="Sections">${sections.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}</nav>
<main>${sections.map(
    ([title, lead, content]) =>
      html`<section id="${title.toLowerCase()}"><h2>${title}</h2><p class="soft">${lead}</p>\n${content}</section>\n`,
  )}</main></body></html>
`.source;
}
