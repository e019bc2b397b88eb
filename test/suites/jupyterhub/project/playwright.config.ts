import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /\.setup\.ts/ },
    { name: 'pages', testIgnore: /-api\.spec/, dependencies: ['setup'], use: { storageState: '.auth/teacher.json' } },
    { name: 'api', testMatch: /-api\.spec/ },
  ],
});
