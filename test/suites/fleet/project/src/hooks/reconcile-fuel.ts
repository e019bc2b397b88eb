import { strict as assert } from "node:assert";

const summary = JSON.parse(response.body);
const litres = summary.cards.reduce((sum: number, card: { litres: number }) => sum + card.litres, 0);

assert.equal(litres, summary.totalLitres, "the cards add up to the total");
assert.equal(summary.currency, "EUR");
