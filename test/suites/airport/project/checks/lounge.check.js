const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('lounge', {
  name: 'Lounge',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/lounge',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.name').contains('Skyline'),
      is.jsonBody('$.name').notContains('shut'),
      is.jsonBody('$.open').equals(true),
      is.jsonBody('$.places').greaterThan(0),
      is.jsonBody('$.queue').lessThan(10),
      is.jsonBody('$.notice').isNull(),
      is.jsonBody('$.host').notEmpty(),
      is.jsonBody('$.offers').hasValue('wifi'),
      is.jsonBody('$.hours').hasKey('closes'),
      is.textBody().notContains('Exception'),
    ],
  },
});
