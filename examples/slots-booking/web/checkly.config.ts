import { defineConfig } from 'checkly';
import { Frequency, RetryStrategyBuilder } from 'checkly/constructs';

export default defineConfig({
  projectName: 'Slots booking',
  logicalId: 'slots-booking',
  checks: {
    checkMatch: '__checks__/**/*.check.ts',
    frequency: Frequency.EVERY_5M,
    locations: ['us-east-1', 'eu-west-1'],
    retryStrategy: RetryStrategyBuilder.noRetries(),
    playwrightConfigPath: './playwright.config.ts',
    playwrightChecks: [
      {
        logicalId: 'booking-suite',
        name: 'Booking in the browser',
        pwProjects: ['booking'],
        frequency: Frequency.EVERY_10M,
        locations: ['us-east-1'],
      },
    ],
  },
});
