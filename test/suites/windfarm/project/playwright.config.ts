import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  expect: { timeout: 1000 },
  use: { baseURL: process.env.ENVIRONMENT_URL },
});
