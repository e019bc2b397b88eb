import { AssertionBuilder } from "checkly/constructs";
import { endpoint, json } from "../lib/endpoint";
import { backOffice } from "../lib/groups";

const limits = { van: 120, truck: 90, coach: 100 };

Object.entries(limits).forEach(([kind, kph]) => {
  endpoint(`speed-policy-${kind}`, {
    name: `Speed policy: ${kind}`,
    path: `/v1/policies/speed/${kind}`,
    expects: [json("$.class").equals(kind), json("$.limitKph").equals(kph), json("$.enforced").equals(true)],
    overrides: { group: backOffice },
  });
});

endpoint("mileage-export", {
  name: "Mileage export",
  path: "/v1/exports/mileage",
  expects: [
    AssertionBuilder.headers("content-type").equals("text/csv"),
    AssertionBuilder.textBody().contains("VH-204,48210"),
  ],
  overrides: { group: backOffice, maxResponseTime: 8000 },
});
