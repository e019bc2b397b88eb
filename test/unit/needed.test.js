import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { amendBundle } from '../../dist/bundle/amend.js';
import { openBundle } from '../../dist/bundle/open.js';
import { writeBundle } from '../../dist/bundle/write.js';
import { applyPatch } from '../../dist/project/patch/apply.js';
import { neededFiles } from '../../dist/project/sources/needed.js';
import { localEnvFiles, localVariables, readProject } from '../../dist/project/sources/read.js';
import { withNeededSources, withUnsealed } from '../../dist/project/sources/unsealed.js';
import { commit, filesOf, git, incident, put, repository, scratch, textsOf } from '../support/io.js';

const PLAYWRIGHT = "import { test } from '@playwright/test';\n";

const NEEDED = {
  'package.json': JSON.stringify({ scripts: { 'db:seed': 'tsx db/seed.ts', dev: 'node server/main.js' } }),
  'package-lock.json': '{}',
  'tailwind.config.js': "export default { content: ['./components/'] };",
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
  '.github/workflows/e2e.yml': 'run: ./deploy/ship.sh',
  'playwright.config.ts': `export default { globalSetup: './setup/global', snapshotDir: 'shots',
    webServer: { command: 'node server/main.js' } };`,
  'setup/global.ts': "import { execSync } from 'child_process'; execSync('npm run db:seed && sh ./bin/reset.sh -q');",
  'db/seed.ts': "import './rows';",
  'db/rows.ts': '',
  'bin/reset.sh': 'psql -f "$(dirname "$0")/../sql/reset.sql"',
  'sql/reset.sql': '',
  'shots/cart.png': '\0',
  'e2e/cart.spec.ts': `${PLAYWRIGHT}import { ROUTES } from '@/lib/routes';
    page.goto('/app'); page.getByText('components'); input.setInputFiles('public/a logo.png');`,
  'e2e/cart.spec.ts-snapshots/cart.png': '\0',
  'e2e/unused-helper.ts': '',
  'lib/routes.ts': '',
  'public/a logo.png': '\0',
  'support/fixtures.ts': `${PLAYWRIGHT}import fs from 'fs'; fs.readdirSync(path.join(__dirname, '..', 'data', 'users'));`,
  'data/users/ada.json': '{}',
  'smoke/sibling.ts': `import { test } from '../support/fixtures'; import(\`../locales/\${name}.json\`);`,
  'locales/de.json': '{}',
  'monitors/api.check.ts': "import { ApiCheck } from 'checkly/constructs'; ({ entrypoint: '../hooks/sign.ts' });",
  'hooks/sign.ts': '',
};
const OTHERS = {
  'app/page.tsx': "import '@/components/cart'; import '@/lib/routes';",
  'components/cart.tsx': 'export const cart = 1;\n',
  'components/cart.test.tsx': "import './cart';",
  'lib/prices.ts': 'export const price = 1;\n',
  'public/hero.png': '\0',
  'server/main.js': '',
  'deploy/ship.sh': '',
};

test('checks need what they can load or read, and not the app', () => {
  expect([...neededFiles(filesOf({ ...NEEDED, ...OTHERS }))]).toEqual(Object.keys(NEEDED));
});

