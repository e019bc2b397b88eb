import { AssertionBuilder } from "checkly/constructs";
import { endpoint, json } from "../lib/endpoint";

const query = `query Compliance($id: ID!) {
  driver(id: $id) { name licenceClass hoursLeft suspendedAt }
}`;

endpoint("driver-compliance", {
  name: "Driver compliance (GraphQL)",
  path: "/graphql",
  request: {
    method: "POST",
    bodyType: "JSON",
    headers: [{ key: "Content-Type", value: "application/json" }],
    body: JSON.stringify({ query, variables: { id: "DR-9" } }),
  },
  expects: [
    AssertionBuilder.textBody().notContains('"errors"'),
    json("$.data.driver.name").equals("Ines Moreau"),
    json("$.data.driver.licenceClass").equals("CE"),
    json("$.data.driver.hoursLeft").greaterThan(0),
    json("$.data.driver.suspendedAt").isNull(),
  ],
});
