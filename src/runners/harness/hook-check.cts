import path from 'node:path';
import type * as Playwright from '@playwright/test';
import { current, folders, noObservations } from './state.cjs';

/** Uses Playwright as a check would, and names the hook that saw nothing of it. It needs no browser or network. */
export async function silentHook(): Promise<string | undefined> {
  const { test, expect, request } = require(path.join(folders.runner, 'test.js')) as typeof Playwright;
  const [before, seen] = [current.seen, noObservations()];
  current.seen = seen;
  try {
    const everyExpect = [expect, test.expect, test.extend({}).expect, expect.configure({})];
    for (const each of everyExpect) each(1).toBe(1);
    if (seen.assertions.length !== everyExpect.length) return 'assertions are not seen';
    // Without a run there is no proxy, and its port must be a number all the same.
    current.settings = { socket: '', port: 1, folder: '', env: {} };
    const context = await request.newContext({ extraHTTPHeaders: { 'self-test': '1' } });
    current.settings = undefined;
    await context.dispose();
    return seen.steps.length === 0 ? 'calls to Playwright are not seen' : undefined;
  } finally {
    Object.assign(current, { seen: before, settings: undefined });
  }
}
