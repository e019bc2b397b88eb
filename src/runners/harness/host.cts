// The one process in a workspace's sandbox that outlives a run. It keeps the browser and the workers warm.
import fs from 'node:fs';
import type { BrowserServer, BrowserType } from '@playwright/test';
import type { Execution } from '../../model/run.js';
import type { Child, Incoming } from './child.cjs';
import { Drive } from './drive.cjs';
import { addSpare, bothReady, returnWorker, takeWorker } from './pool.cjs';
import type { FromHost, RunJob, ToHost } from './protocol.cjs';
import { folders } from './state.cjs';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
/** A page lives for seconds, so most code that V8 optimises in the background is thrown away unused. */
const OPTIMISE_LATE = '--js-flags=--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000';
const IGNORED_FLAG =
  /^--(no-sandbox|no-first-run|disable-(setuid-sandbox|dev-shm-usage|gpu)|proxy-|remote-debugging|host-resolver)/;

const [executablePath = ''] = process.argv.slice(2);
const browsers = new Map<string, Promise<BrowserServer>>();

const workers = new Map<number, Child>();

const tell = (message: FromHost) => process.send?.(message);

/** The warm browser with these flags, or else that of one run. */
function browserFor(flags: string[], owner?: number): Promise<BrowserServer> {
  const args = [...new Set([...QUIET, OPTIMISE_LATE, ...flags.filter((flag) => !IGNORED_FLAG.test(flag))])];
  const key = [owner, ...args].join(' ');
  const launch = async () => {
    if (!executablePath) throw new Error('none was found');
    const { chromium } = require(folders.core) as { chromium: BrowserType };
    const server = await chromium.launchServer({ executablePath, args, host: '127.0.0.1' });
    server.on('close', () => browsers.delete(key));
    return server;
  };
  const browser = browsers.get(key) ?? launch();
  browsers.set(key, browser);
  return browser;
}

async function execute(run: number, job: RunJob): Promise<Execution> {
  const worker = await takeWorker(job);
  workers.set(run, worker);
  if (job.pair !== undefined) await bothReady(job.pair, worker);
  const { worker: _worker, groups: _groups, tests: _tests, setup: _setup, prepared: _prepared, ...given } = job;
  const settings = { ...given, port: 0 };
  let tests = 0;
  let noBrowser: string | undefined;
  const owner = job.ownBrowser ? run : undefined;
  let browser: { flags: string[]; server: BrowserServer } | undefined;
  const relay = (from: Child, message: Incoming) => {
    if (message.vf === 'activity' || message.vf === 'insecure' || message.vf === 'setup-over')
      tell({ run, event: message.vf });
    if (!message.vf && message.params?.method === 'testBegin' && tests++ > 0) tell({ run, event: 'next-test' });
    if (message.vf !== 'browser') return;
    browserFor(message.args, owner).then(
      (server) => {
        browser = { flags: message.args, server };
        from.send({ vf: 'browser', endpoint: server.wsEndpoint() });
      },
      (error: Error) => {
        noBrowser = `No browser could be started: ${error.message.slice(0, 600)}`;
        from.send({ vf: 'browser', error: noBrowser });
      },
    );
  };
  try {
    const execution = await new Drive(worker, job, settings, relay).run();
    if (browser && (await browserFor(browser.flags, owner)) !== browser.server) noBrowser = 'The browser crashed.';
    return noBrowser ? { ...execution, outcome: 'error', failure: { message: noBrowser, at: Date.now() } } : execution;
  } finally {
    workers.delete(run);
    for (const [key, each] of browsers)
      if (key.startsWith(`${run} `)) each.then((server) => server.close()).catch(() => {});
    returnWorker(worker, job);
    fs.rm(job.folder, { recursive: true, force: true }, () => {});
  }
}

process.on('disconnect', () => process.exit());
process.on('message', (message: ToHost) => {
  if ('launch' in message) browserFor([]).catch(() => {});
  else if ('spare' in message) addSpare(message.spare);
  else if ('outstanding' in message) workers.get(message.run)?.send({ vf: 'outstanding', ...message });
  else {
    const { run, job } = message;
    const crashed = (error: Error): Execution => ({
      outcome: 'error',
      failure: { message: String(error.stack), at: Date.now() },
      tests: [],
      assertions: [],
      steps: [],
      snapshots: [],
    });
    void execute(run, job)
      .catch(crashed)
      .then((execution) => tell({ run, event: 'done', execution }));
  }
});
