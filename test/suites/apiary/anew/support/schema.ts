import { expect as base } from '@playwright/test';
import Ajv from 'ajv';

const ajv = new Ajv({ allErrors: true });

export const expect = base.extend({
  toFitSchema(received: unknown, schema: object) {
    const pass = ajv.validate(schema, received);
    return { pass, message: () => ajv.errorsText() };
  },
});
