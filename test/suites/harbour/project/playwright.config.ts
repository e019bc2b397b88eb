import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  snapshotPathTemplate: '{testDir}/{arg}{ext}',
  expect: { timeout: 1000 },
  use: { baseURL: process.env.ENVIRONMENT_URL, actionTimeout: 2000 },
});
