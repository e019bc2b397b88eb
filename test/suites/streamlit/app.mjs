// A Streamlit app. All that its pages show comes over one WebSocket, in a binary format.
import fs from 'node:fs';
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const FAULTS = `region-ignored stale-delta tenfold no-limit limit-raised not-booked header-counted total-short
  row-missing unsorted note-lost`.split(/\s+/);
const RELEASES = {
  old: { release: '1.22.0', beside: ['python=3.10', 'altair<5'] },
  new: { release: '1.55.0', beside: ['python=3.12'] },
};
const { version, faults } = readBuild(RELEASES, Object.fromEntries(FAULTS.map((name) => [name, name])));

// With an address to listen on, it does not ask another host what its own is.
const config = (port) => `
browser.gatherUsageStats = false
server = { address = "127.0.0.1", port = ${port}, headless = true, fileWatcherType = "none" }
`;
const origin = await launch('/_stcore/health', (port) => ({
  command: [fromConda('streamlit', version.release, version), 'run', 'orchard.py', '--', ...faults],
  files: {
    '.streamlit/config.toml': config(port),
    'orchard.py': fs.readFileSync(new URL('orchard.py', import.meta.url)),
  },
}));
serveFront(origin, []);
