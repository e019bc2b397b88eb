import { endpoint, json } from "../lib/endpoint";

endpoint("vehicle-detail", {
  name: "Vehicle detail",
  path: "/v1/vehicles/VH-204",
  expects: [
    json("$.plate").equals("VX-812-K"),
    json("$.status").equals("active"),
    json("$.odometerKm").equals(48210),
    json("$.recall").isNull(),
    json("$.tyres[*].kpa").greaterThan(350),
  ],
});