test('a file that a check names by its path is needed, however the path is written', () => {
  const name = fc.stringMatching(/^[a-zé][\w-]{0,6}$/);
  const spellings = [
    (steps) => `'${steps.join('/')}'`,
    (steps) => `"./${steps.join('/')}"`,
    (steps) => `\`\${__dirname}/../${steps.join('/')}\``,
    (steps) => `path.join(process.cwd(), ${steps.map((step) => `'${step}'`).join(', ')})`,
    (steps) => `'cat ${steps.join('/')} | wc'`,
  ];
  const property = fc.property(
    fc.array(name, { minLength: 2, maxLength: 4 }),
    fc.constantFrom(...spellings),
    (steps, spell) => {
      const files = filesOf({
        'E2E/a.spec.ts': `${PLAYWRIGHT}read(${spell(steps)});`,
        [steps.join('/')]: '',
        'App/b': '',
      });
      expect([...neededFiles(files)]).toEqual(['E2E/a.spec.ts', steps.join('/')]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

describe('a bundle without the app', () => {
  async function sealed() {
    const dir = repository({ ...NEEDED, ...OTHERS });
    const small = withNeededSources(incident({ sources: await readProject(dir) }));
    const { bundle } = await writeBundle(small, path.join(scratch(), 'b'));
    const { sources, unsealed } = await openBundle(bundle);
    const patchFor = (files) => commit(dir, files) && git(dir, 'diff', '-M', 'HEAD~1');
    return { dir, bundle, sources, unsealed, patchFor };
  }
  const spec = 'e2e/cart.spec.ts';
  const IMPORTS_PRICES = {
    [spec]: `${NEEDED[spec]}\nimport '@/lib/prices';\n`,
    'lib/prices.ts': 'export const price = 2;\n',
  };

  test('names the files that it lacks, and so does its amended copy', async () => {
    const { bundle, sources, unsealed } = await sealed();
    expect([[...sources.keys()], [...unsealed.keys()]]).toEqual([
      Object.keys(NEEDED).sort(),
      Object.keys(OTHERS).sort(),
    ]);
    const copy = await amendBundle({ bundle, out: `${bundle}-2`, intendedChanges: [{ from: 'a', to: 'b' }] });
    expect((await openBundle(copy.bundle)).unsealed).toEqual(unsealed);
  });

  test("gets them back as they were, from a folder or from a checkout's history", async () => {
    const { dir, sources, unsealed, patchFor } = await sealed();
    const patch = patchFor(IMPORTS_PRICES);
    for (const lender of [dir, scratch(OTHERS)]) {
      const whole = await withUnsealed(sources, unsealed, lender);
      expect(textsOf(whole)).toEqual({ ...NEEDED, ...OTHERS });
      expect(textsOf(applyPatch(whole, patch))).toEqual({ ...NEEDED, ...OTHERS, ...IMPORTS_PRICES });
    }
  });

  test('takes a patch to the app without them, unless a check then needs one', async () => {
    const { sources, unsealed, patchFor } = await sealed();
    const bare = await withUnsealed(sources, unsealed, scratch({ 'lib/prices.ts': 'another version' }));
    const repaired = { [spec]: `${NEEDED[spec]}\n// repaired\n` };
    const moved = { 'components/cart.tsx': null, 'ui/cart.tsx': OTHERS['components/cart.tsx'] };
    const toApp = patchFor({ ...repaired, ...moved, 'app/page.tsx': 'new\n', 'public/hero.png': '\0\0' });
    expect(textsOf(applyPatch(bare, toApp))).toEqual({ ...NEEDED, ...repaired });
    patchFor({ [spec]: NEEDED[spec] });
    expect(() => applyPatch(bare, patchFor(IMPORTS_PRICES))).toThrow(/need lib\/prices\.ts.*--candidate-project/);
  });
});

describe('a package in a workspace', () => {
  test('is lent the untracked env files above it, up to the root of the checkout', async () => {
    const outer = scratch({ '.env': 'STRANGER=1' });
    const root = path.join(outer, 'repository');
    put(root, { '.gitignore': '.env', '.env.test': 'TRACKED=1', 'apps/web/a.js': '' });
    git(root, 'init');
    commit(root, { '.env': 'KEY=root', 'apps/web/.env': 'KEY=own', 'apps/other/.env': 'OTHER=1' });
    const dir = path.join(root, 'apps/web');
    expect([...localEnvFiles(dir).keys()]).toEqual(['.env', '../../.env']);
    expect(await localVariables(dir)).toEqual({ KEY: 'own', KEY_2: 'root' });
  });

  test('brings the scripts and data that it names elsewhere in the repository, and not the server', async () => {
    const root = repository({
      'e2e/playwright.config.js': "({ webServer: { command: 'node ../server.js' } }); load('../.env.test');",
      'e2e/a.spec.js': "run('../scripts/seed.sh'); list(path.join(__dirname, '..', 'rows')); cd('../web');",
      'scripts/seed.sh': 'cat "$(dirname "$0")/../sql/seed.sql"',
      ...{ 'sql/seed.sql': '', 'rows/a.csv': '', '.env.test': '', 'server.js': '', 'web/package.json': '{}' },
    });
    const outside = [...(await readProject(path.join(root, 'e2e'))).keys()].filter((file) => file.startsWith('../'));
    expect(outside).toEqual(['../.env.test', '../rows/a.csv', '../scripts/seed.sh', '../sql/seed.sql']);
  });
});
