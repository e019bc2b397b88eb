// A write that is ignored on the target, for a patch that looks elsewhere before it checks the result.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { run } from '../../scripts/lib/process.mjs';
import {
  closeSuite,
  copyProject,
  loadSuite,
  patchOf,
  ROOT,
  scratchOf,
  sealIncident,
  withBuild,
} from '../../scripts/lib/suite.mjs';

const suite = await loadSuite(path.join(ROOT, 'test/suites/bakery'));
const incident = suite.incidents.find(({ name }) => name === 'shelf');
afterAll(() => closeSuite(suite));

test.each(incident.cases)(
  '$name gets its verdict, and the target keeps nothing that the check removes',
  async (row) => {
    const bundle = await sealIncident(suite, incident);
    const project = copyProject(suite, path.join(scratchOf(suite), row.name));
    const patch = path.join(project, 'change.patch');
    fs.writeFileSync(patch, patchOf(suite, incident, row));
    await withBuild(suite, 'v2', async (target) => {
      const flags = ['--bundle', bundle, '--patch', patch, '--target', target, '--repetitions', '2', '--json'];
      const { stdout } = await run([path.join(ROOT, 'dist/cli/main.js'), 'verify', ...flags], { cwd: project });
      const { verdict, scenes } = JSON.parse(stdout);
      expect(row.expect).toContain(verdict);
      expect(scenes.map(({ title }) => title)).toContain(
        'With DELETE /shelf/rolls answered as usual and not carried out',
      );
      expect(await (await fetch(`${target}/shelf`)).text()).not.toContain('<li>Rolls');
    });
  },
);
