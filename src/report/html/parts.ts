import type { Location } from '../../model/common.js';
import type { SceneReport } from '../../model/report.js';
import type { AnyReport } from '../kinds.js';
import { place } from '../wording.js';
import { type Content, html, type Markup } from './markup.js';

export type Tone = 'good' | 'bad' | 'doubt' | 'quiet';

const SIGNS: Record<Tone, string> = { good: '✓', bad: '✗', doubt: '?', quiet: '' };

/** A word and a sign carry the meaning, so that colour never does alone. */
export const badge = (tone: Tone, word: string, sign = SIGNS[tone]): Markup =>
  html`<span class="badge ${tone}">${sign && html`<span aria-hidden="true">${sign}&nbsp;</span>`}${word}</span>`;

export const at = (location?: Location): Content => location && html`<small><code>${place(location)}</code></small>`;

export const definitions = (facts: [string, Content][]): Content =>
  facts.map(([label, content]) => html`<dt>${label}</dt><dd>${content}</dd>\n`);

export const table = (headings: string[], rows: Content): Markup =>
  html`<table><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table>`;

export const card = (headings: string[], rows: Content[]): Content =>
  rows.length > 0 && html`<div class="card">${table(headings, rows)}</div>`;

export const command = (text: string): Markup => html`<pre class="command">${text}</pre>`;

/** Anchors are numbered, since a scene's own id may hold any text. */
export const anchorOf = (report: AnyReport, scene: SceneReport): string => `run-${report.scenes.indexOf(scene) + 1}`;

export const sceneById = (report: AnyReport, id?: string): SceneReport | undefined =>
  report.scenes.find((scene) => scene.id === id);

export const runLink = (report: AnyReport, scene?: SceneReport): Content =>
  scene && html`<a href="#${anchorOf(report, scene)}">See the run</a>`;

export function screenshot(scene?: SceneReport): Content {
  if (!scene?.screenshot || !/^[A-Za-z0-9+/]+=*$/.test(scene.screenshot)) return undefined;
  return html`<figure><img src="data:image/jpeg;base64,${scene.screenshot}" alt="The page at the end of: ${scene.title}">
<figcaption>The page as the check left it. The run was ${scene.observed}.</figcaption></figure>`;
}
