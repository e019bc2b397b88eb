import { AssertionBuilder } from "checkly/constructs";
import { endpoint, json } from "../lib/endpoint";

endpoint("trips-completed", {
  name: "Completed trips",
  path: "/v1/trips",
  query: { depot: "{{HOME_DEPOT}}", state: "completed", limit: "3" },
  expects: [
    AssertionBuilder.headers("x-total-count").equals("17"),
    AssertionBuilder.responseTime().lessThan(2000),
    json("$.depot").equals("rotterdam"),
    json("$.items.length").equals(3),
    json("$.items[*].state").equals("completed"),
    json("$.items[?(@.id == 'TR-71')].distanceKm").equals(182),
  ],
});
