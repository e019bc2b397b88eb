import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /\.setup\.ts/ },
    { name: 'pages', testMatch: /-page\.spec\.ts/, dependencies: ['setup'], use: { storageState: '.auth/monitor.json' } },
    {
      name: 'api',
      testMatch: /-api\.spec\.ts/,
      use: { httpCredentials: { username: 'monitor', password: process.env.BROKER_PASSWORD!, send: 'always' } },
    },
  ],
});
