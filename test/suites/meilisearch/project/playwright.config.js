import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './e2e',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    {
      name: 'api',
      testMatch: '*.api.spec.js',
      use: { extraHTTPHeaders: { Authorization: `Bearer ${process.env.MEILI_KEY}` } },
    },
    { name: 'setup', testMatch: 'key.setup.js' },
    { name: 'dashboard', testMatch: 'dashboard.spec.js', dependencies: ['setup'], use: { storageState: '.auth/key.json' } },
  ],
});
