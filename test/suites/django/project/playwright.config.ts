import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  workers: 1,
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /.*\.setup\.ts/ },
    { name: 'visitor', testMatch: /(sign-out|rights)\.spec/ },
    {
      name: 'manager',
      testIgnore: /(sign-out|rights)\.spec/,
      dependencies: ['setup'],
      use: { storageState: 'playwright/.auth/manager.json' },
    },
  ],
});
