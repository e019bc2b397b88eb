const { defineConfig } = require('@playwright/test');
const { MEMBER_STATE } = require('./lib/paths');

module.exports = defineConfig({
  testDir: 'tests',
  timeout: 15000,
  expect: { timeout: 1000 },
  workers: 1,
  reporter: 'dot',
  use: { baseURL: process.env.ENVIRONMENT_URL, actionTimeout: 1500 },
  projects: [
    { name: 'sign-in', testMatch: /\.setup\.js$/ },
    { name: 'visitor', testMatch: /(catalogue|stock)\.spec\.js$/ },
    {
      name: 'member',
      testMatch: /(account|hold|renewal)\.spec\.js$/,
      dependencies: ['sign-in'],
      use: { storageState: MEMBER_STATE },
    },
  ],
});
