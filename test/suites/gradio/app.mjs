// A Gradio app. Between the releases its queue went from a WebSocket to an event stream, and its API moved.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const FAULTS = `no-limit limit-raised wrong-reason zone-ignored express-free slow-express hundred-more parcel-unknown
  cut-short box-kept header-counted`.split(/\s+/);
const RELEASES = {
  old: {
    release: '3.24.1',
    beside: [
      'python=3.10',
      'pydantic<2',
      'fastapi<0.100',
      'httpx<0.25',
      'huggingface_hub<0.20',
      'gradio-client<0.2',
      'setuptools<70',
    ],
  },
  new: { release: '6.8.0', beside: ['python=3.12', 'pytz'] },
};
const { version, faults } = readBuild(RELEASES, Object.fromEntries(FAULTS.map((name) => [name, name])));

const python = path.join(path.dirname(fromConda('gradio', version.release, version)), 'python');
const site = fileURLToPath(new URL('post_room.py', import.meta.url));
const origin = await launch('/config', (port) => ({
  command: [python, '-B', site, String(port), ...faults],
  env: { GRADIO_ANALYTICS_ENABLED: 'False', HF_HUB_OFFLINE: '1' },
}));
serveFront(origin, []);
