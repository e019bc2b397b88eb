import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  timeout: 15_000,
  retries: 0,
  workers: 1,
  failOnFlakyTests: true,
  reporter: [['dot']],
  expect: {
    timeout: 1_000,
    toHaveScreenshot: { pathTemplate: 'test-results/drawn/{arg}{ext}', timeout: 3_000 },
  },
  use: {
    baseURL: process.env.ENVIRONMENT_URL,
    actionTimeout: 1_500,
  },
  projects: [
    { name: 'api', testMatch: /(order|profile|search|draft)[\w-]*\.spec\.ts/ },
    { name: 'chromium', testMatch: /(cart|kettle|lamp)\.spec\.ts/ },
  ],
});
