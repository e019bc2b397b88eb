import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /.*\.setup\.ts/ },
    { name: 'visitor', testMatch: /package-page/ },
    {
      name: 'member',
      testMatch: /private-packages/,
      dependencies: ['setup'],
      use: { storageState: 'playwright/.auth/member.json' },
    },
    { name: 'api', testMatch: /web-api/ },
  ],
});
