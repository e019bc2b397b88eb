import { endpoint, json } from "../lib/endpoint";

const depots = [
  { slug: "rotterdam", country: "NL", bays: 42 },
  { slug: "lyon", country: "FR", bays: 28 },
  { slug: "gdansk", country: "PL", bays: 35 },
];

for (const { slug, country, bays } of depots) {
  endpoint(`depot-${slug}`, {
    name: `Depot ${slug}`,
    path: `/v1/depots/${slug}`,
    expects: [
      json("$.country").equals(country),
      json("$.bays").equals(bays),
      json("$.facilities").hasKey("chargers"),
    ],
  });
}
