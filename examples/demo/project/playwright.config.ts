import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  timeout: 15_000,
  expect: { timeout: 1_000 },
  use: { baseURL: process.env.ENVIRONMENT_URL, actionTimeout: 1_500 },
});
