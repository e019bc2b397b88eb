// The baseline: what a user would script, with one `playwright test` process for each scene.
import fs from 'node:fs';
import path from 'node:path';
import { nudge } from '../../dist/faults/nudge.js';
import { Scene } from '../../dist/proxy/scene.js';
import { watchPage } from '../../dist/runners/harness/in-page.cjs';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { timed } from './measure.mjs';
import { SPEC } from './subject.mjs';

export function playwrightTest(dir, target, args, { proxy, expect } = {}) {
  const launchOptions = { executablePath: findBrowser(dir), args: ['--disable-background-networking'] };
  const use = `{ ...base.use, launchOptions: ${JSON.stringify(launchOptions)}, proxy: process.env.SCENE ? { server: process.env.SCENE } : undefined }`;
  const config = path.join(dir, 'by-hand.config.ts');
  if (!fs.existsSync(config))
    fs.writeFileSync(config, `import base from './playwright.config';\nexport default { ...base, use: ${use} };\n`);
  const env = { ...process.env, ENVIRONMENT_URL: target, SCENE: proxy ?? '' };
  return timed(['node_modules/@playwright/test/cli.js', 'test', '-c', config, ...args], { cwd: dir, env, expect });
}

/** A user's proxy would put an element fault into the page's HTML. */
function withScript(recording, fault) {
  const script = `<script>(${watchPage})('', ${JSON.stringify(fault)}, ${nudge})</script>`;
  return recording.map((each, i) =>
    i === 0 ? { ...each, responseBody: Buffer.from(each.responseBody + script) } : each,
  );
}

/**
 * Runs the scenes of a report again, one after another, and gives the seconds. `dirs` holds the original and the
 * patched project. A mutant is run as a healthy run, which is the least that it can cost.
 */
export async function runScenes(report, faults, dirs, target) {
  const network = { home: target, aliases: [], allowed: [], headers: {} };
  let [seconds, healthy] = [0, undefined];
  for (const { purpose, fault: id, observed } of report.scenes.toSorted(
    (a, b) => (b.purpose === 'repetition') - (a.purpose === 'repetition'),
  )) {
    const fault = purpose === 'fault' ? faults.get(id) : undefined;
    const onPage = fault?.kind === 'element';
    const scene = new Scene({
      network,
      replay: onPage ? withScript(healthy, fault) : undefined,
      fault: onPage ? undefined : fault,
    });
    const proxy = `http://127.0.0.1:${await scene.listen(0)}`;
    const red = purpose === 'original' ? observed === 'red' : !!fault;
    const run = await playwrightTest(purpose === 'original' ? dirs.original : dirs.patched, target, [SPEC], {
      proxy,
      expect: [Number(red)],
    });
    scene.close();
    healthy ??= scene.recording;
    seconds += run.seconds;
  }
  return seconds;
}
