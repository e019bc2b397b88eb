import { defineConfig } from "checkly";
import { AlertEscalationBuilder, Frequency, RetryStrategyBuilder } from "checkly/constructs";
import { opsMail, pager } from "./src/lib/channels";

export default defineConfig({
  projectName: "Fleet synthetics",
  logicalId: "fleet-synthetics",
  checks: {
    checkMatch: "src/**/*.check.ts",
    runtimeId: "2025.04",
    frequency: Frequency.EVERY_5M,
    locations: ["eu-central-1", "eu-west-2"],
    retryStrategy: RetryStrategyBuilder.singleRetry({ baseBackoffSeconds: 5, sameRegion: true }),
    alertChannels: [pager, opsMail],
    alertEscalationPolicy: AlertEscalationBuilder.runBasedEscalation(1),
  },
});
