import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  workers: 1,
  use: { baseURL: process.env.ENVIRONMENT_URL },
});
