// One of Playwright's own workers, kept warm. The host speaks to it as Playwright's runner would.

import { ADAPT_KEY, adaptConfig, type UserConfig } from './config.cjs';
import { prepareEarlyEnd, reportIdle, setEarlyEnd } from './end-early.cjs';
import { watchExecution } from './executed.cjs';
import { instrument } from './instrument.cjs';
import { watched } from './page-activity.cjs';
import type { ToChild } from './protocol.cjs';
import { prepareReset } from './reset.cjs';
import { current, noObservations, tell, testInfo } from './state.cjs';

const [entry = '', esm] = process.argv.slice(2);
const target = process.env.ENVIRONMENT_URL ?? '';
process.argv = [process.execPath, entry];

const remember = prepareReset(esm === 'true');
prepareEarlyEnd();
instrument();
Reflect.set(globalThis, Symbol.for(ADAPT_KEY), (user: UserConfig) =>
  adaptConfig(user, target, current.settings?.folder ?? '', 'survey'),
);

// The host has no use for Playwright's own account of steps and output.
const send = process.send?.bind(process);
process.send = (message: { params?: { method?: string } }) =>
  /^(stepBegin|stepEnd|stdOut|stdErr|attach)$/.test(message?.params?.method ?? '') || (send?.(message) ?? false);

require(entry);
const clean = remember();

let executed: ReturnType<typeof watchExecution> | undefined;
process.on('message', async (message: ToChild) => {
  if (message.vf === 'begin') {
    Object.assign(current, { settings: message.settings, seen: noObservations() });
    setEarlyEnd(!!message.settings.endEarly);
    clean.resetEnv(message.settings.env);
    executed = message.settings.coverage ? watchExecution() : undefined;
  }
  if (message.vf === 'fault' && current.settings) Object.assign(current.settings, message.settings);
  if (message.vf === 'outstanding') watched.activity?.noteOutstanding(message.outstanding);
  if (message.vf === 'reload') clean.reload();
  if (message.vf === 'end') {
    await reportIdle();
    setEarlyEnd(false);
    tell({ vf: 'observed', observations: { ...current.seen, executed: executed?.() } });
  }
});
process.on('exit', () => tell({ vf: 'observed', observations: current.seen }));
setInterval(() => tell({ vf: 'heartbeat', timeoutMs: testInfo()?.timeout }), 1000).unref();
