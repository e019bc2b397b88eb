import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './specs',
  reporter: 'line',
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'api', testMatch: '*.api.spec.ts' },
    { name: 'setup', testMatch: 'login.setup.ts' },
    { name: 'editor', testMatch: 'editor.spec.ts', dependencies: ['setup'], use: { storageState: '.auth/editor.json' } },
  ],
});
