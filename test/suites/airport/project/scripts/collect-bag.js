const assert = require('node:assert');
const axios = require('axios');

const bag = JSON.parse(response.body);
await axios.delete(`${process.env.ENVIRONMENT_URL}/bags`, { params: { tag: process.env.BAG_TAG } });

assert.strictEqual(bag.tag, process.env.BAG_TAG);
assert.strictEqual(bag.kilos, 23.5);
assert.strictEqual(bag.fee, (bag.kilos - 20) * 5);
