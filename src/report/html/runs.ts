import type { SceneReport } from '../../model/report.js';
import type { AnyReport } from '../kinds.js';
import { clip } from '../text.js';
import { counted, duration, scenesByPurpose, sceneTally, surprising } from '../wording.js';
import { type Content, html } from './markup.js';
import { anchorOf, at, badge, screenshot, table } from './parts.js';

const REQUEST_LIMIT = 200;

function requests(scene: SceneReport): Content {
  if (scene.requests.length === 0) return html`<p class="soft">No requests were seen.</p>`;
  const rest = scene.requests.length - REQUEST_LIMIT;
  const rows = scene.requests.slice(0, REQUEST_LIMIT).map(
    ({ method, url, status }) => html`<tr><td class="narrow"><code>${status || 'no answer'}</code></td>
<td><code>${method} ${clip(url, 500)}</code></td></tr>\n`,
  );
  return [
    table(['Status', 'Request'], rows),
    rest > 0 && html`<p>See report.json for ${counted(rest, 'more request')}.</p>`,
  ];
}

function run(report: AnyReport, scene: SceneReport): Content {
  const expected = scene.expected === 'any' ? 'quiet' : 'good';
  const word =
    scene.observed +
    (surprising(scene) ? `, expected ${scene.expected}` : scene.expected === 'red' ? ', as expected' : '');
  const facts = [scene.id, scene.check, scene.mode, scene.region, duration(scene.wallMs)].filter(Boolean).join(' · ');
  // A witness's screenshot stands beside its finding, and is not embedded twice.
  const isWitness = report.findings.some((finding) => finding.witness?.scene === scene.id);
  // The anchor is inside the details, so that following a link to it opens them.
  return html`<details><summary>${badge(surprising(scene) ? 'bad' : expected, word)} ${scene.title}</summary>
<div class="body" id="${anchorOf(report, scene)}"><small>${facts}</small>
${scene.failure && html`<pre>${clip(scene.failure.message, 4000)}</pre>${at(scene.failure.location)}`}
${requests(scene)}${!isWitness && screenshot(scene)}</div></details>\n`;
}

export function runs(report: AnyReport): Content {
  return scenesByPurpose(report).map(
    ([label, scenes]) => html`<details class="card"${scenes.some(surprising) && html` open`}>
<summary><strong>${label}</strong> <span class="soft">${sceneTally(scenes)}</span></summary>
${scenes.map((scene) => run(report, scene))}</details>\n`,
  );
}
