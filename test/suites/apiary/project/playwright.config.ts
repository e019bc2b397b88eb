import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
});
