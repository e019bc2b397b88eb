// Turns an incident's check into a sibling that was red before. What is sealed in its place is a check that the app is
// up, with an outage that is over, so each patch is judged with no healthy run of the check that it changes.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { projectOf, seal, withBuild } from './suite.mjs';

const IS_UP = `import { expect, test } from '@playwright/test';

test('the app answers', async ({ request }) => {
  const response = await request.get('/robots.txt');
  expect(response.status()).toBeLessThan(500);
});
`;

/** The cases in which the original is still red. With no witness to be had, a silencer may be UNCERTAIN. */
export function asSiblings(incident) {
  const cases = incident.cases
    .filter(({ target = incident.during }) => incident.spec && !incident.concurrent && target !== incident.before)
    .map((each) => (each.expect.includes('PASS') ? each : { ...each, expect: ['FAILED', 'UNCERTAIN'] }));
  return { ...incident, cases };
}

async function withOutage(work) {
  const server = http.createServer((_request, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return work(`http://127.0.0.1:${server.address().port}`).finally(() => server.close());
}

/** Returns the path of the outage's bundle. Incidents that declare no change share one. */
export function sealOutage(suite, { name, spec, before, bundleFlags = [] }, options) {
  const check = path.join(path.dirname(spec), path.basename(spec).replace(/^[^.]+/, 'is-up'));
  const declared = bundleFlags.filter((_flag, i) =>
    bundleFlags.slice(Math.max(i - 1, 0), i + 1).includes('--intended-change'),
  );
  fs.writeFileSync(path.join(projectOf(suite), check), IS_UP);
  const outage = { name: declared.length > 0 ? `${name}-outage` : 'outage', check, bundleFlags: declared };
  const withTargets = (work) => withBuild(suite, before, (passing) => withOutage((failing) => work(passing, failing)));
  return seal(suite, outage, withTargets, options);
}
