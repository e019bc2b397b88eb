import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  fullyParallel: true,
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL, trace: 'on-first-retry' },
});
