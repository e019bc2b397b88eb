import { AlertEscalationBuilder, AssertionBuilder, CheckGroupV2, Frequency } from "checkly/constructs";
import { opsMail, pager } from "./channels";

export const operations = new CheckGroupV2("operations", {
  name: "Operations API",
  locations: ["eu-central-1", "eu-west-2"],
  alertChannels: [pager, opsMail],
  alertEscalationPolicy: AlertEscalationBuilder.runBasedEscalation(1),
  environmentVariables: [{ key: "HOME_DEPOT", value: "rotterdam" }],
  apiCheckDefaults: {
    url: "{{ENVIRONMENT_URL}}",
    headers: [{ key: "Accept", value: "application/json" }],
    assertions: [AssertionBuilder.headers("content-type").contains("application/json")],
  },
});

export const backOffice = new CheckGroupV2("back-office", {
  name: "Back office",
  frequency: Frequency.EVERY_15M,
  alertChannels: [opsMail],
  alertEscalationPolicy: AlertEscalationBuilder.runBasedEscalation(1),
  apiCheckDefaults: { url: "{{ENVIRONMENT_URL}}" },
});
