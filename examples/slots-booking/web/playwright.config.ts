import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium, defineConfig } from '@playwright/test';

/** A Chrome or Chromium on PATH, for a machine without Playwright's own browser. */
function systemBrowser() {
  if (existsSync(chromium.executablePath())) return undefined;
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
}

// A protected preview lets in whoever sends this header.
const bypass = process.env.VERCEL_AUTOMATION_BYPASS_SECRET;

export default defineConfig({
  timeout: 20_000,
  expect: { timeout: 2_000 },
  retries: 0,
  workers: 1,
  use: {
    baseURL: process.env.ENVIRONMENT_URL,
    actionTimeout: 3_000,
    extraHTTPHeaders: bypass ? { 'x-vercel-protection-bypass': bypass } : {},
    launchOptions: { executablePath: systemBrowser() },
  },
  projects: [{ name: 'booking', testDir: './tests' }],
});
