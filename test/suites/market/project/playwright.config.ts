import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  timeout: 15_000,
  expect: { timeout: 1000 },
  workers: 1,
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL, actionTimeout: 1500 },
});
