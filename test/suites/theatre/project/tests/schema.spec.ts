import { expect, test } from '@playwright/test';
import Ajv from 'ajv';

const schema = {
  type: 'object',
  required: ['title', 'venue', 'seats', 'state', 'date', 'cast'],
  additionalProperties: false,
  properties: {
    title: { type: 'string' },
    venue: { type: 'string' },
    seats: { type: 'integer', minimum: 0 },
    state: { enum: ['selling', 'sold-out'] },
    date: { type: 'string', pattern: '^[0-9-]{10}$' },
    cast: { type: 'array', minItems: 1, items: { type: 'object', properties: { actor: { type: 'string' } } } },
  },
};

test('describes a show', async ({ request }) => {
  const show = await (await request.get('/api/show')).json();
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  expect(validate(show), JSON.stringify(validate.errors)).toBe(true);
});
