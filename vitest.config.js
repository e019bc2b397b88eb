import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.js',
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.js'], testTimeout: 60_000, hookTimeout: 60_000 } },
      {
        // These drive the built CLI and a browser, which already use every core.
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.js'],
          testTimeout: 300_000,
          hookTimeout: 300_000,
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
      {
        // Real installs, databases, applications and the longest end-to-end tests. `npm test` leaves these out.
        test: {
          name: 'slow',
          include: ['test/slow/**/*.test.js'],
          testTimeout: 900_000,
          hookTimeout: 900_000,
          fileParallelism: false,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
