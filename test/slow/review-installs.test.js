// Each revision gets the packages of its own lock file, with each package manager. No browser is needed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folder } from '../support/cli.js';
import { freePort, repository, shopFiles } from '../support/pull-request.js';

const MANAGERS = [
  { name: 'npm', install: ['npm', 'install', '--ignore-scripts'] },
  { name: 'pnpm', tool: 'pnpm@10.34.10', install: ['pnpm', 'install', '--no-frozen-lockfile', '--ignore-scripts'] },
  { name: 'Yarn 1', tool: 'yarn@1.22.22', install: ['yarn', 'install', '--ignore-scripts'] },
  { name: 'Yarn 4', tool: '@yarnpkg/cli-dist@4', install: ['yarn', 'install', '--no-immutable', '--mode=skip-build'] },
];

const manifest = (version) => JSON.stringify({ name: 'shop', private: true, dependencies: { ms: version } });

test.each(MANAGERS)(
  '$name installs the revision whose lock file differs',
  async ({ tool, install: [program, ...args] }) => {
    const tools = folder();
    if (tool) execFileSync('npm', ['install', '--prefix', tools, '--no-audit', '--no-fund', tool]);
    const env = { PATH: `${path.join(tools, 'node_modules/.bin')}${path.delimiter}${process.env.PATH}` };
    // Each app refuses to start with any other version than its own.
    const insistOn = (version) =>
      `if (require('ms/package.json').version !== '${version}') throw new Error('Wrong ms');\n`;
    const files = shopFiles(await freePort());
    const repo = repository({
      ...files,
      '.gitignore': 'node_modules\n.yarn\n',
      '.yarnrc.yml': 'nodeLinker: node-modules\n',
      'package.json': manifest('2.1.2'),
      'app/server.cjs': insistOn('2.1.2') + files['app/server.cjs'],
    });
    onTestFinished(() => {
      repo.remove();
      fs.rmSync(tools, { recursive: true, force: true });
    });
    const installAndCommit = () => {
      execFileSync(program, args, { cwd: repo.dir, env: { ...process.env, ...env } });
      repo.commit();
    };
    installAndCommit();
    repo.git('branch', '-f', 'main');
    repo.edit({
      'package.json': manifest('2.1.3'),
      'app/server.cjs': ['2.1.2', '2.1.3'],
      'tests/stock.spec.ts': ['toBe(7)', 'toEqual(7)'],
    });
    installAndCommit();

    const onTheBranch = await repo.review(['--json'], { env });
    expect(onTheBranch.stderr).toMatch(/Installing the base's packages/);
    expect(onTheBranch.stderr).not.toMatch(/Installing the head's packages/);
    expect([onTheBranch.json.findings, onTheBranch.json.checks.map(({ verdict }) => verdict)]).toEqual([[], ['PASS']]);

    // In CI the work tree is the base.
    repo.git('checkout', '-q', 'main');
    installAndCommit();
    const onTheBase = await repo.review(['--json', '--head', 'change'], { env });
    expect(onTheBase.stderr).toMatch(/Installing the head's packages: .*(--ignore-scripts|--mode=skip-build)/);
    expect([onTheBase.json.findings, onTheBase.json.checks.map(({ verdict }) => verdict)]).toEqual([[], ['PASS']]);
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);
