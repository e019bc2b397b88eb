// A check that is green under plain Playwright must be green through the harness, the proxy and the sandbox.
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { ISOLATIONS, runnerOf } from '../support/one-run.js';
import { project, serve } from '../support/shop.js';
import { featureServer, SPEC } from '../support/web-features.js';

test('what pages rely on works on the target and in a replay, also under a subdomain of localhost', async () => {
  const dir = project({ 'a.spec.js': `${SPEC}\ntest.setTimeout(30_000);` });
  const { url, stop } = await serve(featureServer());
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  onTestFinished(stop);
  const run = await runnerOf(dir, url.replace('localhost', 'shop.localhost'), { isolation: ISOLATIONS.at(-1) });
  const live = await run();
  expect(live.outcome, live.failure?.message).toBe('green');
  const replayed = await run(undefined, { replay: live.recording });
  expect(replayed.outcome, replayed.failure?.message).toBe('green');
});
