// JupyterHub with a class of users. It has no proxy, and the servers that it starts are only entries in its database.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const TOKEN = '5f0c1e7a9b3d4c62a8e1f4b7d2c9065e';
const { version, faults } = readBuild({ old: '1.5.0', new: '5.4.3' }, FAULTS);

const config = (port) => `
import asyncio
from jupyterhub.proxy import Proxy
from jupyterhub.spawner import Spawner

class NoProxy(Proxy):
    should_start = False
    async def add_route(self, routespec, target, data): pass
    async def delete_route(self, routespec): pass
    async def get_all_routes(self): return {}

class NoProcess(Spawner):
    running = False
    async def start(self):
        await asyncio.sleep(0.3)
        self.running = True
        return ('127.0.0.1', ${port})
    async def stop(self, now=False): self.running = False
    async def poll(self): return None if self.running else 0

c.JupyterHub.hub_bind_url = 'http://127.0.0.1:${port}'
c.JupyterHub.proxy_class = NoProxy
c.JupyterHub.spawner_class = NoProcess
c.JupyterHub.authenticator_class = 'dummy'
c.JupyterHub.allow_named_servers = True
c.JupyterHub.default_url = '/hub/home'
c.JupyterHub.api_tokens = {'${TOKEN}': 'teacher'}
c.JupyterHub.load_groups = {'physics': ['student-1', 'student-2'], 'history': ['student-3']}
c.DummyAuthenticator.password = 'chalk-and-blackboard'
c.Authenticator.admin_users = {'teacher'}
c.Authenticator.allowed_users = {'student-1', 'student-2', 'student-3', 'assistant'}
c.Authenticator.allow_existing_users = True
`;
const beside = version.startsWith('1.') ? ['python=3.10', 'sqlalchemy<2'] : [];
const origin = await launch('/hub/api', (port) => ({
  command: [fromConda('jupyterhub', version, { beside })],
  files: { 'jupyterhub_config.py': config(port) },
}));
serveFront(origin, faults);
