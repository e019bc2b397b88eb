import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  workers: 1,
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /.*\.setup\.ts/ },
    { name: 'api', testMatch: /-api\.spec/ },
    { name: 'web', testIgnore: /-api\.spec/, dependencies: ['setup'], use: { storageState: '.auth/rita.json' } },
  ],
});
