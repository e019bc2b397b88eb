import { endpoint, json } from "../lib/endpoint";

endpoint("fuel-summary", {
  name: "Fuel summary",
  path: "/v1/fuel/summary",
  query: { month: "2026-02" },
  teardown: "reconcile-fuel.ts",
  expects: [
    json("$.month").equals("2026-02"),
    json("$.totalLitres").equals(1240),
  ],
});
