import Module from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { checklyCommand, findChecklyPackage } from '../../project/checkly/config.js';
import { routeSockets } from '../harness/sockets.cjs';

// Starts the project's own `checkly` command inside the site, with a key that opens nothing.

const [relay = '', accountId = '', ...args] = process.argv.slice(2);
const home = findChecklyPackage(process.cwd());
if (!home) throw new Error('The package "checkly" is not installed.');

process.send = undefined;
routeSockets(() => relay);
Object.assign(process.env, {
  CHECKLY_ENV: 'local',
  CHECKLY_API_URL: 'http://relay.invalid',
  CHECKLY_API_KEY: 'held-by-the-relay',
  CHECKLY_ACCOUNT_ID: accountId,
  CHECKLY_SKIP_NEW_VERSION_CHECK: '1',
  CHECKLY_NO_DOTENV: '1',
  NO_PROXY: '*',
  NO_COLOR: '1',
});

// Results reach the parent on a connection of its own, so the command's subscription stays silent.
const { SocketClient } = await import(pathToFileURL(path.join(home, 'dist/services/socket-client.js')).href);
const nothing = async () => {};
SocketClient.connect = async () => ({
  on: nothing,
  subscribe: nothing,
  subscribeAsync: nothing,
  end: nothing,
  endAsync: nothing,
});

// As the main module, because older versions find their commands from there.
process.argv = [process.execPath, checklyCommand(home), ...args];
Module.runMain();
