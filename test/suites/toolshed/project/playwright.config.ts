import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /.*\.setup\.ts/ },
    { name: 'visitor', testMatch: /sign-in\.spec/ },
    {
      name: 'member',
      testIgnore: /sign-in\.spec/,
      dependencies: ['setup'],
      use: { storageState: 'playwright/.auth/member.json' },
    },
  ],
});
