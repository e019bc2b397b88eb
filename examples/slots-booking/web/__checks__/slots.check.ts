import path from 'node:path';
import { ApiCheck, AssertionBuilder } from 'checkly/constructs';

new ApiCheck('slots-api', {
  name: 'Slots are listed',
  maxResponseTime: 5_000,
  degradedResponseTime: 3_000,
  setupScript: { entrypoint: path.join(__dirname, 'slots.setup.ts') },
  request: {
    method: 'GET',
    url: '{{ENVIRONMENT_URL}}/api/slots',
    assertions: [
      AssertionBuilder.statusCode().equals(200),
      AssertionBuilder.jsonBody('$.currency').equals('USD'),
      AssertionBuilder.jsonBody('$.slots.length').equals(3),
      AssertionBuilder.jsonBody('$.slots[0].priceCents').equals(4250),
    ],
  },
});
