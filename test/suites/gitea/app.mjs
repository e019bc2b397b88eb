// Gitea, a forge for git repositories. One release runs in two set-ups.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';
import { seed } from './seed.mjs';
import { setUpOf } from './settings.mjs';

const { version: setUp, faults } = readBuild({ old: 'stock', new: 'changed' }, FAULTS);

const PASSWORD = 'forging-ahead-5521';
const gitea = fromConda('gitea', '1.25.5');
const ADMIN = `admin user create --admin --username rita --email rita@example.com --password ${PASSWORD}`;
const origin = await launch('/api/healthz', (port) => {
  const { files, prepare } = setUpOf(port, setUp === 'changed');
  const script = ['export GITEA_WORK_DIR="$PWD"', prepare, '"$0" migrate', `"$0" ${ADMIN}`, 'exec "$0" web'];
  return { command: ['sh', '-ec', script.join('\n'), gitea], files };
});
await seed(origin, PASSWORD);
serveFront(origin, faults);
